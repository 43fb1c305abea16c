#include "fg-timeline-links.h"

/* Flows are in order of arrival, so those that leave a slice are sought among this many after its start. */
#define MAX_FLOWS_SEARCHED 1000000

/* Returns: (transfer none) (nullable): the hitch, if the selection is exactly one. */
const FgHitch *
fg_timeline_find_hitch (const FgPaintState *state)
{
  const FgSelection *selection = state->scope->selection;

  /* While a profile grows, the overview may be of an earlier snapshot, whose tracks may differ. */
  if (state->overview == NULL || state->overview->scope->profile != state->scope->profile
      || selection->kind != FG_SELECTION_FRAMES || fg_selection_count_frames (selection) != 1)
    return NULL;

  const GArray *hitches = state->overview->hitches;
  guint low = 0;
  guint high = hitches->len;
  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      const FgHitch *hitch = &g_array_index (hitches, FgHitch, middle);

      if (hitch->frame == selection->parts[0].first_frame)
        return hitch;
      if (hitch->frame < selection->parts[0].first_frame)
        low = middle + 1;
      else
        high = middle;
    }
  return NULL;
}

/* Returns: the box of @call, with the call's own range; FG_HIT_NOTHING if the timeline has none for it. */
FgTimelineHit
fg_timeline_find_call (const FgProfile *profile, const FgCall *call)
{
  gint64 middle_ns = call->range.start_ns + (call->range.end_ns - call->range.start_ns) / 2;
  FgTimelineHit nothing = { .kind = FG_HIT_NOTHING };

  if (call->track == FG_NONE || call->node == FG_NONE || profile->nodes[call->node].depth == 0
      || call->range.end_ns <= call->range.start_ns)
    return nothing;
  /* A slice in an extra lane is further down than its depth. */
  for (guint32 row = profile->nodes[call->node].depth - 1; row < profile->tracks[call->track].height; row++)
    {
      FgTimelineHit hit =
          fg_timeline_find_span (profile, call->track, row, (FgRange){ middle_ns, call->range.end_ns });

      if (hit.kind == FG_HIT_SPAN && hit.node == call->node)
        {
          hit.range = call->range;
          return hit;
        }
    }
  return nothing;
}

static FgTimelineHit
find_flow_end (const FgProfile *profile, guint32 thread, gint64 time_ns)
{
  const FgTrack *track = fg_profile_find_track (profile, thread, FG_LAYER_SLICES);
  FgRange instant = { time_ns, time_ns + 1 };

  if (track == NULL)
    return (FgTimelineHit){ .kind = FG_HIT_NOTHING };

  guint32 index = (guint32) (track - profile->tracks);
  for (guint32 row = track->height; row-- > 0;)
    {
      FgTimelineHit hit = fg_timeline_find_span (profile, index, row, instant);

      if (hit.kind == FG_HIT_SPAN)
        return hit;
    }
  return (FgTimelineHit){ .kind = FG_HIT_HEADING, .track = index, .range = instant };
}

static void
add_arrows (FgArrows *self, const FgProfile *profile, const FgTimelineHit *slice, gboolean is_incoming)
{
  guint32 thread = profile->tracks[slice->track].thread;
  FgRange range = { slice->range.start_ns, MAX (slice->range.end_ns, slice->range.start_ns + 1) };
  FgRange arrivals = { range.start_ns, is_incoming ? range.end_ns : G_MAXINT64 };
  guint limit = self->len + FG_MAX_ARROWS_EACH_WAY;
  gsize first = 0;
  gsize count = fg_profile_find_flows (profile, arrivals, &first);

  for (gsize i = first; i < first + MIN (count, MAX_FLOWS_SEARCHED) && self->len < limit; i++)
    {
      const FgFlow *flow = &profile->flows[i];
      gboolean leaves = flow->from_thread == thread && fg_range_touches (range, flow->from_ns, flow->from_ns);
      gboolean arrives = flow->to_thread == thread && flow->to_ns < range.end_ns;

      if (leaves == arrives || arrives != is_incoming)
        continue;

      FgArrow arrow = { *flow, find_flow_end (profile, flow->from_thread, flow->from_ns),
                        find_flow_end (profile, flow->to_thread, flow->to_ns), is_incoming };
      if (arrow.from.kind != FG_HIT_NOTHING && arrow.to.kind != FG_HIT_NOTHING)
        self->items[self->len++] = arrow;
    }
}

/* Returns: the flows that have one end in @slice, or in a slice inside it. Any other hit has none. */
FgArrows
fg_timeline_find_arrows (const FgProfile *profile, const FgTimelineHit *slice)
{
  FgArrows self = { 0 };

  if (slice->kind == FG_HIT_SPAN && profile->tracks[slice->track].layer == FG_LAYER_SLICES)
    {
      add_arrows (&self, profile, slice, TRUE);
      add_arrows (&self, profile, slice, FALSE);
    }
  return self;
}
