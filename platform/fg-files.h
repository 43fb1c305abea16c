/* Reading and replacing files that other programs may have open. */
#pragma once

#include <gio/gio.h>

/* As g_file_read(), but others may still write, rename or delete the file. If another program keeps the file
 * to itself, the error is G_IO_ERROR_BUSY.
 * Returns: (transfer full) (nullable) */
GFileInputStream *fg_file_open_shared (GFile *file, GCancellable *cancellable, GError **error);

/* Returns: (transfer full) (nullable): text that is the same for all the names of one file. A stream from
 * fg_file_open_shared() gives it as its G_FILE_ATTRIBUTE_ID_FILE. */
char *fg_file_dup_id (GFile *file, GCancellable *cancellable, GError **error);

typedef enum
{
  FG_RESUME_READY,
  FG_RESUME_NOTHING_NEW,
  FG_RESUME_UNAVAILABLE, /* locked by its writer, deleted or replaced */
} FgResumeResult;

/* On Windows any reader keeps a file from being replaced, or opened by a writer that wants it alone. So a
 * follower pauses its stream after each read, and reads again only when resuming says that it is ready. */
void fg_file_stream_pause (GFileInputStream *stream);
FgResumeResult fg_file_stream_resume (GFileInputStream *stream);

/* Writes a new file and renames it to @path. On failure the old file is whole, and the error is a GFileError:
 * G_FILE_ERROR_TXTBSY if another program has the old file open. */
gboolean fg_file_replace_whole (const char *path, GBytes *bytes, int mode, GError **error);

/* Renames @from to @path, in place of any file there. Errors are as for fg_file_replace_whole(). */
gboolean fg_file_rename_over (const char *from, const char *path, GError **error);

/* Returns: whether @path names a stream or device, which is written to and never replaced. */
gboolean fg_path_is_stream (const char *path);
