#include "fg-files.h"

#include <errno.h>
#include <glib/gstdio.h>

GFileInputStream *
fg_file_open_shared (GFile *file, GCancellable *cancellable, GError **error)
{
  return g_file_read (file, cancellable, error);
}

char *
fg_file_dup_id (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, cancellable, error);

  return info != NULL ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

/* An open file is in nobody's way here, so it stays open. */
void
fg_file_stream_pause (GFileInputStream *stream)
{
}

FgResumeResult
fg_file_stream_resume (GFileInputStream *stream)
{
  return FG_RESUME_READY;
}

/* g_file_replace() is avoided: it falls back on truncating the old file, and keeps a half-written new one. */
gboolean
fg_file_replace_whole (const char *path, GBytes *bytes, int mode, GError **error)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);

  return g_file_set_contents_full (path, data, (gssize) size, G_FILE_SET_CONTENTS_CONSISTENT, mode, error);
}

gboolean
fg_file_rename_over (const char *from, const char *path, GError **error)
{
  if (g_rename (from, path) == 0)
    return TRUE;

  int cause = errno;
  g_set_error_literal (error, G_FILE_ERROR, (int) g_file_error_from_errno (cause), g_strerror (cause));
  return FALSE;
}

/* These paths may refer to a log that the shell is appending to. */
gboolean
fg_path_is_stream (const char *path)
{
  return g_str_equal (path, "/dev/stdout") || g_str_equal (path, "/dev/stderr")
         || g_str_has_prefix (path, "/dev/fd/") || g_str_has_prefix (path, "/proc/self/fd/");
}
