#include "fg-aggregate.h"

#include "fg-call-tree-draft.h"
#include "fg-interrupt.h"

typedef struct
{
  FgProfile *profile;
  const FgSelection *selection;
  FgNodeSums sums;
  guint32 *drafted; /* by profile node: its node in the draft; for a root, its track */
  FgCallTreeDraft draft;
  double capacity_ns;
  double samples;
  const FgTrack *track; /* whose entries are being visited */
} Aggregator;

typedef void (*EntryFunc) (Aggregator *self, const FgBucket *bucket, const FgBucketEntry *entry);

/* A bucket that two parts of the selection touch counts once. */
static void
visit_entries (Aggregator *self, const FgTrack *track, EntryFunc visit)
{
  gsize next = 0;

  self->track = track;

  for (gsize i = 0; track->n_buckets > 0 && i < self->selection->n_parts; i++)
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
  self->sums.marks[entry->node] = FG_NODE_WANTED;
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
  fg_figure_array_add (&self->draft.figures, self->drafted[entry->node], &figures, TRUE);
}

/* Drafts every node that had time or a call, and its callers. */
static void
draft_nodes (Aggregator *self)
{
  const FgCallNode *nodes = self->profile->nodes;
  g_auto (FgVector) listed = fg_node_sums_list (&self->sums, self->profile);

  fg_vector_reserve (&self->draft.nodes, listed.len);
  fg_vector_reserve (&self->draft.figures.items, listed.len);
  for (gsize i = listed.len; i-- > 0 && !fg_is_interrupted_at (listed.len - 1 - i);)
    {
      guint32 node = FG_VECTOR_AT (&listed, guint32, i);
      guint32 above = self->drafted[nodes[node].parent];
      gboolean is_top = nodes[node].depth == 1;
      guint32 track_id = is_top ? above : fg_call_tree_draft_get (&self->draft, above)->track;
      const FgTrack *track = &self->profile->tracks[track_id];
      FgFigures figures = track->kind == FG_TRACK_TIMED
                              ? fg_node_sums_get_figures (&self->sums, node, track->layer)
                              : FG_FIGURES_INIT;

      self->drafted[node] = fg_call_tree_draft_append (&self->draft, is_top ? FG_NONE : above,
                                                       nodes[node].symbol, track_id, &figures);
    }
}

/* Slices record total time and samples record self time. This derives the missing one from the callees.
 * Returns: the sum of self times. */
static double
derive_from_callees (Aggregator *self)
{
  double busy_ns = NAN;

  for (guint32 i = (guint32) self->draft.nodes.len; i-- > 0 && !fg_is_interrupted_at (i);)
    {
      const FgCallTreeNode *node = fg_call_tree_draft_get (&self->draft, i);
      const FgTrack *track = &self->profile->tracks[node->track];
      FgFigures figures = fg_figure_array_get (&self->draft.figures, i);

      figures.total_samples = fg_add_known (figures.total_samples, figures.self_samples);
      fg_figure_array_set (&self->draft.figures, i, &figures);
      busy_ns = fg_add_known (busy_ns, figures.self_ns);
      self->samples = fg_add_known (self->samples, figures.self_samples);
      if (node->parent == FG_NONE)
        continue;

      FgFigures caller = fg_figure_array_get (&self->draft.figures, node->parent);
      caller.total_samples = fg_add_known (caller.total_samples, figures.total_samples);
      if (track->kind == FG_TRACK_TIMED && track->layer == FG_LAYER_SAMPLES)
        caller.total_ns += figures.total_ns;
      else if (track->kind == FG_TRACK_TIMED)
        caller.self_ns -= figures.total_ns;
      fg_figure_array_set (&self->draft.figures, node->parent, &caller);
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
fg_aggregate_full (FgProfile *profile, const FgSelection *selection, const guint8 *tracks, FgDetail detail)
{
  Aggregator self = { profile, selection, fg_node_sums_measure (profile, selection, tracks, detail),
                      g_new (guint32, profile->n_nodes + 1),
                      fg_call_tree_draft_make (fg_find_figure_sets (profile, tracks, detail)) };

  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (tracks[i])
      {
        self.drafted[profile->tracks[i].root] = i;
        visit_entries (&self, &profile->tracks[i], want_entry);
      }
  draft_nodes (&self);
  fg_node_sums_clear (&self.sums);

  gboolean is_drafted = !fg_is_interrupted ();
  for (guint32 i = 0; is_drafted && i < profile->n_tracks; i++)
    if (tracks[i])
      visit_entries (&self, &profile->tracks[i], add_entry);
  g_free (self.drafted);

  double busy_ns = derive_from_callees (&self);
  return fg_call_tree_draft_finish (&self.draft, profile,
                                    (FgDenominators){ busy_ns, self.capacity_ns, self.samples });
}

/* Returns: (transfer full): as fg_aggregate_full(), with every figure. */
FgCallTree *
fg_aggregate (FgProfile *profile, const FgSelection *selection, const guint8 *tracks)
{
  return fg_aggregate_full (profile, selection, tracks, FG_EVERY_FIGURE);
}
