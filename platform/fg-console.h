/* Text on standard output and standard error. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Call it before anything is printed. */
void fg_console_start (void);

/* Shows UTF-8 @text as such on a terminal, and passes it unchanged to a file or pipe. Sets errno on failure.
 */
gboolean fg_console_write (FILE *stream, const char *text, gsize size);
