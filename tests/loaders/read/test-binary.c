#include "fg-binary.h"

static const char record[] = "\x01"
                             "\xfe\xff"
                             "\x01\x02\x03"
                             "\x00\x00\xc0\x3f"
                             "\x00\x00\x00\x00\x00\x00\x04\xc0"
                             "\xac\x02"
                             "skip"
                             "a\xff\0b"
                             "name\0"
                             "A\0\x3d\xd8\x00\xde\x00\xd8\0\0"
                             "\x07\x00";
#define RECORD_BYTES (sizeof record - 1)

/* Returns: (transfer full): every value of the record, as text. */
static char *
describe_record (FgBinary *in)
{
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "%u", fg_binary_u8 (in));
  g_string_append_printf (text, " %d", fg_binary_i16 (in));
  g_string_append_printf (text, " %x", (guint) fg_binary_uint (in, 3));
  g_string_append_printf (text, " %g", (double) fg_binary_f32 (in));
  g_string_append_printf (text, " %g", fg_binary_f64 (in));
  g_string_append_printf (text, " %u", (guint) fg_binary_varint (in));
  fg_binary_skip_array (in, 2, 2);

  g_autofree char *counted = fg_binary_text (in, 4);
  g_autofree char *terminated = fg_binary_terminated_text (in);
  g_autofree char *wide = fg_binary_terminated_utf16 (in);
  FgBinary block = fg_binary_block (in, 2);
  g_string_append_printf (text, " %s %s %s %u", counted, terminated, wide, fg_binary_u16 (&block));
  g_assert_cmpint (block.has_failed, ==, in->has_failed);
  return g_string_free (text, FALSE);
}

static void
test_every_prefix (void)
{
  for (gsize size = 0; size <= RECORD_BYTES; size++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new (record, size);
      g_autoptr (FgReader) reader = fg_reader_new_for_bytes (bytes, 1);
      FgBinary memory = fg_binary_for_memory (g_bytes_get_data (bytes, NULL), size);
      FgBinary stream = fg_binary_for_stream (reader);
      g_autofree char *from_memory = describe_record (&memory);
      g_autofree char *from_stream = describe_record (&stream);

      g_assert_cmpstr (from_memory, ==, from_stream);
      g_assert_cmpint (memory.has_failed, ==, size < RECORD_BYTES);
      g_assert_cmpint (stream.has_failed, ==, size < RECORD_BYTES);
      if (size == RECORD_BYTES)
        g_assert_cmpstr (from_memory, ==, "1 -2 30201 1.5 -2.5 300 a\uFFFD name A\U0001F600\uFFFD 7");
    }
}

static void
test_failure_is_sticky (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (record, 4);
  g_autoptr (FgReader) reader = fg_reader_new_for_bytes (bytes, 1);
  FgBinary in = fg_binary_for_stream (reader);

  g_assert_cmpuint (fg_binary_u8 (&in), ==, 1);
  g_assert_cmpuint (fg_binary_u32 (&in), ==, 0);
  g_assert_cmpuint (fg_binary_u8 (&in), ==, 0);
  g_assert_true (in.has_failed);
  g_assert_cmpuint (fg_reader_get_offset (reader), ==, 1);
}

static void
test_impossible_values (void)
{
  FgBinary wrapping = fg_binary_for_memory (record, RECORD_BYTES);
  FgBinary endless = fg_binary_for_memory ("\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x01", 11);

  fg_binary_skip_array (&wrapping, (guint64) 1 << 63, 2);
  g_assert_true (wrapping.has_failed);
  g_assert_cmpuint (fg_binary_varint (&endless), ==, 0);
  g_assert_true (endless.has_failed);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/binary/every-prefix", test_every_prefix);
  g_test_add_func ("/binary/failure-is-sticky", test_failure_is_sticky);
  g_test_add_func ("/binary/impossible-values", test_impossible_values);
  return g_test_run ();
}
