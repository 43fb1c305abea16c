#include "fg-file-write.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "fg-files.h"

#define MAX_LINK_HOPS 40

static gboolean
is_input (GFile *target, const GPtrArray *inputs)
{
  g_autofree char *id = fg_file_dup_id (target, NULL, NULL);

  for (guint i = 0; id != NULL && inputs != NULL && i < inputs->len; i++)
    {
      g_autofree char *input_id = fg_file_dup_id (g_ptr_array_index (inputs, i), NULL, NULL);

      if (g_strcmp0 (id, input_id) == 0)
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

static gboolean
write_to_device (GFile *target, GBytes *bytes, GError **error)
{
  g_autoptr (GFileOutputStream) stream = g_file_append_to (target, G_FILE_CREATE_NONE, NULL, error);
  gsize size = 0;
  gconstpointer data = g_bytes_get_data (bytes, &size);

  return stream != NULL && g_output_stream_write_all (G_OUTPUT_STREAM (stream), data, size, NULL, NULL, error)
         && g_output_stream_close (G_OUTPUT_STREAM (stream), NULL, error);
}

/* GLib's own messages name the temporary file. @cause: a GFileError. Returns: FALSE */
static gboolean
explain (const GError *cause, GError **error)
{
  if (cause->code == G_FILE_ERROR_NOENT)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("Its folder does not exist"));
  else if (cause->code == G_FILE_ERROR_NOSPC)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, _ ("The disk is full"));
  else if (cause->code == G_FILE_ERROR_TXTBSY)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                         _ ("It is open in another program. Close it there, or choose another name"));
  else if (cause->code == G_FILE_ERROR_ACCES || cause->code == G_FILE_ERROR_ROFS)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                         _ ("Its folder cannot be written to"));
  else
    g_propagate_error (error, g_error_copy (cause));
  return FALSE;
}

/* @old_mode: the permissions of the file that is replaced, or 0 if there is none */
static gboolean
replace_file (const char *path, GBytes *bytes, guint16 old_mode, GError **error)
{
  g_autofree char *real_path = follow_links (path);
  g_autoptr (GError) cause = NULL;
  int mode = old_mode != 0 ? old_mode : 0666;

  if (fg_file_replace_whole (real_path, bytes, mode, &cause))
    {
      /* The umask has narrowed the mode. Where modes cannot be set, as on FAT, the file is still whole. */
      if (old_mode != 0)
        g_chmod (real_path, old_mode);
      return TRUE;
    }
  return explain (cause, error);
}

/* What is known of a target before anything is written. */
typedef struct
{
  gboolean is_device;
  guint16 old_mode; /* 0 if there is no old file */
} Destination;

static gboolean
examine (GFile *target, const GPtrArray *inputs, Destination *destination, GError **error)
{
  const char *path = g_file_peek_path (target);
  g_autoptr (GFileInfo) info = g_file_query_info (target, "standard::type,access::can-write,unix::mode",
                                                  G_FILE_QUERY_INFO_NONE, NULL, NULL);
  GFileType type = info != NULL ? g_file_info_get_file_type (info) : G_FILE_TYPE_UNKNOWN;

  *destination =
      (Destination){ type == G_FILE_TYPE_SPECIAL || (path != NULL && fg_path_is_stream (path)), 0 };
  if (type == G_FILE_TYPE_REGULAR)
    destination->old_mode = g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_UNIX_MODE) & 0777;
  if (is_input (target, inputs))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                         _ ("It is a profile being read, and Frameglass never writes to its input"));
  else if (path == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("It is not in a local folder"));
  else if (type == G_FILE_TYPE_DIRECTORY)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, _ ("It is a folder"));
  else if (type == G_FILE_TYPE_REGULAR && !destination->is_device
           && !g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, _ ("It is read-only"));
  else
    return TRUE;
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
  Destination destination;

  if (!examine (target, inputs, &destination, error))
    return FALSE;
  if (destination.is_device)
    return write_to_device (target, bytes, error);
  return replace_file (g_file_peek_path (target), bytes, destination.old_mode, error);
}

/* A file that is written beside its target, and not yet in its place. */
typedef struct
{
  char *path; /* (nullable): NULL for a device, and once the file is in its place */
  char *target_path;
} StagedFile;

static void
discard_staged (gpointer data)
{
  StagedFile *staged = data;

  if (staged->path != NULL)
    g_unlink (staged->path);
  g_free (staged->path);
  g_free (staged->target_path);
}

