/* Arguments as Windows passes them, commands as its shells take them, and a second launch of the window. */
#include <glib/gstdio.h>

#include "fg-process.h"
#include "fg-shell.h"
#include "windows-child.h"

#define ECHO "echo-arguments"

/* No code page has both of these alphabets. */
static void
test_unicode_names (void)
{
  write_text ("Jörg 帧.csv", LOG_TEXT);

  g_auto (Outcome) outcome = run_cli ("stats \"Jörg 帧.csv\" --format csv -o Größe帧.csv", "NUL");
  g_assert_cmpstr (outcome.err, ==, "");

  g_autofree char *table = read_text ("Größe帧.csv");
  assert_contains (table, "\nframes,2,");
}

static void
test_wildcards (void)
{
  write_text ("Second.CSV", LOG_TEXT "game.exe,1,0x1,0.060,30\n");
  write_text ("third.csv2", LOG_TEXT "game.exe,1,0x1,0.070,40\n");

  g_auto (Outcome) found = run_cli ("runs *.csv --format csv", "NUL");
  assert_contains (found.out, "\nlog.csv,");
  assert_contains (found.out, "\nSecond.CSV,");
  g_assert_null (strstr (found.out, "third"));

  g_auto (Outcome) missing = run_cli ("stats *.dump", "NUL");
  assert_contains (missing.err, "*.dump: There is no such file");
}

static void
test_unknown_encoding (void)
{
  g_auto (Outcome) outcome = run_cli ("stats log.csv --encoding no-such", "NUL");

  g_assert_cmpuint (outcome.status, ==, 2);
  assert_contains (outcome.err, "the name of an encoding");
}

/* This program stands in for frameglass-cli, and prints the arguments that reach it. */
static void
assert_arguments_survive (const char *shell, const char *const *arguments)
{
  g_autofree char *self = fg_process_dup_path ();
  g_autofree char *quoted = fg_shell_join (arguments);
  g_autofree char *script = g_strdup_printf ("\"%s\" " ECHO " %s", self, quoted);
  g_autofree char *line = g_strdup_printf (shell, script);
  g_autofree char *expected = g_strjoinv ("\n", (GStrv) arguments);
  g_auto (Outcome) outcome = run_line (line, "NUL");

  g_test_message ("%s", line);
  g_assert_cmpstr (outcome.out, ==, expected);
}

static void
test_quoting (void)
{
  static const char *const cases[][4] = {
    { "C:\\My Games\\Jörg's run.csv", "--frames", "1-3,7" },
    { "C:\\captures\\", "", "next" },
    { "operator<<(a&b|c)^", "$HOME`;", "next" },
    { "say \"hi\" & exit", "a\\\"b", "c > d" },
    { "%PATH%", "100%", "next" },
  };

  g_unsetenv ("MSYSTEM");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      assert_arguments_survive ("%s", cases[i]);
      assert_arguments_survive ("cmd.exe /d /s /c \"%s\"", cases[i]);
    }
}

static void
test_quoting_for_msys2 (void)
{
  g_setenv ("MSYSTEM", "UCRT64", TRUE);

  g_autofree char *line = fg_shell_join ((const char *[]){ "stats", "C:\\$run 1.csv", NULL });
  g_assert_cmpstr (line, ==, "stats 'C:\\$run 1.csv'");
}

/* Returns: the window with that title, once @process has it, or NULL if @process ends first. */
static HWND
wait_for_window (PROCESS_INFORMATION process, const wchar_t *title)
{
  while (WaitForSingleObject (process.hProcess, 50) == WAIT_TIMEOUT)
    {
      HWND window = FindWindowW (NULL, title);
      DWORD owner = 0;

      if (window != NULL && GetWindowThreadProcessId (window, &owner) != 0 && owner == process.dwProcessId)
        return window;
    }
  return NULL;
}

static void
test_input_of_second_launch (void)
{
  g_autofree char *program = dup_program_path ("frameglass");
  g_autofree char *folder = g_get_current_dir ();
  g_autofree char *first_line = g_strdup_printf ("\"%s\" \"%s\\log.csv\"", program, folder);
  g_autofree char *second_line = g_strdup_printf ("\"%s\" -", program);

  /* GLib's bus outlives the windows, and would keep the test's folder from being removed. */
  g_assert_no_errno (g_chdir (g_get_tmp_dir ()));
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_unsetenv ("G_DEBUG");

  PROCESS_INFORMATION first = start_line (first_line, NULL, NULL, NULL);
  HWND first_window = wait_for_window (first, L"log.csv – Frameglass");
  if (first_window == NULL)
    {
      g_assert_cmpuint (finish (first), ==, 0);
      g_test_skip ("Another Frameglass is running, and took the file");
      return;
    }

  g_autofree char *log = g_build_filename (folder, "log.csv", NULL);
  HANDLE in = open_handle (log, GENERIC_READ, FILE_SHARE_READ, OPEN_EXISTING);
  HANDLE out = open_handle ("NUL", GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, OPEN_EXISTING);
  PROCESS_INFORMATION second = start_line (second_line, in, out, out);
  HWND second_window = wait_for_window (second, L"standard input – Frameglass");

  PostMessageW (first_window, WM_CLOSE, 0, 0);
  g_assert_nonnull (second_window);
  PostMessageW (second_window, WM_CLOSE, 0, 0);
  g_assert_cmpuint (finish (first), ==, 0);
  g_assert_cmpuint (finish (second), ==, 0);
  CloseHandle (in);
  CloseHandle (out);
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = fg_shell_dup_arguments (argv);

  if (g_strcmp0 (arguments[1], ECHO) == 0)
    {
      g_autofree char *text = g_strjoinv ("\n", arguments + 2);
      DWORD n_written = 0;

      return !WriteFile (GetStdHandle (STD_OUTPUT_HANDLE), text, (DWORD) strlen (text), &n_written, NULL);
    }
  g_test_init (&argc, &argv, NULL);
  add_folder_test ("/windows/arguments/unicode", test_unicode_names);
  add_folder_test ("/windows/arguments/wildcards", test_wildcards);
  add_folder_test ("/windows/arguments/unknown-encoding", test_unknown_encoding);
  add_folder_test ("/windows/quoting/command-prompt", test_quoting);
  add_folder_test ("/windows/quoting/msys2", test_quoting_for_msys2);
  add_folder_test ("/windows/second-launch/standard-input", test_input_of_second_launch);
  return g_test_run ();
}
