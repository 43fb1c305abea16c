/* GIO has no portable stream for standard input, so Windows and Unix each use their own. */
#include "fg-standard-input.h"

#include <glib/gi18n.h>

#ifdef G_OS_WIN32
#include <gio/gwin32inputstream.h>
#include <windows.h>
#else
#include <gio/gunixinputstream.h>
#endif

/* Returns: (transfer full) */
FgSource *
fg_source_new_for_standard_input (void)
{
#ifdef G_OS_WIN32
  g_autoptr (GInputStream) stream = g_win32_input_stream_new (GetStdHandle (STD_INPUT_HANDLE), FALSE);
#else
  g_autoptr (GInputStream) stream = g_unix_input_stream_new (0, FALSE);
#endif

  return fg_source_new_for_stream (stream, _ ("standard input"));
}

/* Standard input may be a file, which an export must not write over.
 * @stream: (nullable): another program's standard input, handed over; NULL for this one's
 * Returns: (transfer full): its /dev/fd path, valid while it is open. On a system without /dev/fd, that
 * path does not exist. */
GFile *
fg_standard_input_dup_file (GInputStream *stream)
{
  int descriptor = 0;

#ifndef G_OS_WIN32
  if (G_IS_UNIX_INPUT_STREAM (stream))
    descriptor = g_unix_input_stream_get_fd (G_UNIX_INPUT_STREAM (stream));
#endif

  g_autofree char *path = g_strdup_printf ("/dev/fd/%d", descriptor);
  return g_file_new_for_path (path);
}
