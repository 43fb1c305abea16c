#include "fg-marker-strip.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-keywords.h"
#include "fg-label-text.h"
#include "fg-paint-shared.h"
#include "fg-tooltips.h"

struct _FgMarkerStrip
{
  FgTimePlot parent_instance;
  gint64 anchor_ns; /* the marker that waits for a second one, or FG_NO_TIME */
};

G_DEFINE_FINAL_TYPE (FgMarkerStrip, fg_marker_strip, FG_TYPE_TIME_PLOT)

static const FgScope *
get_scope (gpointer self)
{
  return fg_document_get_scope (fg_plot_get_document (self));
}

/* Returns: (transfer none) (nullable) */
static const FgSection *
find_section_at (FgMarkerStrip *self, double x, double y)
{
  const FgProfile *profile = get_scope (self)->profile;
  FgAxis axis = fg_time_plot_get_axis (FG_TIME_PLOT (self));
  gint64 time_ns = fg_axis_to_time (&axis, x);
  guint32 depth = (guint32) (y / fg_plot_get_row_height (FG_PLOT (self)));

  for (guint32 i = 0; x >= axis.left && i < profile->n_sections; i++)
    if (profile->sections[i].depth == depth
        && fg_range_touches (profile->sections[i].range, time_ns, time_ns))
      return &profile->sections[i];
  return NULL;
}

static void
fg_marker_strip_paint (FgPlot *plot, FgCanvas *canvas, const FgPaintState *state)
{
  const FgProfile *profile = state->scope->profile;
  FgAxis axis = fg_time_plot_get_axis (FG_TIME_PLOT (plot));

  if (profile->n_sections == 0)
    {
      fg_canvas_write (canvas, _ ("Markers"), (FgBox){ 0, 0, axis.left - 6, canvas->row_height },
                       FG_ALIGN_END, canvas->palette->dim_text);
      fg_paint_markers (canvas, state->scope->profile, &axis, 0);
      if (FG_MARKER_STRIP (plot)->anchor_ns != FG_NO_TIME)
        fg_canvas_write (canvas, _ ("Click a second marker to select the time between"),
                         (FgBox){ axis.left, canvas->row_height, axis.width, canvas->row_height },
                         FG_ALIGN_START, canvas->palette->accent);
    }
  fg_paint_sections (canvas, profile, &axis);
}

/* While a marker waits for a second one, an extra row says so. */
static void
set_anchor (FgMarkerStrip *self, gint64 anchor_ns)
{
  int n_rows = anchor_ns != FG_NO_TIME ? 2 : 1;

  if (anchor_ns != self->anchor_ns)
    fg_plot_repaint (FG_PLOT (self));
  self->anchor_ns = anchor_ns;
  if (get_scope (self)->profile->n_sections > 0)
    n_rows = FG_SECTION_LEVELS;
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, (int) fg_plot_get_row_height (FG_PLOT (self)) * n_rows);
}

static void
select_between (FgMarkerStrip *self, gint64 time_ns)
{
  FgDocument *document = fg_plot_get_document (FG_PLOT (self));
  gint64 anchor_ns = self->anchor_ns;

  set_anchor (self, anchor_ns == FG_NO_TIME ? time_ns : FG_NO_TIME);
  if (anchor_ns == FG_NO_TIME || anchor_ns == time_ns)
    return;
  fg_document_take_selection (
      document, fg_selection_new_time (get_scope (self)->frames,
                                       (FgRange){ MIN (anchor_ns, time_ns), MAX (anchor_ns, time_ns) }));
  fg_document_reveal_selection (document);
}

