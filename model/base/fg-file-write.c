#include "fg-file-write.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define MAX_LINK_HOPS 40

static gboolean
is_input (GFileInfo *target, const GPtrArray *inputs)
{
  const char *id = g_file_info_get_attribute_string (target, G_FILE_ATTRIBUTE_ID_FILE);

  for (guint i = 0; id != NULL && inputs != NULL && i < inputs->len; i++)
    {
      g_autoptr (GFileInfo) input = g_file_query_info (
          g_ptr_array_index (inputs, i), G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

      if (input != NULL
          && g_strcmp0 (id, g_file_info_get_attribute_string (input, G_FILE_ATTRIBUTE_ID_FILE)) == 0)
        return TRUE;
    }
  return FALSE;
}

/* Renaming onto a link would replace the link, and not the file that the user means. */
static char *
follow_links (const char *start)
{
  char *path = g_strdup (start);

  for (guint hop = 0; hop < MAX_LINK_HOPS; hop++)
    {
      g_autofree char *destination = g_file_read_link (path, NULL);
      g_autofree char *folder = g_path_get_dirname (path);

      if (destination == NULL)
        break;
      g_free (path);
      path = g_path_is_absolute (destination) ? g_strdup (destination)
                                              : g_build_filename (folder, destination, NULL);
    }
  return path;
}

/* These paths may refer to a log that the shell is appending to, so they must not be replaced. */
static gboolean
is_open_stream (const char *path)
{
  return g_str_equal (path, "/dev/stdout") || g_str_equal (path, "/dev/stderr")
         || g_str_has_prefix (path, "/dev/fd/") || g_str_has_prefix (path, "/proc/self/fd/");
}

static gboolean
write_to_device (GFile *target, GBytes *bytes, GError **error)
{
  g_autoptr (GFileOutputStream) stream = g_file_append_to (target, G_FILE_CREATE_NONE, NULL, error);
  gsize size = 0;
  gconstpointer data = g_bytes_get_data (bytes, &size);

  return stream != NULL && g_output_stream_write_all (G_OUTPUT_STREAM (stream), data, size, NULL, NULL, error)
         && g_output_stream_close (G_OUTPUT_STREAM (stream), NULL, error);
}

/* g_file_replace() is avoided: it falls back on truncating the old file, and keeps a half-written new one.
 * @old_mode: the permissions of the file that is replaced, or 0 if there is none */
static gboolean
replace_file (const char *path, GBytes *bytes, guint16 old_mode, GError **error)
{
  g_autofree char *real_path = follow_links (path);
  g_autoptr (GError) cause = NULL;
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  int mode = old_mode != 0 ? old_mode : 0666;

  if (g_file_set_contents_full (real_path, data, (gssize) size, G_FILE_SET_CONTENTS_CONSISTENT, mode, &cause))
    {
      /* The umask has narrowed the mode. Where modes cannot be set, as on FAT, the file is still whole. */
      if (old_mode != 0)
        g_chmod (real_path, old_mode);
      return TRUE;
    }
  /* GLib's own messages name the temporary file. */
  if (cause->code == G_FILE_ERROR_NOENT)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("Its folder does not exist"));
  else if (cause->code == G_FILE_ERROR_NOSPC)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, _ ("The disk is full"));
  else if (cause->code == G_FILE_ERROR_ACCES || cause->code == G_FILE_ERROR_ROFS)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                         _ ("Its folder cannot be written to"));
  else
    g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

/**
 * fg_file_write:
 * @inputs: (nullable) (element-type GFile): files that must not be written to, under any name
 *
 * On failure, an existing @target is as it was. The message does not name it.
 */
gboolean
fg_file_write (GFile *target, GBytes *bytes, const GPtrArray *inputs, GError **error)
{
  const char *path = g_file_peek_path (target);
  g_autoptr (GFileInfo) info = g_file_query_info (
      target, "standard::type,id::file,access::can-write,unix::mode", G_FILE_QUERY_INFO_NONE, NULL, NULL);
  GFileType type = info != NULL ? g_file_info_get_file_type (info) : G_FILE_TYPE_UNKNOWN;

  if (info != NULL && is_input (info, inputs))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                         _ ("It is a profile being read, and Frameglass never writes to its input"));
  else if (path == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("It is not in a local folder"));
  else if (type == G_FILE_TYPE_DIRECTORY)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, _ ("It is a folder"));
  else if (type == G_FILE_TYPE_SPECIAL || is_open_stream (path))
    return write_to_device (target, bytes, error);
  else if (type == G_FILE_TYPE_REGULAR
           && !g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, _ ("It is read-only"));
  else
    {
      guint32 mode = type == G_FILE_TYPE_REGULAR
                         ? g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_UNIX_MODE) & 0777
                         : 0;

      return replace_file (path, bytes, (guint16) mode, error);
    }
  return FALSE;
}
