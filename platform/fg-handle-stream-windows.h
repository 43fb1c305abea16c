/* A stream on a Windows handle, for this folder alone. GIO's own will not do: g_file_read() does not share
 * deletion, and GWin32InputStream reads a file from its start each time. */
#pragma once

#include <windows.h>

#include "fg-files.h"

#define FG_TYPE_HANDLE_STREAM (fg_handle_stream_get_type ())
G_DECLARE_FINAL_TYPE (FgHandleStream, fg_handle_stream, FG, HANDLE_STREAM, GFileInputStream)

GFileInputStream *fg_handle_stream_new (HANDLE handle, const char *path);
void fg_handle_stream_pause (FgHandleStream *self);
FgResumeResult fg_handle_stream_resume (FgHandleStream *self);

HANDLE fg_handle_open (const char *path, DWORD access, GError **error);
char *fg_handle_dup_id (HANDLE handle);
