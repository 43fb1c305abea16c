/* What wraps a profile, and what is none. */
#include <string.h>

#include "test-figures.h"

static const char trace[] = "[{\"ph\":\"X\",\"name\":\"é🚀\",\"ts\":1,\"dur\":2}]";

static GBytes *
compress (GBytes *plain)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (GInputStream) source = g_memory_input_stream_new_from_bytes (plain);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (source, G_CONVERTER (compressor));
  char buffer[1024];
  gsize size = 0;

  g_assert_true (g_input_stream_read_all (stream, buffer, sizeof buffer, &size, NULL, NULL));
  return g_bytes_new (buffer, size);
}

static void
test_encoding (gconstpointer charset)
{
  g_autofree char *marked = g_strconcat ("\xef\xbb\xbf", trace, NULL);
  gsize size = 0;
  char *text = g_convert (marked, -1, charset, "UTF-8", NULL, &size, NULL);
  g_autoptr (GBytes) plain = g_bytes_new_take (text, size);
  g_autoptr (GBytes) packed = compress (plain);
  GBytes *forms[] = { plain, packed };

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autoptr (FgProfile) profile =
          test_load_bytes (g_bytes_get_data (forms[i], NULL), (gssize) g_bytes_get_size (forms[i]));

      g_assert_cmpint (test_measure (profile, "é🚀").self_ns, ==, 2 * FG_US);
      g_assert_cmpuint (profile->n_warnings, ==, 0);
    }
}

static void
test_cut_gzip (void)
{
  g_autoptr (GBytes) bytes = test_data_bytes ("hashlink/game-small.dump.gz");
  g_autoptr (FgProfile) profile =
      test_load_bytes (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes) * 3 / 4);

  g_assert_true (test_has_warning (profile, "compressed data is cut short"));
  g_assert_cmpuint (profile->frames->n_frames, >, 10);
  g_assert_cmpuint (profile->frames->n_frames, <, 40);
}

typedef struct
{
  const char *path;
  const char *text;
  FgLoadError code;
} Refusal;

static const Refusal refusals[] = {
  { "/input/refused/empty", "", FG_LOAD_ERROR_EMPTY },
  { "/input/refused/text", "Dear diary\n", FG_LOAD_ERROR_UNKNOWN },
  { "/input/refused/like-a-dump", "PROFILE of a player\n", FG_LOAD_ERROR_UNKNOWN },
  { "/input/refused/like-an-array", "[12:00:01] started\n", FG_LOAD_ERROR_UNKNOWN },
  { "/input/refused/other-json", "{\"name\": \"package\"}", FG_LOAD_ERROR_UNKNOWN },
  { "/input/refused/no-events", "{\"traceEvents\": []}", FG_LOAD_ERROR_EMPTY },
  { "/input/refused/broken-json", "{\"traceEvents\": [{ph: 1}]}", FG_LOAD_ERROR_DAMAGED },
  { "/input/refused/bare-header", "PROF", FG_LOAD_ERROR_DAMAGED },
  { "/input/refused/broken-gzip", "\x1f\x8b not deflated at all", FG_LOAD_ERROR_DAMAGED },
};

static void
test_refusal (gconstpointer data)
{
  const Refusal *row = data;
  g_autoptr (GError) error = NULL;

  g_assert_null (test_try_load_bytes (row->text, (gssize) strlen (row->text), "test", &error));
  g_assert_error (error, FG_LOAD_ERROR, (gint) row->code);
}

static GError *
fail_to_load (const char *relative, GCancellable *cancellable)
{
  g_autofree char *path = test_data_path (relative);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FgSource) source = fg_source_new_for_file (file);
  GError *error = NULL;

  g_assert_null (fg_load_profiles (source, &(FgLoadOptions){ .cancellable = cancellable }, &error));
  return error;
}

static void
test_missing (void)
{
  g_autoptr (GError) error = fail_to_load ("absent.dump", NULL);

  g_assert_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_UNREADABLE);
}

static void
test_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);

  g_autoptr (GError) error = fail_to_load ("hashlink/paused.dump", cancellable);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/input/encoding/utf-8", "UTF-8", test_encoding);
  g_test_add_data_func ("/input/encoding/utf-16le", "UTF-16LE", test_encoding);
  g_test_add_data_func ("/input/encoding/utf-16be", "UTF-16BE", test_encoding);
  for (gsize i = 0; i < G_N_ELEMENTS (refusals); i++)
    g_test_add_data_func (refusals[i].path, &refusals[i], test_refusal);
  g_test_add_func ("/input/cut-gzip", test_cut_gzip);
  g_test_add_func ("/input/missing", test_missing);
  g_test_add_func ("/input/cancelled", test_cancelled);
  return g_test_run ();
}
