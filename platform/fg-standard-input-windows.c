#include "fg-standard-input.h"

#include "fg-handle-stream-windows.h"

GInputStream *
fg_standard_input_open (void)
{
  return G_INPUT_STREAM (fg_handle_stream_new (GetStdHandle (STD_INPUT_HANDLE), NULL));
}

gboolean
fg_standard_input_can_be_handed_over (void)
{
  return FALSE;
}

GInputStream *
fg_standard_input_open_for_launch (GApplicationCommandLine *command_line)
{
  return g_application_command_line_get_is_remote (command_line) ? NULL : fg_standard_input_open ();
}

GFile *
fg_standard_input_dup_file (GInputStream *stream)
{
  HANDLE handle = GetStdHandle (STD_INPUT_HANDLE);
  g_autofree wchar_t *wide = g_new0 (wchar_t, UNICODE_STRING_MAX_CHARS);

  if (GetFileType (handle) != FILE_TYPE_DISK
      || GetFinalPathNameByHandleW (handle, wide, UNICODE_STRING_MAX_CHARS, 0) == 0)
    return NULL;

  g_autofree char *path = g_utf16_to_utf8 (wide, -1, NULL, NULL, NULL);
  return path != NULL ? g_file_new_for_path (path) : NULL;
}
