/* A load that is cancelled while its loader is at work reads no further. */
#include "fg-limits.h"
#include "test-load.h"
#include "test-profile-text.h"
#include "test-tracy-capture.h"

#define PIECE_BYTES 4096
/* The head is read before a loader is chosen. */
#define CANCEL_AT (FG_HEAD_BYTES + 4 * PIECE_BYTES)

/* Gives its data in pieces, and cancels the load on the way. */
G_DECLARE_FINAL_TYPE (TestStream, test_stream, TEST, STREAM, GInputStream)

struct _TestStream
{
  GInputStream parent;
  const GString *data;
  gsize offset;
};

G_DEFINE_TYPE (TestStream, test_stream, G_TYPE_INPUT_STREAM)

static gssize
read_piece (GInputStream *stream, void *buffer, gsize room, GCancellable *cancellable, GError **error)
{
  TestStream *self = TEST_STREAM (stream);
  gsize count = MIN (MIN (room, PIECE_BYTES), self->data->len - self->offset);

  memcpy (buffer, self->data->str + self->offset, count);
  self->offset += count;
  if (self->offset >= CANCEL_AT)
    g_cancellable_cancel (cancellable);
  return (gssize) count;
}

static void
test_stream_class_init (TestStreamClass *class)
{
  G_INPUT_STREAM_CLASS (class)->read_fn = read_piece;
}

static void
test_stream_init (TestStream *self)
{
}

static void
check_cancelling (const GString *data, const char *format)
{
  g_autoptr (FgProfile) whole = test_load_bytes (data->str, (gssize) data->len);
  g_autoptr (TestStream) stream = g_object_new (test_stream_get_type (), NULL);
  g_autoptr (FgSource) source = fg_source_new_for_stream (G_INPUT_STREAM (stream), "test");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (whole->format, ==, format);
  g_assert_cmpuint (data->len, >, CANCEL_AT + PIECE_BYTES);
  stream->data = data;
  g_assert_null (fg_load_profiles (source, &(FgLoadOptions){ .cancellable = cancellable }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (stream->offset, <, CANCEL_AT + PIECE_BYTES);
}

/* These formats may be repeated to make a longer file. */
typedef struct
{
  const char *path;
  const char *format;
  const char *file;
} Case;

static const Case cases[] = {
  { "/cancel/etl", "etl", "etl/small.etl" },
  { "/cancel/perfetto", "perfetto", "perfetto/engine.pftrace" },
  { "/cancel/perf-script", "perf-script", "perf-script/game.perf" },
};

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (GBytes) file = test_data_bytes (row->file);
  g_autoptr (GString) repeated = g_string_new (NULL);

  while (repeated->len < 2 * CANCEL_AT)
    g_string_append_len (repeated, g_bytes_get_data (file, NULL), (gssize) g_bytes_get_size (file));
  check_cancelling (repeated, row->format);
}

static void
test_tracy (void)
{
  g_autoptr (GBytes) original = test_data_bytes ("tracy/game-v0.14.tracy");
  g_autoptr (GBytes) unpacked = test_tracy_unpack (original);
  g_autoptr (GBytes) file = test_tracy_pack (unpacked, TEST_TRACY_LZ4, PIECE_BYTES);
  g_autoptr (GString) data =
      g_string_new_len (g_bytes_get_data (file, NULL), (gssize) g_bytes_get_size (file));

  check_cancelling (data, "tracy");
}

static void
test_speedscope (void)
{
  g_autoptr (GString) text = g_string_new (
      "{\"shared\":{\"frames\":[{\"name\":\"f\"}]},\"profiles\":[{\"unit\":\"seconds\",\"events\":[");

  for (guint i = 0; text->len < 2 * CANCEL_AT; i++)
    g_string_append_printf (text, "%s{\"type\":\"%c\",\"frame\":0,\"at\":%u}", i > 0 ? "," : "", "OC"[i % 2],
                            i);
  check_cancelling (g_string_append (text, "]}]}"), "speedscope");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/cancel/tracy", test_tracy);
  g_test_add_func ("/cancel/speedscope", test_speedscope);
  return g_test_run ();
}
