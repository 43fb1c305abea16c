#include "fg-aggregate.h"

#include "fg-span-sums.h"

/* By profile node. */
typedef struct
{
  FgSpanSums *span_sums; /* the spans that start in the selection, whole */
  guint64 *times_ns;     /* first the correction for spans clipped by the selection, then the node's time */
} Sums;

typedef struct
{
  FgProfile *profile;
  const FgSelection *selection;
  const guint8 *tracks;
  FgExtremes extremes;
  Sums sums;
  guint32 *track_of; /* by profile node: its track + 1, if that is aggregated */
  guint32 *drafted;  /* by profile node: its node in the draft + 1, or WANTED */
  FgCallTreeDraft draft;
  double capacity_ns;
  double samples;
  const FgTrack *track; /* whose entries are being visited */
} Aggregator;

#define WANTED FG_NONE

static void
scan_row (FgProfile *profile, const FgTrack *track, guint32 row, FgRange range, const Sums *sums)
{
  FgSpanRange spans = fg_track_get_row (track, row, range);

  if (spans.begin < spans.end && spans.begin->start_ns < range.start_ns)
    {
      sums->times_ns[spans.begin->node] +=
          (guint64) fg_range_overlap_ns (range, spans.begin->start_ns, fg_span_end_ns (spans.begin));
      spans.begin++;
    }
  if (spans.begin >= spans.end)
    return;
  fg_span_sums_add (profile, track, spans, sums->span_sums);
  if (fg_span_end_ns (spans.end - 1) > range.end_ns)
    sums->times_ns[spans.end[-1].node] -= (guint64) (fg_span_end_ns (spans.end - 1) - range.end_ns);
}

static void
scan_range (const Aggregator *self, FgRange range, const Sums *sums)
{
  for (guint32 i = 0; i < self->profile->n_tracks; i++)
    for (guint32 row = 0; self->tracks[i] && row < self->profile->tracks[i].n_rows; row++)
      scan_row (self->profile, &self->profile->tracks[i], row, range, sums);
}

static gboolean
has_small_gaps (const Aggregator *self)
{
  FgRange bounds = fg_selection_get_bounds (self->selection, self->profile);

  return self->selection->n_parts > 1
         && fg_selection_get_length_ns (self->selection, self->profile)
                > (bounds.end_ns - bounds.start_ns) / 4 * 3;
}

/* Scans the whole range and subtracts the gaps. With precomputed sums, one long range is faster than many
 * short ones. */
static void
scan_all_but_gaps (Aggregator *self)
{
  const FgSelectionPart *parts = self->selection->parts;
  gsize last = self->selection->n_parts - 1;
  g_autofree FgSpanSums *span_sums = g_new0 (FgSpanSums, self->profile->n_nodes + 1);
  g_autofree guint64 *times_ns = g_new0 (guint64, self->profile->n_nodes + 1);

  scan_range (self, (FgRange){ parts[0].range.start_ns, parts[last].range.end_ns }, &self->sums);
  for (gsize i = 0; i < last; i++)
    scan_range (self, (FgRange){ parts[i].range.end_ns, parts[i + 1].range.start_ns },
                &(Sums){ span_sums, times_ns });
  for (guint32 i = 0; i < self->profile->n_nodes; i++)
    {
      self->sums.span_sums[i].count -= span_sums[i].count;
      self->sums.span_sums[i].length_ns -= span_sums[i].length_ns;
      self->sums.times_ns[i] -= times_ns[i];
    }
}

static void
scan_timed (Aggregator *self)
{
  if (self->extremes == FG_WITHOUT_EXTREMES && has_small_gaps (self))
    scan_all_but_gaps (self);
  else
    for (gsize i = 0; i < self->selection->n_parts; i++)
      scan_range (self, self->selection->parts[i].range, &self->sums);
}

typedef void (*EntryFunc) (Aggregator *self, const FgBucket *bucket, const FgBucketEntry *entry);

/* A bucket that two parts of the selection touch counts once. */
static void
visit_entries (Aggregator *self, const FgTrack *track, EntryFunc visit)
{
  gsize next = 0;

  self->track = track;

  for (gsize i = 0; i < self->selection->n_parts; i++)
    {
      gsize first = 0;
      gsize count = fg_track_find_buckets (track, self->selection->parts[i].range, &first);

      for (next = MAX (next, first); next < first + count; next++)
        for (gsize k = 0; k < track->buckets[next].n_entries; k++)
          visit (self, &track->buckets[next], &track->entries[track->buckets[next].first_entry + k]);
    }
}

static void
want_entry (Aggregator *self, const FgBucket *bucket, const FgBucketEntry *entry)
{
  self->drafted[entry->node] = WANTED;
}

static void
add_entry (Aggregator *self, const FgBucket *bucket, const FgBucketEntry *entry)
{
  FgFigures figures = FG_FIGURES_INIT;

  figures.self_ns = entry->self_ns;
  figures.total_ns = figures.length_ns = entry->total_ns;
  figures.calls = entry->calls;
  figures.self_samples = entry->samples;
  if (entry->calls > 0 && !isnan (entry->mean_ns))
    figures.length_ns = entry->mean_ns * entry->calls;
  else
    figures.stated_mean_ns = entry->mean_ns;
  figures.min_ns = entry->min_ns;
  figures.max_ns = entry->max_ns;
  figures.main_ns = entry->main_ns;
  figures.worker_ns = entry->worker_ns;
  figures.load_sum = fg_ratio (entry->total_ns, bucket->budget_ns);
  figures.min_load = fg_ratio (entry->min_ns, bucket->budget_ns);
  figures.max_load = fg_ratio (entry->max_ns, bucket->budget_ns);
  if (entry == &self->track->entries[bucket->first_entry])
    self->capacity_ns += bucket->budget_ns * bucket->cycles;
  fg_figures_add (&fg_call_tree_draft_get (&self->draft, self->drafted[entry->node] - 1)->figures, &figures,
                  TRUE);
}