static gboolean
fg_marker_strip_click (FgTimePlot *plot, double x, double y, int n_presses)
{
  FgMarkerStrip *self = FG_MARKER_STRIP (plot);
  const FgScope *scope = get_scope (self);
  FgAxis axis = fg_time_plot_get_axis (plot);
  const FgSection *section = find_section_at (self, x, y);
  const FgMarker *marker = scope->profile->n_sections == 0 ? fg_find_marker (scope->profile, &axis, x) : NULL;

  if (n_presses > 1 || (section == NULL && marker == NULL))
    return FALSE;
  if (marker != NULL && marker->length_ns == 0)
    select_between (self, marker->start_ns);
  else
    fg_document_take_selection (
        fg_plot_get_document (FG_PLOT (self)),
        fg_selection_new_around (scope->frames,
                                 marker != NULL
                                     ? (FgRange){ marker->start_ns, marker->start_ns + marker->length_ns }
                                     : section->range));
  return TRUE;
}

static char *
fg_marker_strip_describe_point (FgPlot *plot, double x, double y)
{
  const FgProfile *profile = get_scope (plot)->profile;
  FgAxis axis = fg_time_plot_get_axis (FG_TIME_PLOT (plot));
  const FgSection *section = find_section_at (FG_MARKER_STRIP (plot), x, y);
  const FgMarker *marker = profile->n_sections == 0 ? fg_find_marker (profile, &axis, x) : NULL;

  if (section != NULL)
    return fg_dup_label_text (fg_translate_name (section->name));
  if (marker == NULL)
    return NULL;

  g_autofree char *description = fg_describe_marker (profile, marker);
  return g_strconcat (description, marker->length_ns == 0 ? "\n" : NULL,
                      _ ("Click two markers to select the time between"), NULL);
}

static void
fg_marker_strip_overlay (FgPlot *plot, GtkSnapshot *snapshot)
{
  gint64 anchor_ns = FG_MARKER_STRIP (plot)->anchor_ns;
  FgAxis axis = fg_time_plot_get_axis (FG_TIME_PLOT (plot));

  FG_PLOT_CLASS (fg_marker_strip_parent_class)->overlay (plot, snapshot);
  if (anchor_ns != FG_NO_TIME && fg_range_touches (axis.view, anchor_ns, anchor_ns))
    fg_snapshot_fill (
        snapshot, (FgBox){ floor (fg_axis_to_x (&axis, anchor_ns)) - 1, 0, 4, fg_plot_get_row_height (plot) },
        fg_plot_get_palette ()->accent, 1);
}

/* A profile with frames and a timeline shows its markers there. */
static void
fg_marker_strip_changed (FgPlot *plot, guint changes)
{
  const FgScope *scope = get_scope (plot);
  gboolean is_needed = scope->frames->n_frames == 0 || !fg_profile_has_timed_tracks (scope->profile);

  FG_PLOT_CLASS (fg_marker_strip_parent_class)->changed (plot, changes);
  if ((changes & FG_CHANGE_SELECTION) != 0)
    set_anchor (FG_MARKER_STRIP (plot), FG_NO_TIME);
  if ((changes & (FG_CHANGE_PROFILE | FG_CHANGE_FRAMES | FG_CHANGE_OVERVIEW)) == 0)
    return;
  gtk_widget_set_visible (
      GTK_WIDGET (plot),
      is_needed && (scope->profile->n_sections > 0 || fg_get_shown_markers (scope->profile)->len > 0));
  set_anchor (FG_MARKER_STRIP (plot), FG_MARKER_STRIP (plot)->anchor_ns);
}

static void
fg_marker_strip_class_init (FgMarkerStripClass *klass)
{
  FgPlotClass *plot_class = FG_PLOT_CLASS (klass);

  FG_TIME_PLOT_CLASS (klass)->view = FG_VIEW_CAPTURE;
  FG_TIME_PLOT_CLASS (klass)->click = fg_marker_strip_click;
  plot_class->repaint_on = FG_CHANGE_CAPTURE_VIEW;
  plot_class->paint = fg_marker_strip_paint;
  plot_class->overlay = fg_marker_strip_overlay;
  plot_class->changed = fg_marker_strip_changed;
  plot_class->describe_point = fg_marker_strip_describe_point;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
fg_marker_strip_init (FgMarkerStrip *self)
{
  self->anchor_ns = FG_NO_TIME;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Marker strip"),
                                  -1);
}
