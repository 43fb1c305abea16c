/* How a document is zoomed and laid out. */
#include "fg-document-private.h"
#include "fg-format.h"
#include "fg-overlaid-runs.h"

#define LIVE_VIEW_NS (120 * FG_SECOND)

/* A trace may open with seconds in which nothing ran, so start on its frames. */
static FgRange
get_first_view (const FgScope *scope)
{
  const FgFrameSet *frames = scope->frames;

  if (frames->n_frames < 2)
    return (FgRange){ scope->profile->first_data_ns, scope->profile->duration_ns };
  return (FgRange){ frames->frames[0].start_ns, frames->frames[frames->n_frames - 1].end_ns };
}

/* Returns: how far @view can be panned. The frame bars also hold the compared runs, which may be longer. */
gint64
fg_document_get_view_end_ns (FgDocument *self, FgView view)
{
  return fg_find_overlaid_end_ns (view == FG_VIEW_CAPTURE ? &self->sides : NULL, self->scope);
}

static FgRange
clamp_view (FgDocument *self, FgView view, FgRange range)
{
  gint64 limit_ns = MAX (fg_document_get_view_end_ns (self, view), FG_SHORTEST_VIEW_NS);
  gint64 length_ns = (gint64) CLAMP ((double) range.end_ns - (double) range.start_ns, FG_SHORTEST_VIEW_NS,
                                     (double) limit_ns);
  gint64 start_ns = CLAMP (range.start_ns, 0, MAX (limit_ns - length_ns, 0));

  return (FgRange){ start_ns, start_ns + length_ns };
}

void
fg_document_reset_views (FgDocument *self)
{
  self->view.ranges[FG_VIEW_CAPTURE] = self->view.ranges[FG_VIEW_TIMELINE] =
      clamp_view (self, FG_VIEW_TIMELINE, get_first_view (self->scope));
}

/* Call it when the compared runs have changed. Frame bars that were not zoomed in take in all of them. */
void
fg_document_fit_view_to_runs (FgDocument *self)
{
  FgRange shown = self->view.ranges[FG_VIEW_CAPTURE];
  FgRange first = get_first_view (self->scope);
  gint64 end_ns = fg_document_get_view_end_ns (self, FG_VIEW_CAPTURE);

  if (self->view.keeps_to_newest)
    return;
  if (shown.start_ns <= first.start_ns && shown.end_ns >= first.end_ns)
    shown.end_ns = end_ns > self->scope->profile->duration_ns ? end_ns : MIN (shown.end_ns, end_ns);
  fg_document_set_view (self, FG_VIEW_CAPTURE, shown);
}

void
fg_document_show_newest (FgDocument *self)
{
  const FgProfile *profile = self->scope->profile;

  self->view.ranges[FG_VIEW_CAPTURE] = clamp_view (
      self, FG_VIEW_CAPTURE, (FgRange){ profile->duration_ns - LIVE_VIEW_NS, profile->duration_ns });
}

/* From now until the user selects, zooms or pans, the view follows the end of a growing profile. */
void
fg_document_keep_to_newest (FgDocument *self)
{
  self->awaits_first_view = FALSE;
  self->view.keeps_to_newest = self->scope->selection->kind == FG_SELECTION_ALL;
  fg_document_show_newest (self);
  fg_document_announce (self, FG_CHANGE_CAPTURE_VIEW);
}

gboolean
fg_document_keeps_to_newest (FgDocument *self)
{
  return self->view.keeps_to_newest;
}

