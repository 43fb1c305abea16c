/* An input past each limit of docs/limits.md is refused, with a message that names the limit. */
#include <string.h>

#include "fg-limits.h"
#include "test-figures.h"

#define MIB ((gsize) 1 << 20)
#define SLICE "{\"ph\":\"X\",\"ts\":1,\"dur\":0},"
#define XPERF_HEADER                                                                                         \
  "SampledProfile, TimeStamp, Process Name ( PID), ThreadID, Image!Function\n"                               \
  "Stack, TimeStamp, ThreadID, No., Image!Function\n"

/* Returns: @start, then @unit for @size bytes at least; only a part of it is in memory. */
static GInputStream *
open_repeated (const char *start, const char *unit, gsize size)
{
  GInputStream *stream = g_memory_input_stream_new_from_data (start, (gssize) strlen (start), NULL);
  GString *units = g_string_new (unit);

  while (units->len < MIB)
    g_string_append_len (units, units->str, (gssize) units->len);

  g_autoptr (GBytes) block = g_string_free_to_bytes (units);
  for (gsize done = 0; done < size; done += g_bytes_get_size (block))
    g_memory_input_stream_add_bytes (G_MEMORY_INPUT_STREAM (stream), block);
  return stream;
}

/* @stream: (transfer full) */
static GPtrArray *
try_load (GInputStream *stream, const char *name, guint64 max_memory_bytes, GError **error)
{
  g_autoptr (FgSource) source = fg_source_new_for_stream (stream, name);

  g_object_unref (stream);
  return fg_load_profiles (source, &(FgLoadOptions){ .max_memory_bytes = max_memory_bytes }, error);
}

static void
assert_refused_within (GInputStream *stream, const char *name, guint64 max_memory_bytes, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (try_load (stream, name, max_memory_bytes, &error));
  g_assert_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_TOO_LARGE);
  if (strstr (error->message, part) == NULL)
    g_assert_cmpstr (error->message, ==, part);
}

static void
assert_refused (GInputStream *stream, const char *part)
{
  assert_refused_within (stream, "test.folded", G_MAXUINT64, part);
}

/* @text: (transfer full) */
static GInputStream *
open_text (GString *text)
{
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (text);

  return g_memory_input_stream_new_from_bytes (bytes);
}

/* In a process of its own, where no memory that other tests have freed hides the growth. */
static gboolean
is_alone (void)
{
  if (g_test_subprocess ())
    return TRUE;
  if (!g_file_test ("/proc/self/statm", G_FILE_TEST_EXISTS))
    {
      g_test_skip ("memory is measured on Linux only");
      return FALSE;
    }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();
  return FALSE;
}

static void
test_memory (void)
{
  if (!is_alone ())
    return;
  assert_refused_within (open_repeated ("[", SLICE, 1000 * MIB), "test", 8 * MIB,
                         "limit of 8 MiB; --max-memory");

  g_autoptr (GPtrArray) profiles = try_load (open_repeated ("[", SLICE, 12 * MIB), "test", 800 * MIB, NULL);
  g_assert_cmpuint (fg_profile_count_spans (g_ptr_array_index (profiles, 0), FG_LAYER_SLICES), >, 480000);
}

static void
test_json_depth (void)
{
  assert_refused (open_repeated ("[" SLICE "{\"args\":", "[", MIB), "limit of 250000 levels");
}

static void
test_string (void)
{
  assert_refused (open_repeated ("[" SLICE "{\"name\":\"", "x", FG_MAX_RECORD_BYTES + MIB),
                  "longer than the limit of 256 MiB");
}

static void
test_line (void)
{
  assert_refused (open_repeated ("a;b 1\n", "x", FG_MAX_RECORD_BYTES + MIB),
                  "Line 2 is longer than the limit of 256 MiB");
}

static void
test_inflation (void)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (GInputStream) blanks = open_repeated ("[" SLICE, " ", 48 * MIB);

  assert_refused (g_converter_input_stream_new (blanks, G_CONVERTER (compressor)), "200 times its size");
}

static void
test_stack_depth (void)
{
  GString *folded = g_string_new (NULL);
  GString *chrome = g_string_new ("[");

  for (guint i = 0; i < FG_MAX_STACK_DEPTH + 1; i++)
    {
      g_string_append (folded, "f;");
      g_string_append (chrome, "{\"ph\":\"X\",\"ts\":1,\"dur\":1},");
    }
  assert_refused (open_text (g_string_append (folded, " 1\n")), "1000000");
  assert_refused (open_text (chrome), "deeper than the limit of 1000000");
  assert_refused (open_repeated (XPERF_HEADER "SampledProfile, 1, a (1), 1, a!f\nStack, 1, 1, a!f", ",a!f",
                                 (gsize) 4 * FG_MAX_STACK_DEPTH),
                  "deeper than the limit of 1000000");
}

static void
test_threads (void)
{
  GString *chrome = g_string_new ("[");
  GString *xperf = g_string_new (XPERF_HEADER);

  for (guint i = 1; i <= FG_MAX_THREADS + 1; i++)
    {
      g_string_append_printf (chrome, "{\"ph\":\"i\",\"ts\":1,\"tid\":%u},", i);
      g_string_append_printf (xperf, "SampledProfile, 1, a (1), %u, a!f\n", i);
    }
  assert_refused (open_text (chrome), "limit of 100000 threads");
  assert_refused (open_text (xperf), "limit of 100000 threads");
}

static void
test_runs (void)
{
  GString *log = g_string_new ("SwapChainAddress,MsBetweenPresents\n");

  for (guint i = 0; i <= 2000; i++)
    g_string_append_printf (log, "%u,16\n", i);
  assert_refused (open_text (log), "more than 2000 swap chains");
  assert_refused (
      open_repeated ("{\"Hash\":0,\"Runs\":[", "{\"CaptureData\":{\"MsBetweenPresents\":[16]}},", MIB),
      "more than 2000 runs");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/limits/memory", test_memory);
  g_test_add_func ("/limits/json-depth", test_json_depth);
  g_test_add_func ("/limits/string", test_string);
  g_test_add_func ("/limits/line", test_line);
  g_test_add_func ("/limits/inflation", test_inflation);
  g_test_add_func ("/limits/stack-depth", test_stack_depth);
  g_test_add_func ("/limits/threads", test_threads);
  g_test_add_func ("/limits/runs", test_runs);
  return g_test_run ();
}
