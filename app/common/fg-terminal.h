/* Standard output and standard error, for both programs. */
#pragma once

#include <glib.h>

void fg_terminal_start (const char *program);
void fg_terminal_say (const char *label, const char *text);
gboolean fg_terminal_write (GBytes *bytes, GError **error);
