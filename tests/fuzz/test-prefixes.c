/* A program that crashes leaves any prefix of its profile. Each must fail with a cause, or load with a
 * warning, unless it ends between two records and so is a whole file in its own right. */
#include <glib/gstdio.h>
#include <string.h>

#include "fg-binary.h"
#include "fg-table-registry.h"
#include "fuzz-streams.h"
#include "fuzz-targets.h"
#include "test-load.h"
#include "test-profile-text.h"

/* Whether the first @size bytes of @text, which goes on, hold whole records only. */
typedef gboolean (*IsWholeFunc) (const char *text, gsize size);

typedef struct
{
  const char *path;
  IsWholeFunc is_whole;
  guint n_lines; /* how many of the file's are used; 0 for all */
} Sample;

static gboolean
never (const char *text, gsize size)
{
  return FALSE;
}

/* Or in the blanks that indent the next line. */
static gboolean
at_line_end (const char *text, gsize size)
{
  while (size > 1 && text[size - 1] == ' ')
    size--;
  return text[size - 1] == '\n' || text[size - 1] == '\r';
}

static gboolean
after_blank_line (const char *text, gsize size)
{
  return size > 1 && text[size - 1] == '\n' && text[size - 2] == '\n';
}

/* A table has all its rows once its bottom border begins. The rest of a log is the program's own. */
static gboolean
between_tables (const char *text, gsize size)
{
  const char *top = g_strrstr_len (text, (gssize) size, "┌");

  return top == NULL || g_strstr_len (top, text + size - top, "└") != NULL;
}

static gboolean
at_text_end (const char *text, gsize size)
{
  return text[size + strspn (text + size, " \r\n")] == '\0';
}

/* The format lets an array of events go without its closing bracket. */
static gboolean
after_event (const char *text, gsize size)
{
  int depth = 0;
  gboolean is_in_string = FALSE;

  for (gsize i = 0; i < size; i++)
    if (text[i] == '"')
      is_in_string = !is_in_string;
    else if (!is_in_string)
      depth += (text[i] == '{') - (text[i] == '}');
  return depth == 0;
}

/* A packet is a byte, a varint and that many bytes. */
static gboolean
after_packet (const char *text, gsize size)
{
  FgBinary in = fg_binary_for_memory (text, size);

  while (fg_binary_has (&in, 1))
    {
      fg_binary_skip (&in, 1);
      fg_binary_skip (&in, fg_binary_varint (&in));
    }
  return !in.has_failed;
}

static const Sample samples[] = {
  { "hashlink/recursion.dump", never },
  { "hashlink/name-of-ended-thread.dump", never },
  { "chrome/other-phases.json", after_event },
  { "chrome/recursion.json", after_event },
  { "chrome/stackframes-hermes.json", at_text_end },
  { "chrome/v8-special-nodes.cpuprofile", at_text_end },
  { "perfetto/android.pftrace", after_packet },
  { "perfetto/track-events.pftrace", after_packet },
  { "cprh/short.cprh", never },
  { "tracy/small-v0.14.tracy", never },
  { "frametimes/two-runs-bom.json", at_text_end },
  { "frametimes/renamed-columns.csv", at_line_end },
  { "frametimes/decimal-commas.csv", at_line_end },
  { "frametimes/frame-generation.csv", at_line_end },
  { "redprofiler/capture-b/mods.csv", at_line_end },
  { "redprofiler/capture-b/frames.csv", at_line_end, 5 },
  { "etl/small.etl", never },
  { "xperf/synthetic/dumper.txt", at_line_end, 36 },
  { "xperf/synthetic/process-thread.txt", at_line_end, 8 },
  { "xperf/synthetic/profile-util.txt", at_line_end, 6 },
  { "xperf/synthetic/marks.txt", at_line_end },
  { "core-profiler/online-mixed.txt", between_tables, 26 },
  { "core-profiler/core-bench.txt", between_tables },
  { "folded/game.folded", at_line_end },
  { "perf-script/game.perf", after_blank_line, 17 },
  { "perf-script/no-stacks.perf", at_line_end, 4 },
  { "speedscope/two-kinds.json", at_text_end },
};

static GBytes *
load_sample (const Sample *sample)
{
  g_autoptr (GBytes) file = test_data_bytes (sample->path);
  gsize size = 0;
  const char *text = g_bytes_get_data (file, &size);
  gsize end = sample->n_lines > 0 ? 0 : size;

  for (guint line = 0; line < sample->n_lines && end < size; end++)
    line += text[end] == '\n';
  return g_bytes_new_take (g_string_free (g_string_new_len (text, (gssize) end), FALSE), end);
}

static gboolean
has_warning (const FgProfile *profile, const char *text)
{
  for (guint32 i = 0; profile != NULL && i < profile->n_warnings; i++)
    if (g_str_equal (profile->warnings[i].text, text))
      return TRUE;
  return FALSE;
}

/* A warning that the whole file has too tells nothing of the cut. A note is too quiet, except for a last line
 * that lacks only its end: whole files have those too. */
