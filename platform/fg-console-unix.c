#include "fg-console.h"

/* The standard streams are ready as they are. */
void
fg_console_start (void)
{
}

gboolean
fg_console_write (FILE *stream, const char *text, gsize size)
{
  return fwrite (text, 1, size, stream) == size && fflush (stream) == 0;
}
