#include "fg-handle-stream-windows.h"

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

struct _FgHandleStream
{
  GFileInputStream parent_instance;
  HANDLE handle; /* INVALID_HANDLE_VALUE while paused */
  char *path;    /* (nullable): NULL if the handle is borrowed */
  char *id;      /* (nullable): NULL for a pipe or device */
  goffset paused_offset;
  FILETIME resumed_write_time;
};

G_DEFINE_FINAL_TYPE (FgHandleStream, fg_handle_stream, G_TYPE_FILE_INPUT_STREAM)

static gboolean
fail (GError **error, DWORD cause)
{
  g_autofree char *message = g_win32_error_message ((gint) cause);
  GIOErrorEnum code = G_IO_ERROR_FAILED;

  if (cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND || cause == ERROR_INVALID_NAME)
    code = G_IO_ERROR_NOT_FOUND;
  else if (cause == ERROR_SHARING_VIOLATION || cause == ERROR_LOCK_VIOLATION)
    code = G_IO_ERROR_BUSY;
  else if (cause == ERROR_ACCESS_DENIED)
    code = G_IO_ERROR_PERMISSION_DENIED;
  g_set_error_literal (error, G_IO_ERROR, (gint) code, message);
  return FALSE;
}

/* Opens a file or folder, sharing everything. With FILE_READ_ATTRIBUTES alone as @access, that succeeds and
 * hinders nobody even if another program wants the file to itself.
 * Returns: (transfer full): INVALID_HANDLE_VALUE on failure */
HANDLE
fg_handle_open (const char *path, DWORD access, GError **error)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, error);

  if (wide == NULL)
    return INVALID_HANDLE_VALUE;

  HANDLE handle =
      CreateFileW (wide, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
  if (handle == INVALID_HANDLE_VALUE)
    fail (error, GetLastError ());
  return handle;
}

/* GIO's ids hold the drive letter, of which one file can have several.
 * Returns: (transfer full) (nullable): NULL for a pipe or device */
char *
fg_handle_dup_id (HANDLE handle)
{
  BY_HANDLE_FILE_INFORMATION info;

  if (GetFileType (handle) != FILE_TYPE_DISK || !GetFileInformationByHandle (handle, &info))
    return NULL;
  return g_strdup_printf ("%lx:%lx:%lx", info.dwVolumeSerialNumber, info.nFileIndexHigh, info.nFileIndexLow);
}

static void
cancel_read (GCancellable *cancellable, gpointer handle)
{
  CancelIoEx (handle, NULL);
}

static gssize
fg_handle_stream_read (GInputStream *stream, void *out, gsize room, GCancellable *cancellable, GError **error)
{
  FgHandleStream *self = FG_HANDLE_STREAM (stream);
  gulong watch = cancellable != NULL
                     ? g_cancellable_connect (cancellable, G_CALLBACK (cancel_read), self->handle, NULL)
                     : 0;
  DWORD count = 0;
  gboolean was_read = !g_cancellable_is_cancelled (cancellable)
                      && ReadFile (self->handle, out, (DWORD) MIN (room, G_MAXINT), &count, NULL);
  DWORD cause = GetLastError ();

  g_cancellable_disconnect (cancellable, watch);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return -1;
  /* A broken pipe is how a pipe ends. */
  if (was_read || cause == ERROR_BROKEN_PIPE)
    return count;
  fail (error, cause);
  return -1;
}

static gboolean
fg_handle_stream_close (GInputStream *stream, GCancellable *cancellable, GError **error)
{
  FgHandleStream *self = FG_HANDLE_STREAM (stream);

  if (self->path != NULL && self->handle != INVALID_HANDLE_VALUE)
    CloseHandle (self->handle);
  self->handle = INVALID_HANDLE_VALUE;
  return TRUE;
}

static goffset
fg_handle_stream_tell (GFileInputStream *stream)
{
  LARGE_INTEGER offset = { .QuadPart = 0 };

  SetFilePointerEx (FG_HANDLE_STREAM (stream)->handle, offset, &offset, FILE_CURRENT);
  return offset.QuadPart;
}

static gboolean
fg_handle_stream_can_seek (GFileInputStream *stream)
{
  return FG_HANDLE_STREAM (stream)->id != NULL;
}

