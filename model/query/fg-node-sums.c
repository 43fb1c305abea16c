#include "fg-node-sums.h"

#include <string.h>

#include "fg-interrupt.h"

typedef struct
{
  FgProfile *profile;
  FgNodeSums *sums;
  const FgRange *ranges; /* in time order, with no overlap */
  gsize n_ranges;
  gboolean subtracts;
} Scan;

static void
add_clipped (const Scan *self, const FgSpan *span, gint64 time_ns)
{
  self->sums->clipped_ns[span->node] += (guint64) (self->subtracts ? -time_ns : time_ns);
  self->sums->marks[span->node] = FG_NODE_SCANNED;
}

/* @spans: those of one row that touch @range */
static void
scan_spans (const Scan *self, const FgTrack *track, FgSpanRange spans, FgRange range)
{
  if (spans.begin < spans.end && spans.begin->start_ns < range.start_ns)
    {
      add_clipped (self, spans.begin,
                   fg_range_overlap_ns (range, spans.begin->start_ns, fg_span_end_ns (spans.begin)));
      spans.begin++;
    }
  if (spans.begin >= spans.end)
    return;
  if (self->subtracts)
    fg_span_sums_subtract (self->profile, track, spans, self->sums->spans);
  else
    fg_span_sums_add (self->profile, track, spans, self->sums->spans, self->sums->marks);
  if (fg_span_end_ns (spans.end - 1) > range.end_ns)
    add_clipped (self, spans.end - 1, range.end_ns - fg_span_end_ns (spans.end - 1));
}

/* Returns: the first range from @low on that ends after @time_ns. It is most often the very first. */
static gsize
seek_range (const Scan *self, gsize low, gint64 time_ns)
{
  for (gsize high = self->n_ranges, middle = low; low < high; middle = low + (high - low) / 2)
    if (self->ranges[middle].end_ns <= time_ns)
      low = middle + 1;
    else
      high = middle;
  return low;
}

/* Spans and ranges each skip ahead to the other, so a short row costs little however many ranges there are.
 */
static void
scan_row (const Scan *self, const FgTrack *track, guint32 row)
{
  FgSpanRange rest = { track->spans + track->row_starts[row], track->spans + track->row_starts[row + 1] };

  for (gsize i = 0;
       rest.begin < rest.end && (i = seek_range (self, i, rest.begin->start_ns)) < self->n_ranges; i++)
    {
      FgRange range = self->ranges[i];
      FgSpanRange spans = { fg_span_range_seek (rest, range.start_ns), rest.end };

      spans.end = fg_span_range_seek (spans, range.end_ns);
      if (spans.begin > rest.begin && fg_span_end_ns (spans.begin - 1) > range.start_ns)
        spans.begin--;
      scan_spans (self, track, spans, range);
      rest.begin = spans.end > spans.begin && fg_span_end_ns (spans.end - 1) > range.end_ns ? spans.end - 1
                                                                                            : spans.end;
    }
}

static void
scan_tracks (const Scan *self, const guint8 *tracks)
{
  for (guint32 i = 0; i < self->profile->n_tracks; i++)
    for (guint32 row = 0; tracks[i] && row < self->profile->tracks[i].n_rows; row++)
      {
        const FgTrack *track = &self->profile->tracks[i];

        if (track->row_starts[row + 1] - track->row_starts[row] > FG_STEPS_BETWEEN_POLLS
            && fg_is_interrupted ())
          return;
        scan_row (self, track, row);
      }
}

static gboolean
has_small_gaps (const FgSelection *selection, const FgProfile *profile)
{
  FgRange bounds = fg_selection_get_bounds (selection, profile);

  return selection->n_parts > 1
         && fg_selection_get_length_ns (selection, profile) > (bounds.end_ns - bounds.start_ns) / 4 * 3;
}

