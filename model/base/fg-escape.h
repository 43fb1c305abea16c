/* Escapes control characters, so that text from a profile is safe to show. */
#pragma once

#include <glib.h>

gboolean fg_is_control_char (gunichar character);
void fg_append_escaped (GString *out, const char *text);
char *fg_escape_controls (const char *text);