static gboolean
tells_of_cut (const FgProfile *profile, const FgProfile *whole)
{
  for (guint32 i = 0; i < profile->n_warnings; i++)
    if ((!profile->warnings[i].is_note || strstr (profile->warnings[i].text, "no line end") != NULL)
        && !has_warning (whole, profile->warnings[i].text))
      return TRUE;
  return FALSE;
}

static void
check_outcome (const GPtrArray *profiles, const GError *error, const FgProfile *whole, gsize size,
               gboolean is_whole)
{
  if (profiles == NULL)
    {
      g_assert_true (error->domain == FG_LOAD_ERROR);
      g_assert_cmpint (error->code, !=, FG_LOAD_ERROR_TOO_LARGE);
      g_assert_cmpstr (error->message, !=, "");
      return;
    }
  for (guint i = 0; i < profiles->len; i++)
    {
      FgProfile *profile = g_ptr_array_index (profiles, i);
      g_autoptr (FgScope) scope = fg_scope_new (profile);

      fuzz_check_profile (profile);
      g_object_unref (test_make_table ("functions", scope, NULL));
      g_object_unref (test_make_table ("stats", scope, NULL));
      if (!is_whole && !tells_of_cut (profile, whole))
        {
          g_test_message ("The first %" G_GSIZE_FORMAT " bytes load with no warning", size);
          g_test_fail ();
        }
    }
}

static void
check_prefixes (GBytes *bytes, const char *path, IsWholeFunc is_whole)
{
  g_autofree char *name = g_path_get_basename (path);
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GPtrArray) whole = test_try_load_bytes (data, (gssize) size, name, NULL);

  g_assert_nonnull (whole);
  for (gsize n = 0; n < size; n++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GPtrArray) profiles = test_try_load_bytes (data, (gssize) n, name, &error);

      check_outcome (profiles, error, g_ptr_array_index (whole, 0), n, n > 0 && is_whole (data, n));
    }
}

static void
test_plain (gconstpointer data)
{
  const Sample *sample = data;
  g_autoptr (GBytes) bytes = load_sample (sample);

  check_prefixes (bytes, sample->path, sample->is_whole);
}

static void
test_gzipped (gconstpointer data)
{
  const Sample *sample = data;
  g_autoptr (GBytes) bytes = load_sample (sample);
  g_autoptr (GBytes) gzipped = fuzz_gzip (bytes);

  check_prefixes (gzipped, sample->path, never);
}

static void
write_member (const char *folder, const Sample *sample, GBytes *bytes, gsize size)
{
  g_autofree char *name = g_path_get_basename (sample->path);
  g_autofree char *path = g_build_filename (folder, name, NULL);

  /* GLib 2.74 does not shorten a file that it writes in place. */
  g_remove (path);
  if (bytes != NULL)
    g_assert_true (g_file_set_contents_full (path, g_bytes_get_data (bytes, NULL), (gssize) size,
                                             G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static GPtrArray *
load_folder (const char *folder, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (folder);
  g_autoptr (FgSource) source = fg_source_new_for_file (file);

  return fg_load_profiles (source, NULL, error);
}

/* One file of a capture is cut, and the others are whole. */
static void
test_folder (void)
{
  static const Sample members[] = {
    { "redprofiler/capture-b/mods.csv", at_line_end, 2 },
    { "redprofiler/capture-b/functions.csv", at_line_end, 2 },
    { "redprofiler/capture-b/spikes.csv", at_line_end, 2 },
    { "redprofiler/capture-b/timeline.csv", at_line_end, 3 },
  };
  g_autofree char *folder = g_dir_make_tmp ("frameglass-XXXXXX", NULL);
  g_autoptr (GPtrArray) contents = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    {
      GBytes *bytes = load_sample (&members[i]);

      g_ptr_array_add (contents, bytes);
      write_member (folder, &members[i], bytes, g_bytes_get_size (bytes));
    }

  g_autoptr (GPtrArray) whole = load_folder (folder, NULL);
  g_assert_nonnull (whole);
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    for (gsize n = 0; n <= g_bytes_get_size (g_ptr_array_index (contents, i)); n++)
      {
        GBytes *bytes = g_ptr_array_index (contents, i);
        g_autoptr (GError) error = NULL;

        write_member (folder, &members[i], bytes, n);

        g_autoptr (GPtrArray) profiles = load_folder (folder, &error);
        check_outcome (profiles, error, g_ptr_array_index (whole, 0), n,
                       n > 0 && at_line_end (g_bytes_get_data (bytes, NULL), n));
      }
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    write_member (folder, &members[i], NULL, 0);
  g_rmdir (folder);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *plain = g_strdup_printf ("/prefixes/%s/plain", samples[i].path);
      g_autofree char *gzipped = g_strdup_printf ("/prefixes/%s/gzipped", samples[i].path);

      g_test_add_data_func (plain, &samples[i], test_plain);
      g_test_add_data_func (gzipped, &samples[i], test_gzipped);
    }
  g_test_add_func ("/prefixes/folder", test_folder);
  return g_test_run ();
}