/* @tracks: (array): for each of the profile's tracks, whether to count it. Returns: (transfer full) */
FgNodeSums
fg_node_sums_measure (FgProfile *profile, const FgSelection *selection, const guint8 *tracks, FgDetail detail)
{
  FgNodeSums self = { detail, g_new0 (FgSpanSums, profile->n_nodes + 1),
                      g_new0 (guint64, profile->n_nodes + 1), g_new0 (guint8, profile->n_nodes + 1) };
  const FgSelectionPart *parts = selection->parts;
  gsize n_parts = selection->n_parts;
  g_autofree FgRange *ranges = g_new (FgRange, n_parts);
  /* With prepared sums, one long range less its gaps is faster than many short ranges. The shortest and
   * longest call cannot be found that way. */
  gboolean subtracts_gaps = detail == FG_TIMES_ONLY && has_small_gaps (selection, profile);
  Scan scan = { profile, &self, ranges, 0, subtracts_gaps };

  if (subtracts_gaps)
    scan_tracks (
        &(Scan){ profile, &self, &(FgRange){ parts[0].range.start_ns, parts[n_parts - 1].range.end_ns }, 1 },
        tracks);
  for (gsize i = subtracts_gaps ? 1 : 0; i < n_parts; i++)
    {
      FgRange range =
          subtracts_gaps ? (FgRange){ parts[i - 1].range.end_ns, parts[i].range.start_ns } : parts[i].range;

      if (range.start_ns < range.end_ns)
        ranges[scan.n_ranges++] = range;
    }
  scan_tracks (&scan, tracks);
  return self;
}

void
fg_node_sums_clear (FgNodeSums *self)
{
  g_clear_pointer (&self->spans, g_free);
  g_clear_pointer (&self->clipped_ns, g_free);
  g_clear_pointer (&self->marks, g_free);
}

/* Returns: what the spans of @node say. Its self time and its total are both its spans' time, so the caller
 * must correct one of them by its callees. */
FgFigures
fg_node_sums_get_figures (const FgNodeSums *self, guint32 node, FgLayer layer)
{
  const FgSpanSums *sums = &self->spans[node];
  FgFigures figures = FG_FIGURES_INIT;

  figures.self_ns = figures.total_ns = (double) fg_node_sums_get_time_ns (self, node);
  if (self->detail == FG_TIMES_ONLY)
    return figures;
  if (layer == FG_LAYER_SAMPLES)
    {
      figures.self_samples = (double) sums->count;
      return figures;
    }
  figures.calls = (double) sums->count;
  figures.length_ns = (double) sums->length_ns;
  if (sums->count > 0)
    {
      figures.min_ns = (double) (G_MAXINT64 - sums->shortest_inverted);
      figures.max_ns = (double) sums->longest_ns;
    }
  return figures;
}

/* Returns: the last marked node before @end, or FG_NONE. */
static inline guint32
find_mark_before (const guint8 *marks, guint32 end)
{
  static const guint8 untouched[16] = { FG_NODE_UNTOUCHED };

  while (end > 0 && marks[end - 1] == FG_NODE_UNTOUCHED)
    if (end >= sizeof untouched && memcmp (marks + end - sizeof untouched, untouched, sizeof untouched) == 0)
      end -= (guint32) sizeof untouched;
    else
      end--;
  return end - 1;
}

/* Returns: (transfer full) (element-type guint32): the nodes that are wanted or had time or a call, and their
 * callers but for the roots. Callees come first. */
FgVector
fg_node_sums_list (FgNodeSums *self, const FgProfile *profile)
{
  FgVector list = FG_VECTOR_INIT (guint32);

  for (guint32 i = profile->n_nodes; (i = find_mark_before (self->marks, i)) != FG_NONE;)
    {
      guint32 parent = profile->nodes[i].parent;

      if (parent != FG_NONE
          && (self->marks[i] == FG_NODE_WANTED || self->spans[i].count > 0
              || fg_node_sums_get_time_ns (self, i) > 0))
        {
          self->marks[parent] = FG_NODE_WANTED;
          FG_VECTOR_PUSH (&list, guint32) = i;
        }
    }
  return list;
}

/* Returns: the figures that the counted @tracks can have. */
FgFigureSets
fg_find_figure_sets (const FgProfile *profile, const guint8 *tracks, FgDetail detail)
{
  FgFigureSets sets = FG_FIGURES_TIMES;

  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (tracks[i] && profile->tracks[i].kind != FG_TRACK_TIMED)
      return FG_FIGURES_ALL;
    else if (tracks[i] && detail == FG_EVERY_FIGURE)
      sets |= profile->tracks[i].layer == FG_LAYER_SAMPLES ? FG_FIGURES_SAMPLES : FG_FIGURES_CALLS;
  return sets;
}