static void
name_staged (StagedFile *staged, GFile *target)
{
  staged->target_path = follow_links (g_file_peek_path (target));
  staged->path = g_strdup_printf ("%s.%08x", staged->target_path, g_random_int ());
}

static gboolean
rename_staged (StagedFile *staged, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (!fg_file_rename_over (staged->path, staged->target_path, &cause))
    return explain (cause, error);
  g_clear_pointer (&staged->path, g_free);
  return TRUE;
}

/* Returns: @has_succeeded. If that is FALSE, errno says why. */
static gboolean
check_errno (gboolean has_succeeded, GError **error)
{
  if (has_succeeded)
    return TRUE;

  int number = errno;
  g_autoptr (GError) cause =
      g_error_new_literal (G_FILE_ERROR, (int) g_file_error_from_errno (number), g_strerror (number));
  return explain (cause, error);
}

static gboolean
write_piece (GBytes *piece, gpointer file, GError **error)
{
  gsize size = 0;
  gconstpointer data = g_bytes_get_data (piece, &size);

  return check_errno (size == 0 || (fwrite (data, 1, size, file) == size && fflush (file) == 0), error);
}

/* A new file must be on the disk before it takes an old one's place. A device cannot be asked for that. */
static gboolean
append_produced (const char *path, gboolean syncs, FgProducer produce, gconstpointer data, GError **error)
{
  FILE *file = g_fopen (path, "ab");

  if (file == NULL)
    return check_errno (FALSE, error);

  gboolean is_written = produce ((FgSink){ write_piece, file }, data, error)
                        && check_errno (!syncs || g_fsync (fileno (file)) == 0, error);
  return check_errno (fclose (file) == 0, is_written ? error : NULL) && is_written;
}

/* As fg_file_write(), for what @produce writes. */
gboolean
fg_file_write_streamed (GFile *target, FgProducer produce, gconstpointer data, const GPtrArray *inputs,
                        GError **error)
{
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);
  Destination destination;
  StagedFile staged;

  if (!examine (target, inputs, &destination, error))
    return FALSE;
  if (destination.is_device)
    return append_produced (g_file_peek_path (target), FALSE, produce, data, error);
  name_staged (&staged, target);

  gboolean is_written = replace_file (staged.path, nothing, destination.old_mode, error)
                        && append_produced (staged.path, destination.old_mode != 0, produce, data, error)
                        && rename_staged (&staged, error);
  discard_staged (&staged);
  return is_written;
}

static gboolean
stage (const FgOutputFile *file, const GPtrArray *inputs, StagedFile *staged, GError **error)
{
  Destination destination;

  if (!examine (file->target, inputs, &destination, error))
    return FALSE;
  if (destination.is_device)
    return TRUE;
  name_staged (staged, file->target);
  return replace_file (staged->path, file->bytes, destination.old_mode, error);
}

static gboolean
put_in_place (const FgOutputFile *file, StagedFile *staged, GError **error)
{
  return staged->path != NULL ? rename_staged (staged, error)
                              : write_to_device (file->target, file->bytes, error);
}

static gboolean
name_failed_file (const FgOutputFile *file, GError **error)
{
  g_autofree char *basename = g_file_get_basename (file->target);
  g_autofree char *name = g_filename_display_name (basename);

  g_prefix_error (error, _ ("%s was not written: "), name);
  return FALSE;
}

/**
 * fg_files_write:
 * @inputs: (nullable) (element-type GFile): files that must not be written to, under any name
 *
 * Writes files that belong together. No old one is replaced until all the new ones are on the disk; then they
 * are renamed in order. The message names the file that failed.
 */
gboolean
fg_files_write (const FgOutputFile *files, guint count, const GPtrArray *inputs, GError **error)
{
  g_autoptr (GArray) staged = g_array_new (FALSE, TRUE, sizeof (StagedFile));

  g_array_set_clear_func (staged, discard_staged);
  g_array_set_size (staged, count);
  for (guint i = 0; i < count; i++)
    if (!stage (&files[i], inputs, &g_array_index (staged, StagedFile, i), error))
      return name_failed_file (&files[i], error);
  for (guint i = 0; i < count; i++)
    if (!put_in_place (&files[i], &g_array_index (staged, StagedFile, i), error))
      return name_failed_file (&files[i], error);
  return TRUE;
}
