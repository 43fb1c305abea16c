#include "windows-child.h"

#include <glib/gstdio.h>

#include "test-folder.h"

void
outcome_clear (Outcome *self)
{
  g_free (self->out);
  g_free (self->err);
}

static void
run_in_folder (gconstpointer test)
{
  test_enter_new_folder ();
  write_text ("log.csv", LOG_TEXT);
  ((GTestFunc) test) ();
  test_remove_folder ();
}

void
add_folder_test (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, (gconstpointer) test, run_in_folder);
}

void
write_text (const char *path, const char *text)
{
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

char *
read_text (const char *path)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

/* A child inherits the handle. */
HANDLE
open_handle (const char *path, DWORD access, DWORD sharing, DWORD disposition)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);
  SECURITY_ATTRIBUTES inherited = { sizeof inherited, NULL, TRUE };
  HANDLE handle = CreateFileW (wide, access, sharing, &inherited, disposition, 0, NULL);

  g_assert_true (handle != INVALID_HANDLE_VALUE);
  return handle;
}

char *
dup_program_path (const char *name)
{
  return g_strdelimit (g_strconcat (PROGRAM_FOLDER, "/", name, ".exe", NULL), "/", '\\');
}

PROCESS_INFORMATION
start_line (const char *line, HANDLE in, HANDLE out, HANDLE err)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (line, -1, NULL, NULL, NULL);
  STARTUPINFOW startup = { .cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES };
  PROCESS_INFORMATION process;

  startup.hStdInput = in;
  startup.hStdOutput = out;
  startup.hStdError = err;
  g_assert_true (CreateProcessW (NULL, wide, NULL, NULL, out != NULL, 0, NULL, NULL, &startup, &process));
  CloseHandle (process.hThread);
  return process;
}

/* Returns: the exit status */
DWORD
finish (PROCESS_INFORMATION process)
{
  DWORD status = 0;

  WaitForSingleObject (process.hProcess, INFINITE);
  g_assert_true (GetExitCodeProcess (process.hProcess, &status));
  CloseHandle (process.hProcess);
  return status;
}

Outcome
run_line (const char *line, const char *input)
{
  HANDLE in = open_handle (input, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, OPEN_EXISTING);
  HANDLE out = open_handle ("out", GENERIC_WRITE, 0, CREATE_ALWAYS);
  HANDLE err = open_handle ("err", GENERIC_WRITE, 0, CREATE_ALWAYS);
  DWORD status = finish (start_line (line, in, out, err));

  CloseHandle (in);
  CloseHandle (out);
  CloseHandle (err);
  return (Outcome){ status, read_text ("out"), read_text ("err") };
}

Outcome
run_cli (const char *arguments, const char *input)
{
  g_autofree char *program = dup_program_path ("frameglass-cli");
  g_autofree char *line = g_strdup_printf ("\"%s\" %s", program, arguments);

  return run_line (line, input);
}