static void
set_timed_figures (const Aggregator *self, guint32 node, FgLayer layer, FgFigures *figures)
{
  const FgSpanSums *sums = &self->sums.span_sums[node];

  figures->self_ns = figures->total_ns = (double) self->sums.times_ns[node];
  if (layer == FG_LAYER_SAMPLES)
    {
      figures->self_samples = (double) sums->count;
      return;
    }
  figures->calls = (double) sums->count;
  figures->length_ns = (double) sums->length_ns;
  if (sums->count > 0 && self->extremes == FG_WITH_EXTREMES)
    {
      figures->min_ns = (double) (G_MAXINT64 - sums->shortest_inverted);
      figures->max_ns = (double) sums->longest_ns;
    }
}

/* Drafts every node that had time or a call, and its callers. */
static void
draft_nodes (Aggregator *self)
{
  const FgCallNode *nodes = self->profile->nodes;

  for (guint32 i = self->profile->n_nodes; i-- > 0;)
    {
      self->sums.times_ns[i] += self->sums.span_sums[i].length_ns;
      if (nodes[i].parent != FG_NONE
          && (self->drafted[i] == WANTED || self->sums.span_sums[i].count > 0 || self->sums.times_ns[i] > 0))
        self->drafted[i] = self->drafted[nodes[i].parent] = WANTED;
    }
  for (guint32 i = 0; i < self->profile->n_nodes; i++)
    {
      if (self->drafted[i] != WANTED)
        continue;
      if (nodes[i].parent == FG_NONE)
        {
          self->drafted[i] = 0;
          continue;
        }
      self->track_of[i] = self->track_of[nodes[i].parent];

      const FgTrack *track = &self->profile->tracks[self->track_of[i] - 1];
      guint32 node = fg_call_tree_draft_add (&self->draft, self->drafted[nodes[i].parent] - 1,
                                             nodes[i].symbol, self->track_of[i] - 1);
      self->drafted[i] = node + 1;
      if (track->kind == FG_TRACK_TIMED)
        set_timed_figures (self, i, track->layer, &fg_call_tree_draft_get (&self->draft, node)->figures);
    }
}

/* Slices record total time and samples record self time. This derives the missing one from the callees.
 * Returns: the sum of self times. */
static double
derive_from_callees (Aggregator *self)
{
  double busy_ns = NAN;

  for (guint32 i = (guint32) self->draft.nodes.len; i-- > 0;)
    {
      FgCallTreeNode *node = fg_call_tree_draft_get (&self->draft, i);
      const FgTrack *track = &self->profile->tracks[node->track];

      node->figures.total_samples = fg_add_known (node->figures.total_samples, node->figures.self_samples);
      busy_ns = fg_add_known (busy_ns, node->figures.self_ns);
      self->samples = fg_add_known (self->samples, node->figures.self_samples);
      if (node->parent == FG_NONE)
        continue;

      FgFigures *caller = &fg_call_tree_draft_get (&self->draft, node->parent)->figures;
      caller->total_samples = fg_add_known (caller->total_samples, node->figures.total_samples);
      if (track->kind == FG_TRACK_TIMED && track->layer == FG_LAYER_SAMPLES)
        caller->total_ns += node->figures.total_ns;
      else if (track->kind == FG_TRACK_TIMED)
        caller->self_ns -= node->figures.total_ns;
    }
  return busy_ns;
}

/**
 * fg_aggregate_full:
 * @tracks: (array): for each of the profile's tracks, whether to count it
 *
 * One scan of the selected spans, then a few passes over the call tree's nodes.
 *
 * Returns: (transfer full): a tree with its own top nodes for each track
 */
FgCallTree *
fg_aggregate_full (FgProfile *profile, const FgSelection *selection, const guint8 *tracks,
                   FgExtremes extremes)
{
  g_autofree FgSpanSums *span_sums = g_new0 (FgSpanSums, profile->n_nodes + 1);
  g_autofree guint64 *times_ns = g_new0 (guint64, profile->n_nodes + 1);
  g_autofree guint32 *track_of = g_new0 (guint32, profile->n_nodes + 1);
  g_autofree guint32 *drafted = g_new0 (guint32, profile->n_nodes + 1);
  Aggregator self = {
    profile, selection, tracks, extremes, { span_sums, times_ns }, track_of, drafted, FG_CALL_TREE_DRAFT_INIT
  };

  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (tracks[i])
      {
        track_of[profile->tracks[i].root] = i + 1;
        visit_entries (&self, &profile->tracks[i], want_entry);
      }
  scan_timed (&self);
  draft_nodes (&self);
  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (tracks[i])
      visit_entries (&self, &profile->tracks[i], add_entry);

  double busy_ns = derive_from_callees (&self);
  return fg_call_tree_draft_finish (&self.draft, profile,
                                    (FgDenominators){ busy_ns, self.capacity_ns, self.samples });
}

/* Returns: (transfer full): as fg_aggregate_full(), with every figure. */
FgCallTree *
fg_aggregate (FgProfile *profile, const FgSelection *selection, const guint8 *tracks)
{
  return fg_aggregate_full (profile, selection, tracks, FG_WITH_EXTREMES);
}
