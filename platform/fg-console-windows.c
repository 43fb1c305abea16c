#include "fg-console.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <windows.h>

static void
print_text (const char *text)
{
  fg_console_write (stdout, text, strlen (text));
}

/* The window's program starts with no console, so for --help and usage errors it borrows its caller's. */
static void
borrow_console (DWORD standard_handle)
{
  if (GetFileType (GetStdHandle (standard_handle)) != FILE_TYPE_UNKNOWN)
    return;
  AttachConsole (ATTACH_PARENT_PROCESS);
  /* Only a handle that can also read answers GetConsoleMode(). */
  SetStdHandle (standard_handle,
                CreateFileW (L"CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                             NULL, OPEN_EXISTING, 0, NULL));
}

void
fg_console_start (void)
{
  borrow_console (STD_OUTPUT_HANDLE);
  borrow_console (STD_ERROR_HANDLE);
  /* Text mode would add a carriage return to each line. */
  _setmode (_fileno (stdout), _O_BINARY);
  _setmode (_fileno (stderr), _O_BINARY);
  g_set_print_handler (print_text);
}

/* A console shows bytes in its own code page, so it is given UTF-16. */
gboolean
fg_console_write (FILE *stream, const char *text, gsize size)
{
  HANDLE handle = GetStdHandle (stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  DWORD n_written = 0;
  glong length = 0;
  g_autofree wchar_t *wide =
      GetConsoleMode (handle, &mode) ? g_utf8_to_utf16 (text, (glong) size, NULL, &length, NULL) : NULL;

  if (wide == NULL)
    return fwrite (text, 1, size, stream) == size && fflush (stream) == 0;
  if (WriteConsoleW (handle, wide, (DWORD) length, &n_written, NULL))
    return TRUE;
  errno = EIO;
  return FALSE;
}
