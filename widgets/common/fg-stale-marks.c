#include "fg-stale-marks.h"

#define DIMMING_DELAY_MS 150
#define PROGRESS_DELAY_MS 200
#define STALE_OPACITY 0.35

typedef struct
{
  GtkWidget *widget;
  void (*show) (GtkWidget *widget, gboolean is_on);
  guint delay_ms;
  FgStalePart part;
  gboolean is_on;
  guint source; /* until the mark shows */
} Mark;

static void
free_mark (gpointer data)
{
  g_clear_handle_id (&((Mark *) data)->source, g_source_remove);
  g_free (data);
}

static void
dim (GtkWidget *widget, gboolean is_on)
{
  gtk_widget_set_opacity (widget, is_on ? STALE_OPACITY : 1);
}

/* Returns: (transfer none): the widget's mark, which dims it unless that is changed. */
static Mark *
get_mark (GtkWidget *widget)
{
  Mark *self = g_object_get_data (G_OBJECT (widget), "fg-stale-mark");

  if (self != NULL)
    return self;
  self = g_memdup2 (&(Mark){ .widget = widget, .show = dim, .delay_ms = DIMMING_DELAY_MS }, sizeof *self);
  g_object_set_data_full (G_OBJECT (widget), "fg-stale-mark", self, free_mark);
  return self;
}

static void
on_delay_over (gpointer data)
{
  Mark *self = data;

  self->source = 0;
  self->show (self->widget, TRUE);
}

static void
start_delay (Mark *self)
{
  g_clear_handle_id (&self->source, g_source_remove);
  self->source = g_timeout_add_once (self->delay_ms, on_delay_over, self);
}

static void
switch_mark (Mark *self, gboolean is_on)
{
  if (self->is_on == is_on)
    return;
  self->is_on = is_on;
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->widget), GTK_ACCESSIBLE_STATE_BUSY, is_on, -1);
  if (is_on)
    {
      start_delay (self);
      return;
    }
  g_clear_handle_id (&self->source, g_source_remove);
  self->show (self->widget, FALSE);
}

/* Figures that keep up with a drag are always a step behind it, and are left unmarked. */
static void
follow (Mark *self, gboolean is_on, guint changes)
{
  switch_mark (self, is_on);
  if (self->source != 0 && (changes & FG_CHANGE_RESULTS) != 0)
    start_delay (self);
}

/* For a widget that has its own worker. */
void
fg_set_stale (GtkWidget *widget, gboolean is_stale)
{
  switch_mark (get_mark (widget), is_stale);
}

static void
follow_staleness (GtkWidget *widget, guint changes, FgDocument *document)
{
  Mark *self = get_mark (widget);

  follow (self, fg_document_is_stale (document, self->part), changes);
}

void
fg_dim_while_stale (GtkWidget *widget, FgDocument *document, FgStalePart part)
{
  get_mark (widget)->part = part;
  g_signal_connect_object (document, "changed", G_CALLBACK (follow_staleness), widget, G_CONNECT_SWAPPED);
  follow_staleness (widget, 0, document);
}

static void
follow_work (GtkWidget *widget, guint changes, FgDocument *document)
{
  follow (get_mark (widget), fg_document_is_working (document), changes);
}

/* @widget must be hidden. */
void
fg_show_while_working (GtkWidget *widget, FgDocument *document)
{
  get_mark (widget)->show = gtk_widget_set_visible;
  get_mark (widget)->delay_ms = PROGRESS_DELAY_MS;
  g_signal_connect_object (document, "changed", G_CALLBACK (follow_work), widget, G_CONNECT_SWAPPED);
  follow_work (widget, 0, document);
}
