#include "fg-standard-input.h"

#include <gio/gunixinputstream.h>

GInputStream *
fg_standard_input_open (void)
{
  return g_unix_input_stream_new (0, FALSE);
}

gboolean
fg_standard_input_can_be_handed_over (void)
{
  return TRUE;
}

GInputStream *
fg_standard_input_open_for_launch (GApplicationCommandLine *command_line)
{
  return g_application_command_line_get_stdin (command_line);
}

GFile *
fg_standard_input_dup_file (GInputStream *stream)
{
  int descriptor =
      G_IS_UNIX_INPUT_STREAM (stream) ? g_unix_input_stream_get_fd (G_UNIX_INPUT_STREAM (stream)) : 0;
  g_autofree char *path = g_strdup_printf ("/dev/fd/%d", descriptor);

  return g_file_new_for_path (path);
}
