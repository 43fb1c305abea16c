#include "fg-files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#include "fg-handle-stream-windows.h"

GFileInputStream *
fg_file_open_shared (GFile *file, GCancellable *cancellable, GError **error)
{
  const char *path = g_file_peek_path (file);

  if (path == NULL)
    return g_file_read (file, cancellable, error);
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, g_strerror (EISDIR));
      return NULL;
    }

  HANDLE handle = fg_handle_open (path, GENERIC_READ, error);
  return handle != INVALID_HANDLE_VALUE ? fg_handle_stream_new (handle, path) : NULL;
}

char *
fg_file_dup_id (GFile *file, GCancellable *cancellable, GError **error)
{
  const char *path = g_file_peek_path (file);
  HANDLE handle = path != NULL ? fg_handle_open (path, FILE_READ_ATTRIBUTES, error) : INVALID_HANDLE_VALUE;

  if (handle == INVALID_HANDLE_VALUE)
    return NULL;

  char *id = fg_handle_dup_id (handle);
  CloseHandle (handle);
  return id;
}

void
fg_file_stream_pause (GFileInputStream *stream)
{
  if (FG_IS_HANDLE_STREAM (stream))
    fg_handle_stream_pause (FG_HANDLE_STREAM (stream));
}

FgResumeResult
fg_file_stream_resume (GFileInputStream *stream)
{
  return FG_IS_HANDLE_STREAM (stream) ? fg_handle_stream_resume (FG_HANDLE_STREAM (stream)) : FG_RESUME_READY;
}

static gboolean
fail (GError **error, int cause)
{
  g_set_error_literal (error, G_FILE_ERROR, (gint) g_file_error_from_errno (cause), g_strerror (cause));
  return FALSE;
}

static gboolean
is_open_elsewhere (const char *path)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);
  HANDLE handle = CreateFileW (wide, DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);

  if (handle == INVALID_HANDLE_VALUE)
    return GetLastError () == ERROR_SHARING_VIOLATION;
  CloseHandle (handle);
  return FALSE;
}

gboolean
fg_file_rename_over (const char *from, const char *path, GError **error)
{
  if (g_rename (from, path) == 0)
    return TRUE;

  int cause = errno;
  if (!is_open_elsewhere (path))
    return fail (error, cause);
  g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_TXTBSY, g_strerror (cause));
  return FALSE;
}

/* GLib is not left to do the renaming: when that fails it deletes the old file and tries again, which can
 * lose both files. */
gboolean
fg_file_replace_whole (const char *path, GBytes *bytes, int mode, GError **error)
{
  g_autofree char *temporary = g_strconcat (path, ".XXXXXX", NULL);
  int descriptor = g_mkstemp_full (temporary, O_RDWR, mode);
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);

  if (descriptor < 0)
    return fail (error, errno);
  g_close (descriptor, NULL);
  if (g_file_set_contents_full (temporary, data, (gssize) size, G_FILE_SET_CONTENTS_DURABLE, mode, error)
      && fg_file_rename_over (temporary, path, error))
    return TRUE;
  g_unlink (temporary);
  return FALSE;
}

/* NUL is the null device in every folder. */
gboolean
fg_path_is_stream (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return g_ascii_strcasecmp (name, "NUL") == 0;
}
