/* Each quick path of the readers gives what the plain path gives. */
#include "fg-read-ahead.h"
#include "fg-string-ids.h"
#include "test-figures.h"

#define LONG_INPUT_BYTES ((gsize) 7 << 20)

typedef struct
{
  gsize offset;
  gboolean fails;
} Counting;

static guint8
byte_at (gsize offset)
{
  return (guint8) (offset * 31 + (offset >> 8) + (offset >> 18));
}

static gsize
produce_counting (gpointer state, guint8 *out, gsize room, GError **error)
{
  Counting *self = state;
  gsize count = MIN (MIN (room, 70001), LONG_INPUT_BYTES - self->offset);

  for (gsize i = 0; i < count; i++)
    out[i] = byte_at (self->offset++);
  if (count == 0 && self->fails)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT, "cut");
  return count;
}

static FgReader *
start_reading_ahead (Counting *counting)
{
  FgReader *reader = fg_reader_new (produce_counting, counting, NULL);

  g_assert_true (fg_reader_need (reader, 3));
  reader->pos += 3;
  fg_reader_read_ahead (reader);
  g_assert_cmpuint (fg_reader_get_offset (reader), ==, 3);
  return reader;
}

static void
test_read_ahead (gconstpointer fails)
{
  Counting counting = { 0, GPOINTER_TO_INT (fails) };
  g_autoptr (FgReader) reader = start_reading_ahead (&counting);
  gsize offset = 3;
  gsize n_wrong = 0;

  for (; fg_reader_need (reader, 1); offset++)
    n_wrong += *reader->pos++ != byte_at (offset);
  g_assert_cmpuint (n_wrong, ==, 0);
  g_assert_cmpuint (offset, ==, LONG_INPUT_BYTES);
  g_assert_cmpuint (fg_reader_get_offset (reader), ==, LONG_INPUT_BYTES);
  g_assert_cmpint (fg_reader_get_error (reader) != NULL, ==, counting.fails);
}

static void
test_read_ahead_left_early (void)
{
  Counting counting = { 0, TRUE };
  FgReader *reader = start_reading_ahead (&counting);

  g_assert_true (fg_reader_need (reader, (gsize) 2 << 20));
  g_assert_null (fg_reader_get_error (reader));
  fg_reader_free (reader);
  g_assert_cmpuint (counting.offset, <, LONG_INPUT_BYTES);
}

static void
test_eight_digits (void)
{
  for (gsize place = 0; place < 9; place++)
    for (guint byte = 0; byte < 256; byte++)
      {
        guint8 text[32] = "908172635,";
        guint64 quick = 0;
        guint64 plain = 0;

        text[place] = (guint8) byte;
        g_assert_true (fg_json_scan_digits (fg_json_scan_eight_digits (text, &quick), &quick)
                       == fg_json_scan_digits (text, &plain));
        g_assert_cmpuint (quick, ==, plain);
      }
}

static void
test_words_differ_in_any_byte (void)
{
  FgStringIds words;

  fg_string_ids_init (&words);
  for (gsize length = 1; length < 50; length++)
    {
      char text[64] = { 0 };

      memset (text, 'a', length);

      guint32 word = fg_string_ids_add (&words, (FgText){ text, length });
      const FgKeptString *kept =
          (gconstpointer) (fg_string_ids_get (&words, word) - G_STRUCT_OFFSET (FgKeptString, text));
      for (gsize place = 0; place < length; place++)
        {
          text[place] = 'b';
          if (length >= 8)
            g_assert_false (fg_kept_string_is (kept, (FgText){ text, length }));
          g_assert_cmpuint (fg_string_ids_get_key ((FgText){ text, length }), !=,
                            fg_string_ids_get_key (FG_VECTOR_AT (&words.texts, FgText, word)));
          text[place] = 'a';
        }
      g_assert_cmpuint (fg_string_ids_add (&words, (FgText){ text, length }), ==, word);
    }
  fg_string_ids_clear (&words);
}

static void
test_field_order (void)
{
  static const char *const traces[] = {
    "[{\"name\":\"f\",\"cat\":\"c\",\"ph\":\"X\",\"ts\":123456789.5,\"dur\":2.25,\"pid\":1,\"tid\":7}]",
    "[{\"tid\":7,\"pid\":1,\"dur\":2.25,\"ts\":123456789.5,\"ph\":\"X\",\"cat\":\"c\",\"name\":\"f\"}]",
    "[{\"name\": \"f\",\"cat\": \"c\",\"ph\": \"X\",\"ts\": 123456789.5,\"dur\": 2.25,\"tid\": 7}]",
    "[{\"name\":\"f\",\"cats\":\"d\",\"cat\":\"c\",\"ph\":\"X\",\"ts\":1e3,\"du\\u0072\":2.25,\"tid\":7 }]",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (traces); i++)
    {
      g_autoptr (FgProfile) profile = test_load_bytes (traces[i], (gssize) strlen (traces[i]));

      g_assert_cmpint (test_measure (profile, "f").self_ns, ==, 2250);
      g_assert_cmpstr (profile->symbols[0].group, ==, "c");
      g_assert_cmpstr (profile->threads[0].name, ==, "Thread 7");
      g_assert_cmpuint (profile->n_warnings, ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/short-cuts/read-ahead/whole", GINT_TO_POINTER (FALSE), test_read_ahead);
  g_test_add_data_func ("/short-cuts/read-ahead/cut", GINT_TO_POINTER (TRUE), test_read_ahead);
  g_test_add_func ("/short-cuts/read-ahead/left-early", test_read_ahead_left_early);
  g_test_add_func ("/short-cuts/eight-digits", test_eight_digits);
  g_test_add_func ("/short-cuts/words", test_words_differ_in_any_byte);
  g_test_add_func ("/short-cuts/field-order", test_field_order);
  return g_test_run ();
}
