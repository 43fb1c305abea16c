/* Where things are on the timeline, for painting and for pointing at. */
#include "fg-paint-shared.h"
#include "fg-paint-states.h"
#include "fg-paint-timeline.h"
#include "fg-timeline-order.h"

#define TRACK_GAP 6
/* A run of samples is measured this far each way, so that a hover costs little on any profile. */
#define MAX_RUN_STEPS 200000

static void
place_track (FgTimelineLayout *self, const FgPaintState *state, const FgTrackEntry *entry)
{
  gboolean is_collapsed =
      state->track_states != NULL && (state->track_states[entry->track] & FG_TRACK_COLLAPSED) != 0;

  if (entry->title != NULL)
    self->height += self->row_height;

  FgTrackPlace place = { entry->track, self->height, self->row_height + FG_HEADING_PADDING + 1,
                         state->scroll_y, entry->title };
  if (entry->states != NULL)
    place.band_height = FG_STATE_BAND_HEIGHT + 1;
  place.height += place.band_height;
  if (!is_collapsed && entry->n_rows > 0)
    place.height += entry->n_rows * self->row_height + TRACK_GAP;
  g_array_append_val (self->places, place);
  self->height += place.height;
}

FgTimelineLayout
fg_timeline_layout_make (const FgPaintState *state, double row_height)
{
  const FgScope *scope = state->scope;
  g_autoptr (GArray) entries = fg_timeline_order_tracks (state);
  FgTimelineLayout self = {
    row_height, -1, -1, 0, 0, row_height + 2, g_array_new (FALSE, FALSE, sizeof (FgTrackPlace))
  };

  if (scope->frames->n_frames > 0)
    {
      self.frames_y = self.height;
      self.height += row_height;
    }
  if (fg_get_shown_markers (scope->profile)->len > 0)
    {
      self.markers_y = self.height;
      self.height += row_height;
    }
  self.tracks_y = self.pinned_y = self.height += 1;
  for (guint i = 0; i < entries->len; i++)
    {
      const FgTrackEntry *entry = &g_array_index (entries, FgTrackEntry, i);

      place_track (&self, state, entry);
      /* A pinned track stays fixed only if it fits. A taller one still comes first, but scrolls. */
      if (entry->rank == FG_RANK_PINNED && self.height <= state->pinned_room)
        {
          g_array_index (self.places, FgTrackPlace, i).scroll_y = 0;
          self.tracks_y = self.height;
        }
    }
  return self;
}

void
fg_timeline_layout_clear (FgTimelineLayout *self)
{
  g_clear_pointer (&self->places, g_array_unref);
}

/* Returns: (transfer none) (nullable): NULL for a hidden track. */
const FgTrackPlace *
fg_timeline_layout_find_place (const FgTimelineLayout *self, guint32 track)
{
  for (guint i = 0; i < self->places->len; i++)
    if (g_array_index (self->places, FgTrackPlace, i).track == track)
      return &g_array_index (self->places, FgTrackPlace, i);
  return NULL;
}

/* A heading stays in view for as long as any of its track does. */
double
fg_timeline_layout_get_heading_y (const FgTimelineLayout *self, const FgTrackPlace *place)
{
  double lowest = place->y + place->height - place->band_height - self->row_height - FG_HEADING_PADDING - 1;

  return place->scroll_y > 0 ? CLAMP (self->tracks_y + place->scroll_y, place->y, lowest) : place->y;
}

double
fg_timeline_layout_get_row_y (const FgTimelineLayout *self, const FgTrackPlace *place, guint32 row)
{
  return place->y + place->band_height + FG_HEADING_PADDING + 2 + ((double) row + 1) * self->row_height;
}

static guint32
get_ancestor (const FgProfile *profile, guint32 node, guint32 depth)
{
  while (profile->nodes[node].depth > depth)
    node = profile->nodes[node].parent;
  return profile->nodes[node].depth == depth ? node : FG_NONE;
}

static FgRange
measure_sample_run (const FgProfile *profile, const FgTrack *track, const FgSpan *sample, guint32 node)
{
  guint32 depth = profile->nodes[node].depth;
  const FgSpan *first = sample;
  const FgSpan *last = sample;

  while (first > track->spans && sample - first < MAX_RUN_STEPS
         && fg_span_end_ns (first - 1) == first->start_ns
         && get_ancestor (profile, first[-1].node, depth) == node)
    first--;
  while (last + 1 < track->spans + track->n_spans && last - sample < MAX_RUN_STEPS
         && fg_span_end_ns (last) == last[1].start_ns && get_ancestor (profile, last[1].node, depth) == node)
    last++;
  return (FgRange){ first->start_ns, fg_span_end_ns (last) };
}

