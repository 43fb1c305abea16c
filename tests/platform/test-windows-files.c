/* Files that other programs have open, redirected input, and the limit on memory. */
#include <glib/gstdio.h>

#include "test-load.h"
#include "windows-child.h"

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define NEXT_ROW "game.exe,1,0x1,0.060,30\n"

/* The file is far larger than one read. */
static void
test_redirected_input (void)
{
  g_autoptr (GString) log = g_string_new (LOG_HEADER);

  for (guint i = 1; i <= 50000; i++)
    g_string_append_printf (log, "game.exe,1,0x1,%u.%02u,10\n", i / 100, i % 100);
  write_text ("long.csv", log->str);

  g_auto (Outcome) outcome = run_cli ("stats - --format csv", "long.csv");
  assert_contains (outcome.out, "\nframes,50000,");
}

static void
test_redirected_input_is_guarded (void)
{
  g_auto (Outcome) outcome = run_cli ("stats - -o LOG.csv", "log.csv");
  g_autofree char *log = read_text ("log.csv");

  g_assert_cmpuint (outcome.status, ==, 1);
  assert_contains (outcome.err, "never writes to its input");
  g_assert_cmpstr (log, ==, LOG_TEXT);
}

static guint
count_files (void)
{
  g_autoptr (GDir) listing = g_dir_open (".", 0, NULL);
  guint count = 0;

  while (g_dir_read_name (listing) != NULL)
    count++;
  return count;
}

static void
test_export_over_open_file (void)
{
  static const DWORD sharings[] = { 0, FILE_SHARE_READ, SHARE_ALL };

  for (gsize i = 0; i < G_N_ELEMENTS (sharings); i++)
    {
      write_text ("sheet.csv", "last week's figures");

      HANDLE holder = open_handle ("sheet.csv", GENERIC_READ | GENERIC_WRITE, sharings[i], OPEN_EXISTING);
      g_auto (Outcome) outcome = run_cli ("stats log.csv -o sheet.csv", "NUL");
      CloseHandle (holder);

      g_autofree char *sheet = read_text ("sheet.csv");
      g_assert_cmpuint (outcome.status, ==, 1);
      assert_contains (outcome.err, "open in another program");
      g_assert_cmpstr (sheet, ==, "last week's figures");
      g_assert_cmpuint (count_files (), ==, 4); /* the log, the sheet, and the two streams */
    }
}

static void
test_null_device (void)
{
  g_auto (Outcome) outcome = run_cli ("stats log.csv -o NUL", "NUL");

  g_assert_cmpstr (outcome.err, ==, "");
  g_assert_cmpstr (outcome.out, ==, "");
  g_assert_cmpuint (outcome.status, ==, 0);
}

static void
test_unshared_log (void)
{
  HANDLE writer = open_handle ("log.csv", GENERIC_WRITE, 0, OPEN_EXISTING);
  g_auto (Outcome) outcome = run_cli ("stats log.csv", "NUL");

  CloseHandle (writer);
  g_assert_cmpuint (outcome.status, ==, 1);
  assert_contains (outcome.err, "does not share it");
}

static void
append_row (HANDLE writer)
{
  DWORD n_written = 0;

  g_assert_true (WriteFile (writer, NEXT_ROW, sizeof NEXT_ROW - 1, &n_written, NULL));
}

/* @kept_writer: (nullable): with none, the game opens its log for each row, and wants it alone */
static void
play_game (GPtrArray *update, gpointer kept_writer)
{
  g_autoptr (GPtrArray) profiles = update;

  if (FG_PROFILE (profiles->pdata[0])->frames->n_frames == 3)
    g_assert_true (MoveFileW (L"log.csv", L"old.csv"));
  else if (kept_writer != NULL)
    append_row (kept_writer);
  else
    {
      HANDLE writer = open_handle ("log.csv", FILE_APPEND_DATA, 0, OPEN_EXISTING);

      append_row (writer);
      CloseHandle (writer);
    }
}

/* The game adds a row once the first two are shown, and renames its log once that row is shown. */
static void
follow_game (HANDLE kept_writer)
{
  g_autoptr (GFile) file = g_file_new_for_path ("log.csv");
  g_autoptr (FgSource) source = fg_source_new_for_file (file);
  FgLoadOptions options = { .follows = TRUE, .on_update = play_game, .update_data = kept_writer };
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) profiles = fg_load_profiles (source, &options, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (FG_PROFILE (profiles->pdata[0])->frames->n_frames, ==, 3);
  g_assert_true (test_has_warning (profiles->pdata[0], "deleted or moved"));
}

static void
test_follow_open_log (void)
{
  HANDLE writer =
      open_handle ("log.csv", FILE_APPEND_DATA, FILE_SHARE_READ | FILE_SHARE_DELETE, OPEN_EXISTING);

  follow_game (writer);
  CloseHandle (writer);
}

static void
test_follow_beside_exclusive_writer (void)
{
  follow_game (NULL);
}

static void
test_memory_limit (void)
{
  g_autoptr (GString) ones = g_string_new ("1");

  for (guint i = 0; i < 500000; i++)
    g_string_append (ones, ",1");

  g_autofree char *text = g_strdup_printf (
      "{\"nodes\":[{\"id\":1}],\"startTime\":0,\"samples\":[%s],\"timeDeltas\":[%s]}", ones->str, ones->str);
  write_text ("samples", text);

  g_auto (Outcome) refused = run_cli ("info samples --max-memory 4", "NUL");
  g_auto (Outcome) allowed = run_cli ("info samples --max-memory 1000 --format csv", "NUL");
  assert_contains (refused.err, "limit of 4 MiB");
  assert_contains (allowed.out, "\nsamples,500001");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_folder_test ("/windows/input/redirected", test_redirected_input);
  add_folder_test ("/windows/input/guarded", test_redirected_input_is_guarded);
  add_folder_test ("/windows/input/unshared-log", test_unshared_log);
  add_folder_test ("/windows/output/open-elsewhere", test_export_over_open_file);
  add_folder_test ("/windows/output/null-device", test_null_device);
  add_folder_test ("/windows/follow/open-log", test_follow_open_log);
  add_folder_test ("/windows/follow/exclusive-writer", test_follow_beside_exclusive_writer);
  add_folder_test ("/windows/memory-limit", test_memory_limit);
  return g_test_run ();
}
