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
void
fg_console_start (void)
{
  gboolean has_output = GetFileType (GetStdHandle (STD_OUTPUT_HANDLE)) != FILE_TYPE_UNKNOWN;
  gboolean has_errors = GetFileType (GetStdHandle (STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN;

  if (!has_output || !has_errors)
    {
      /* Access is denied if the process has a console already. */
      gboolean has_console = AttachConsole (ATTACH_PARENT_PROCESS) || GetLastError () == ERROR_ACCESS_DENIED;
      const char *device = has_console ? "CONOUT$" : "NUL";

      /* Only a handle that can also read answers GetConsoleMode(). */
      if (!has_output)
        (void) freopen (device, "w+", stdout);
      if (!has_errors)
        (void) freopen (device, "w+", stderr);
    }
  /* Text mode would add a carriage return to each line. */
  _setmode (_fileno (stdout), _O_BINARY);
  _setmode (_fileno (stderr), _O_BINARY);
  g_set_print_handler (print_text);
}

/* A console shows bytes in its own code page, so it is given UTF-16. */
gboolean
fg_console_write (FILE *stream, const char *text, gsize size)
{
  HANDLE handle = (HANDLE) _get_osfhandle (_fileno (stream));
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
