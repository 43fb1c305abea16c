#include "fg-main-loop-trace.h"

#include <glib/gi18n.h>

#include "fg-files.h"
#include "fg-paths.h"
#include "fg-self-trace.h"
#include "fg-standard-input.h"
#include "fg-terminal.h"

#define VARIABLE "FRAMEGLASS_TRACE"

static FgTraceSlice turn;
static FgTraceSlice frame;

/* Times the main thread from one poll to the next. That covers all its work, GTK's included. */
static gint
poll_between_turns (GPollFD *fds, guint n_fds, gint timeout_ms)
{
  fg_self_trace_end (&turn);
  if (timeout_ms != 0)
    fg_self_trace_flush ();

  gint count = g_poll (fds, n_fds, timeout_ms);
  turn = fg_self_trace_begin ("Main loop");
  return count;
}

static gboolean
is_among (const char *path, const char *const *inputs)
{
  g_autoptr (GFile) target = fg_file_new_for_argument (path);
  g_autofree char *id = fg_file_dup_id (target, NULL, NULL);

  for (gsize i = 0; id != NULL && inputs != NULL && inputs[i] != NULL; i++)
    {
      g_autofree char *resolved = fg_resolve_parents (inputs[i], NULL);
      g_autoptr (GFile) input = g_str_equal (inputs[i], "-") ? fg_standard_input_dup_file (NULL)
                                                             : fg_file_new_for_path_or_uri (resolved, NULL);
      g_autofree char *other = input != NULL ? fg_file_dup_id (input, NULL, NULL) : NULL;

      if (g_strcmp0 (id, other) == 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
complain (const char *cause)
{
  g_autofree char *path = g_filename_display_name (g_getenv (VARIABLE));
  g_autofree char *text = g_strconcat (VARIABLE "=", path, ": ", cause, NULL);

  fg_terminal_say (NULL, text);
  return FALSE;
}

/* @inputs: (nullable): the files to be opened. Returns: FALSE, having said why, if a trace is asked for
 * and cannot be written. */
gboolean
fg_main_loop_trace_start (const char *const *inputs)
{
  const char *path = g_getenv (VARIABLE);
  g_autoptr (GError) error = NULL;

  if (path == NULL || path[0] == '\0')
    return TRUE;
  if (is_among (path, inputs))
    return complain (_ ("This is a file to be opened, so no trace can be written to it"));
  if (!fg_self_trace_start (path, &error))
    return complain (error->message);
  g_main_context_set_poll_func (NULL, poll_between_turns);
  turn = fg_self_trace_begin ("Start");
  return TRUE;
}

static void
begin_frame (void)
{
  frame = fg_self_trace_begin (FG_SELF_TRACE_FRAME);
}

static void
end_frame (void)
{
  fg_self_trace_end (&frame);
}

static void
watch_clock (GtkWidget *window)
{
  g_signal_connect (gtk_widget_get_frame_clock (window), "before-paint", G_CALLBACK (begin_frame), NULL);
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (end_frame), NULL);
}

/* Marks the frames of a window that has yet to be shown. */
void
fg_main_loop_trace_watch (GtkWidget *window)
{
  if (fg_self_trace_is_on ())
    g_signal_connect_after (window, "realize", G_CALLBACK (watch_clock), NULL);
}

/* Returns: FALSE, having said why, if the trace could not all be written. */
gboolean
fg_main_loop_trace_stop (void)
{
  g_autoptr (GError) error = NULL;

  fg_self_trace_end (&turn);
  return fg_self_trace_stop (&error) || complain (error->message);
}