/* Returns: the first box of a flame chart's @row that touches @near, or else FG_HIT_NOTHING. */
FgTimelineHit
fg_timeline_find_span (const FgProfile *profile, guint32 track_index, guint32 row, FgRange near)
{
  const FgTrack *track = &profile->tracks[track_index];
  gboolean has_samples = track->layer == FG_LAYER_SAMPLES;
  FgTimelineHit hit = { .kind = FG_HIT_NOTHING, .track = track_index, .row = row };

  if (row >= track->height)
    return hit;

  FgSpanRange spans = fg_track_get_row (track, has_samples ? 0 : row, near);
  for (hit.span = spans.begin; hit.span < spans.end; hit.span++)
    {
      hit.node = has_samples ? get_ancestor (profile, hit.span->node, row + 1) : hit.span->node;
      if (hit.node == FG_NONE)
        continue;
      hit.kind = FG_HIT_SPAN;
      hit.range = has_samples ? measure_sample_run (profile, track, hit.span, hit.node)
                              : (FgRange){ hit.span->start_ns, fg_span_end_ns (hit.span) };
      break;
    }
  return hit;
}

FgTimelineHit
fg_timeline_hit_test (const FgTimelineLayout *layout, const FgPaintState *state, const FgAxis *axis, double x,
                      double y)
{
  if (y < layout->pinned_y)
    return (FgTimelineHit){ .kind = layout->markers_y >= 0 && y >= layout->markers_y ? FG_HIT_MARKERS
                                                                                     : FG_HIT_RULER };
  y += y < layout->tracks_y ? 0 : state->scroll_y;
  for (guint i = 0; i < layout->places->len; i++)
    {
      const FgTrackPlace *place = &g_array_index (layout->places, FgTrackPlace, i);
      double rows_y = fg_timeline_layout_get_row_y (layout, place, 0);
      double band_y =
          fg_timeline_layout_get_heading_y (layout, place) + layout->row_height + FG_HEADING_PADDING;
      gboolean is_on_box = x >= FG_CHECK_BOX_X - 3 && x < FG_CHECK_BOX_X + FG_CHECK_BOX_SIZE + 3
                           && state->scope->profile->tracks[place->track].layer != FG_LAYER_STATES;

      if (y >= place->y + place->height)
        continue;
      if (y < place->y)
        break;

      FgRange pixel = { fg_axis_to_time (axis, floor (x)), fg_axis_to_time (axis, floor (x) + 1) + 1 };
      if (y >= band_y && y < band_y + place->band_height)
        return (FgTimelineHit){ .kind = FG_HIT_STATES, .track = place->track, .range = pixel };
      if (y < rows_y || y < band_y)
        return (FgTimelineHit){ .kind = is_on_box ? FG_HIT_CHECK_BOX : FG_HIT_HEADING,
                                .track = place->track };
      if (x < axis->left)
        return (FgTimelineHit){ .kind = FG_HIT_NOTHING, .track = place->track };
      return fg_timeline_find_span (state->scope->profile, place->track,
                                    (guint32) ((y - rows_y) / layout->row_height), pixel);
    }
  return (FgTimelineHit){ .kind = FG_HIT_NOTHING, .track = FG_NONE };
}

/* Returns: the box before or after @from in its row, for a @step of -1 or 1; or else FG_HIT_NOTHING. */
FgTimelineHit
fg_timeline_find_neighbour (const FgProfile *profile, const FgTimelineHit *from, int step)
{
  const FgTrack *track = &profile->tracks[from->track];
  guint32 row = track->layer == FG_LAYER_SAMPLES ? 0 : from->row;

  for (gsize i = (gsize) (from->span - track->spans + step);
       i >= track->row_starts[row] && i < track->row_starts[row + 1]; i += (gsize) step)
    {
      gint64 start_ns = track->spans[i].start_ns;
      gboolean is_past = step > 0 ? start_ns >= MAX (from->range.end_ns, from->range.start_ns + 1)
                                  : start_ns < from->range.start_ns;

      if (is_past
          && (track->layer != FG_LAYER_SAMPLES || profile->nodes[track->spans[i].node].depth > from->row))
        return fg_timeline_find_span (profile, from->track, from->row, (FgRange){ start_ns, start_ns + 1 });
    }
  return (FgTimelineHit){ .kind = FG_HIT_NOTHING };
}
