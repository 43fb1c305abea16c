#include "fg-self-trace.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "fg-process.h"

/* The array is left open until the end, which readers allow, so the trace of a killed program opens too. */
#define HEADER "[{\"name\":\"process_name\",\"ph\":\"M\",\"pid\":1,\"args\":{\"name\":\"Frameglass\"}}"

static GMutex mutex;
static FILE *out;
static gint is_on;
static guint n_threads;
static GPrivate thread_number;

static gboolean
holds_something_else (const char *path)
{
  char start[sizeof HEADER] = "";
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rb") : NULL;

  if (file == NULL)
    return FALSE;

  gsize count = fread (start, 1, sizeof start - 1, file);
  fclose (file);
  return count > 0 && strcmp (start, HEADER) != 0;
}

static gboolean
fail (GError **error)
{
  g_set_error_literal (error, G_FILE_ERROR, (gint) g_file_error_from_errno (errno), g_strerror (errno));
  return FALSE;
}

static guint
get_thread_number (void)
{
  guint number = GPOINTER_TO_UINT (g_private_get (&thread_number));

  if (number > 0)
    return number;
  number = ++n_threads;
  g_private_set (&thread_number, GUINT_TO_POINTER (number));
  fprintf (out, ",\n{\"name\":\"thread_name\",\"ph\":\"M\",\"pid\":1,\"tid\":%u,\"args\":{\"name\":", number);
  if (number == 1)
    fputs ("\"Main\"}}", out);
  else
    fprintf (out, "\"Worker %u\"}}", number - 1);
  return number;
}

/* Call it once, on the main thread. It writes over no file but an earlier trace of its own. */
gboolean
fg_self_trace_start (const char *path, GError **error)
{
  if (holds_something_else (path))
    {
      g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                           _ ("This file holds something other than a trace of Frameglass"));
      return FALSE;
    }
  out = g_fopen (path, "wb");
  if (out == NULL)
    return fail (error);
  fputs (HEADER, out);
  get_thread_number ();
  g_atomic_int_set (&is_on, TRUE);
  return TRUE;
}

gboolean
fg_self_trace_is_on (void)
{
  return g_atomic_int_get (&is_on);
}

void
fg_self_trace_flush (void)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&mutex);

  if (out != NULL)
    fflush (out);
}

/* Slices that end after this are dropped. Returns: whether all was written. */
gboolean
fg_self_trace_stop (GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&mutex);

  if (out == NULL)
    return TRUE;
  g_atomic_int_set (&is_on, FALSE);
  fputs ("\n]\n", out);

  gboolean has_failed = ferror (out) != 0;
  return (fclose (g_steal_pointer (&out)) == 0 && !has_failed) || fail (error);
}

FgTraceSlice
fg_self_trace_begin (const char *name)
{
  if (!fg_self_trace_is_on ())
    return (FgTraceSlice){ 0 };
  return (FgTraceSlice){ name, g_get_monotonic_time (), fg_process_get_thread_time_us () };
}

/* Does nothing to a slice that has ended, or is all zeros. */
void
fg_self_trace_end (FgTraceSlice *self)
{
  if (self->name == NULL)
    return;

  gint64 thread_us = fg_process_get_thread_time_us () - self->thread_start_us;
  gint64 length_us = g_get_monotonic_time () - self->start_us;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&mutex);
  /* A slice of zero length is dropped, as it could not be told from the slice around it. */
  if (out != NULL && length_us > 0)
    fprintf (out,
             ",\n{\"name\":\"%s\",\"ph\":\"X\",\"ts\":%" G_GINT64_FORMAT ",\"dur\":%" G_GINT64_FORMAT
             ",\"tdur\":%" G_GINT64_FORMAT ",\"pid\":1,\"tid\":%u}",
             self->name, self->start_us, length_us, MIN (thread_us, length_us), get_thread_number ());
  self->name = NULL;
}