static gboolean
fg_handle_stream_seek (GFileInputStream *stream, goffset offset, GSeekType type, GCancellable *cancellable,
                       GError **error)
{
  static const DWORD origins[] = {
    [G_SEEK_CUR] = FILE_CURRENT, [G_SEEK_SET] = FILE_BEGIN, [G_SEEK_END] = FILE_END
  };

  return SetFilePointerEx (FG_HANDLE_STREAM (stream)->handle, (LARGE_INTEGER){ .QuadPart = offset }, NULL,
                           origins[type])
         || fail (error, GetLastError ());
}

/* Gives the size and the id, whatever @attributes asks for. */
static GFileInfo *
fg_handle_stream_query_info (GFileInputStream *stream, const char *attributes, GCancellable *cancellable,
                             GError **error)
{
  FgHandleStream *self = FG_HANDLE_STREAM (stream);
  GFileInfo *info = g_file_info_new ();
  LARGE_INTEGER size = { .QuadPart = 0 };

  if (self->id != NULL)
    {
      GetFileSizeEx (self->handle, &size);
      g_file_info_set_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE, self->id);
    }
  g_file_info_set_size (info, size.QuadPart);
  return info;
}

static void
fg_handle_stream_finalize (GObject *object)
{
  g_free (FG_HANDLE_STREAM (object)->path);
  g_free (FG_HANDLE_STREAM (object)->id);
  G_OBJECT_CLASS (fg_handle_stream_parent_class)->finalize (object);
}

static void
fg_handle_stream_class_init (FgHandleStreamClass *klass)
{
  GFileInputStreamClass *file_class = G_FILE_INPUT_STREAM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fg_handle_stream_finalize;
  G_INPUT_STREAM_CLASS (klass)->read_fn = fg_handle_stream_read;
  G_INPUT_STREAM_CLASS (klass)->close_fn = fg_handle_stream_close;
  file_class->tell = fg_handle_stream_tell;
  file_class->can_seek = fg_handle_stream_can_seek;
  file_class->seek = fg_handle_stream_seek;
  file_class->query_info = fg_handle_stream_query_info;
}

static void
fg_handle_stream_init (FgHandleStream *self)
{
}

/* @path: (nullable): where @handle was opened, and the stream then owns it; with NULL it is borrowed
 * Returns: (transfer full) */
GFileInputStream *
fg_handle_stream_new (HANDLE handle, const char *path)
{
  FgHandleStream *self = g_object_new (FG_TYPE_HANDLE_STREAM, NULL);

  self->handle = handle;
  self->path = g_strdup (path);
  self->id = fg_handle_dup_id (handle);
  return G_FILE_INPUT_STREAM (self);
}

void
fg_handle_stream_pause (FgHandleStream *self)
{
  if (self->path == NULL || self->id == NULL || self->handle == INVALID_HANDLE_VALUE)
    return;
  self->paused_offset = fg_handle_stream_tell (G_FILE_INPUT_STREAM (self));
  fg_handle_stream_close (G_INPUT_STREAM (self), NULL, NULL);
}

/* @probe: a handle with no right to read, on whatever file now has the stream's path */
static FgResumeResult
resume_from_probe (FgHandleStream *self, HANDLE probe)
{
  g_autofree char *id = fg_handle_dup_id (probe);
  LARGE_INTEGER size;
  FILETIME write_time;

  if (g_strcmp0 (id, self->id) != 0 || !GetFileSizeEx (probe, &size)
      || !GetFileTime (probe, NULL, NULL, &write_time))
    return FG_RESUME_UNAVAILABLE;
  if (size.QuadPart == self->paused_offset && CompareFileTime (&write_time, &self->resumed_write_time) == 0)
    return FG_RESUME_NOTHING_NEW;

  self->handle = ReOpenFile (probe, GENERIC_READ, SHARE_ALL, 0);
  if (self->handle == INVALID_HANDLE_VALUE)
    return FG_RESUME_UNAVAILABLE;
  self->resumed_write_time = write_time;
  SetFilePointerEx (self->handle, (LARGE_INTEGER){ .QuadPart = self->paused_offset }, NULL, FILE_BEGIN);
  return FG_RESUME_READY;
}

/* The file is opened for reading only if it has changed, as a writer that wants it alone is refused for
 * that moment. */
FgResumeResult
fg_handle_stream_resume (FgHandleStream *self)
{
  if (self->path == NULL || self->handle != INVALID_HANDLE_VALUE)
    return FG_RESUME_READY;

  HANDLE probe = fg_handle_open (self->path, FILE_READ_ATTRIBUTES, NULL);
  if (probe == INVALID_HANDLE_VALUE)
    return FG_RESUME_UNAVAILABLE;

  FgResumeResult result = resume_from_probe (self, probe);
  CloseHandle (probe);
  return result;
}
