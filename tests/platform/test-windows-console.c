/* What the programs print: on a console, into a file, and in the user's language. */
#include <gio/gio.h>
#include <glib/gstdio.h>

#include "windows-child.h"

#define SCREEN_CELLS 8000

/* This leaves the developer's screen alone. The console's host would hold on to the folder that it starts in.
 */
static void
open_own_console (void)
{
  g_autofree char *folder = g_get_current_dir ();

  FreeConsole ();
  g_assert_no_errno (g_chdir (g_get_tmp_dir ()));
  g_assert_true (AllocConsole ());
  g_assert_no_errno (g_chdir (folder));
}

/* Returns: (transfer full): what the console shows after the program has run on a new screen. */
static char *
run_on_console (const char *name, const char *arguments, gboolean is_given_handles)
{
  g_autofree char *program = dup_program_path (name);
  g_autofree char *line = g_strdup_printf ("\"%s\" %s", program, arguments);
  SECURITY_ATTRIBUTES inherited = { sizeof inherited, NULL, TRUE };
  wchar_t cells[SCREEN_CELLS];
  DWORD n_cells = 0;

  open_own_console ();

  HANDLE screen = CreateFileW (L"CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                               &inherited, OPEN_EXISTING, 0, NULL);
  HANDLE given = is_given_handles ? screen : NULL;
  finish (start_line (line, NULL, given, given));
  g_assert_true (ReadConsoleOutputCharacterW (screen, cells, SCREEN_CELLS, (COORD){ 0, 0 }, &n_cells));
  CloseHandle (screen);
  return g_utf16_to_utf8 (cells, n_cells, NULL, NULL, NULL);
}

static void
test_console (void)
{
  write_text ("stacks", "main;µ→Ж 5\n");

  g_autofree char *table = run_on_console ("frameglass-cli", "functions stacks", TRUE);
  g_autofree char *message = run_on_console ("frameglass-cli", "info µ→Ж", TRUE);
  assert_contains (table, "µ→Ж");
  assert_contains (message, "µ→Ж: There is no such file");
}

static void
test_window_borrows_console (void)
{
  g_autofree char *screen = run_on_console ("frameglass", "--version", FALSE);

  assert_contains (screen, "frameglass " FG_VERSION);
}

static void
test_no_carriage_returns (void)
{
  static const char *const commands[] = { "stats log.csv --format csv", "--help", "stats nothing" };

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_auto (Outcome) outcome = run_cli (commands[i], "NUL");
      g_autofree char *both = g_strconcat (outcome.out, outcome.err, NULL);

      assert_contains (both, "\n");
      g_assert_null (strchr (both, '\r'));
    }
}

/* gettext takes LANGUAGE only if the locale is not C. */
static void
speak_german (gboolean is_german)
{
  g_setenv ("LC_ALL", is_german ? "de_DE" : "C", TRUE);
  g_setenv ("LANGUAGE", is_german ? "de" : "C", TRUE);
}

static void
test_json_is_not_translated (void)
{
  write_text ("cut.csv", LOG_TEXT "game.exe,1");

  g_auto (Outcome) english = run_cli ("stats cut.csv --format json", "NUL");
  speak_german (TRUE);
  g_auto (Outcome) text = run_cli ("stats cut.csv", "NUL");
  g_auto (Outcome) json = run_cli ("stats cut.csv --format json", "NUL");
  speak_german (FALSE);

  assert_contains (english.out, "cut short");
  assert_contains (text.err, "Warnung");
  g_assert_cmpstr (json.out, ==, english.out);
}

static void
copy_file (const char *from, const char *to)
{
  g_autoptr (GFile) source = g_file_new_for_path (from);
  g_autoptr (GFile) target = g_file_new_for_path (to);
  g_autofree char *folder = g_path_get_dirname (to);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_copy (source, target, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
}

/* Removes a file, and the folders that this leaves empty. */
static void
remove_with_folders (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_remove (path) == 0 && !g_str_equal (folder, "."))
    remove_with_folders (folder);
}

static void
test_translations_in_any_folder (void)
{
  const char *program = "帧ö/bin/frameglass-cli.exe";
  const char *catalogue = "帧ö/share/locale/de/LC_MESSAGES/frameglass.mo";
  g_autofree char *built = dup_program_path ("frameglass-cli");

  copy_file (built, program);
  copy_file (g_test_get_filename (G_TEST_BUILT, "../po/de/LC_MESSAGES/frameglass.mo", NULL), catalogue);
  speak_german (TRUE);
  g_auto (Outcome) outcome = run_line ("帧ö\\bin\\frameglass-cli.exe info nothing", "NUL");
  speak_german (FALSE);

  assert_contains (outcome.err, "Datei");
  remove_with_folders (program);
  remove_with_folders (catalogue);
}

/* The user's settings are left alone, so this tells most where they are like Switzerland's: "." with ";". */
static void
test_list_separator (void)
{
  char separator[8] = "";
  char decimal_mark[8] = "";

  GetLocaleInfoA (LOCALE_USER_DEFAULT, LOCALE_SLIST, separator, sizeof separator);
  GetLocaleInfoA (LOCALE_USER_DEFAULT, LOCALE_SDECIMAL, decimal_mark, sizeof decimal_mark);
  g_test_message ("The list separator is %s and the decimal mark is %s", separator, decimal_mark);

  /* Only with these variables unset does the program go by the user's settings. */
  g_autofree char *program = dup_program_path ("frameglass-cli");
  g_autofree char *line = g_strdup_printf (
      "cmd.exe /d /s /c \"set LC_ALL=& set LANG=& \"%s\" stats log.csv --format spreadsheet\"", program);
  g_auto (Outcome) outcome = run_line (line, "NUL");
  g_autofree char *row = g_strdup_printf ("\nframes%s2%s", separator, separator);
  assert_contains (outcome.out, row);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_folder_test ("/windows/output/no-carriage-returns", test_no_carriage_returns);
  add_folder_test ("/windows/locale/json", test_json_is_not_translated);
  add_folder_test ("/windows/locale/any-folder", test_translations_in_any_folder);
  add_folder_test ("/windows/locale/list-separator", test_list_separator);
  add_folder_test ("/windows/console/unicode", test_console);
  add_folder_test ("/windows/console/window-program", test_window_borrows_console);
  return g_test_run ();
}