/* Zooms the timeline to the selection and its neighbours, and pans the frame bars if it is off them. */
void
fg_document_reveal_selection (FgDocument *self)
{
  FgRange bounds = fg_selection_get_bounds (self->scope->selection, self->scope->profile);
  FgRange capture = self->view.ranges[FG_VIEW_CAPTURE];
  gint64 margin_ns = (bounds.end_ns - bounds.start_ns) / 8;
  gint64 half_ns = (capture.end_ns - capture.start_ns) / 2;

  if (self->scope->selection->kind == FG_SELECTION_ALL)
    {
      fg_document_set_view (self, FG_VIEW_TIMELINE, get_first_view (self->scope));
      return;
    }
  if (self->scope->selection->kind == FG_SELECTION_FRAMES
      && fg_selection_count_frames (self->scope->selection) == 1)
    margin_ns = MAX (3 * margin_ns, FG_US);
  fg_document_set_view (self, FG_VIEW_TIMELINE, fg_range_widen (bounds, margin_ns));
  if (!fg_range_touches (capture, bounds.start_ns, bounds.end_ns))
    fg_document_set_view (self, FG_VIEW_CAPTURE,
                          fg_range_widen ((FgRange){ bounds.start_ns, bounds.start_ns }, half_ns));
}

FgRange
fg_document_get_view (FgDocument *self, FgView view)
{
  return self->view.ranges[view];
}

/* @range is moved and cut to lie within the profile. */
void
fg_document_set_view (FgDocument *self, FgView view, FgRange range)
{
  range = clamp_view (self, view, range);
  if (range.start_ns == self->view.ranges[view].start_ns && range.end_ns == self->view.ranges[view].end_ns)
    return;
  self->view.ranges[view] = range;
  self->view.keeps_to_newest = self->view.keeps_to_newest && view != FG_VIEW_CAPTURE;
  fg_document_announce (self, view == FG_VIEW_CAPTURE ? FG_CHANGE_CAPTURE_VIEW : FG_CHANGE_TIMELINE_VIEW);
}

/* Returns: (transfer none) (array): each track's FgTrackState. */
const guint8 *
fg_document_get_track_states (FgDocument *self)
{
  return self->view.track_states;
}

void
fg_document_toggle_track_state (FgDocument *self, guint32 track, FgTrackState state)
{
  self->view.track_states[track] ^= (guint8) state;
  fg_document_announce (self, FG_CHANGE_TRACKS);
}

void
fg_document_set_all_track_states (FgDocument *self, FgTrackState state, gboolean is_set)
{
  for (guint32 i = 0; i < self->scope->profile->n_tracks; i++)
    self->view.track_states[i] =
        (guint8) (is_set ? self->view.track_states[i] | state : self->view.track_states[i] & ~state);
  fg_document_announce (self, FG_CHANGE_TRACKS);
}

/* Keeps in the timeline only the tracks that have @text in their own, their thread's or their process's name.
 */
void
fg_document_filter_threads (FgDocument *self, const char *text)
{
  const FgProfile *profile = self->scope->profile;
  g_autofree char *folded = g_utf8_casefold (text, -1);

  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      const FgThread *thread = &profile->threads[profile->tracks[i].thread];
      gboolean matches = folded[0] == '\0' || fg_text_contains (profile->tracks[i].name, folded)
                         || fg_text_contains (thread->name, folded)
                         || (thread->process != NULL && fg_text_contains (thread->process, folded));

      self->view.track_states[i] &= (guint8) ~FG_TRACK_FILTERED_OUT;
      if (!matches)
        self->view.track_states[i] |= FG_TRACK_FILTERED_OUT;
    }
  fg_document_announce (self, FG_CHANGE_TRACKS);
}

/* Returns: (transfer none): the names of the series that the user has switched from how they start. */
GHashTable *
fg_document_get_toggled_series (FgDocument *self)
{
  return self->view.toggled_series;
}

void
fg_document_toggle_series (FgDocument *self, const char *name)
{
  if (!g_hash_table_remove (self->view.toggled_series, name))
    g_hash_table_add (self->view.toggled_series, g_strdup (name));
  fg_document_announce (self, FG_CHANGE_SERIES);
}

gboolean
fg_document_get_chart_folded (FgDocument *self)
{
  return self->view.is_chart_folded;
}

void
fg_document_set_chart_folded (FgDocument *self, gboolean is_folded)
{
  self->view.is_chart_folded = is_folded;
  fg_document_announce (self, FG_CHANGE_SERIES);
}
