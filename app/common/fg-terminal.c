#include "fg-terminal.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fg-console.h"
#include "fg-format.h"

static const char *program_name;
static const char *out_of_memory_text; /* translated early, as translating allocates */

/* This runs at exit, because GOption prints the help and exits by itself. */
static void
check_output (void)
{
  if (fflush (stdout) == 0 && !ferror (stdout))
    return;
  fg_terminal_say (NULL, _ ("Standard output could not be written"));
  _Exit (EXIT_FAILURE);
}

/* GLib aborts after a failed allocation. Exit with a clear message instead. */
static void
on_glib_error (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
  if (strstr (message, "failed to allocate") == NULL)
    {
      g_log_default_handler (domain, level, message, NULL);
      return;
    }
  (void) fprintf (stderr, "%s: %s\n", program_name, out_of_memory_text);
  _Exit (EXIT_FAILURE);
}

/* From now on, output that is lost, or memory that runs out, makes the exit status 1.
 * @program: (transfer none): static */
void
fg_terminal_start (const char *program)
{
  fg_console_start ();
  program_name = program;
  out_of_memory_text = _ ("There is not enough memory to go on");
  (void) atexit (check_output);
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION, on_glib_error,
                     NULL);
}

/* Writes one line, with control characters escaped, to standard error, as UTF-8 like the tables. @label:
 * (nullable) */
void
fg_terminal_say (const char *label, const char *text)
{
  g_autofree char *escaped = fg_escape_controls (text);
  g_autofree char *line = g_strdup_printf ("%s: %s%s%s\n", program_name, label != NULL ? label : "",
                                           label != NULL ? ": " : "", escaped);

  fg_console_write (stderr, line, strlen (line));
}

/* Writes to standard output. A failure is the caller's to report. */
gboolean
fg_terminal_write (GBytes *bytes, GError **error)
{
  gsize size = 0;
  gconstpointer data = g_bytes_get_data (bytes, &size);

  if (fg_console_write (stdout, data, size))
    return TRUE;

  const char *reason = g_strerror (errno);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s: %s", _ ("Standard output could not be written"),
               reason);
  clearerr (stdout);
  return FALSE;
}
