#include "fg-opening-queue.h"

#define MOST_AT_ONCE 3

typedef struct
{
  GFile *file;
  FgViewSpec *spec; /* (nullable) */
} Opening;

/* It belongs to the window, for as long as files are being opened. */
typedef struct
{
  GQueue waiting; /* Opening */
  guint n_opened;
  guint source;
} Queue;

static void
free_opening (gpointer data)
{
  Opening *self = data;

  g_object_unref (self->file);
  g_clear_pointer (&self->spec, fg_view_spec_free);
  g_free (self);
}

static void
free_queue (gpointer data)
{
  Queue *self = data;

  g_source_remove (self->source);
  g_queue_clear_full (&self->waiting, free_opening);
  g_free (self);
}

static gboolean
open_next (gpointer window)
{
  Queue *self = g_object_get_data (window, "fg-opening-queue");

  if (g_queue_is_empty (&self->waiting) || fg_window_get_tab (window) == NULL)
    {
      g_object_set_data (window, "fg-opening-queue", NULL);
      return G_SOURCE_REMOVE;
    }

  Opening *next = g_queue_pop_head (&self->waiting);
  /* Only the last is turned to, so the others need no views yet. */
  FgSession *session = g_queue_is_empty (&self->waiting) ? fg_window_get_free_session (window)
                                                         : fg_window_add_background_session (window);
  fg_session_open_file (session, next->file, next->spec);
  free_opening (next);
  return G_SOURCE_CONTINUE;
}

/* @spec: (nullable) */
void
fg_window_open_file (FgWindow *window, GFile *file, const FgViewSpec *spec)
{
  g_return_if_fail (FG_IS_WINDOW (window) && G_IS_FILE (file));

  Queue *self = g_object_get_data (G_OBJECT (window), "fg-opening-queue");
  if (self == NULL)
    {
      self = g_new0 (Queue, 1);
      self->source = g_idle_add (open_next, window);
      g_object_set_data_full (G_OBJECT (window), "fg-opening-queue", self, free_queue);
    }
  if (self->n_opened++ < MOST_AT_ONCE)
    {
      fg_session_open_file (fg_window_get_free_session (window), file, spec);
      return;
    }

  Opening opening = { g_object_ref (file), spec != NULL ? fg_view_spec_copy (spec) : NULL };
  g_queue_push_tail (&self->waiting, g_memdup2 (&opening, sizeof opening));
}
