#include "fg-causes.h"

#include <glib/gi18n.h>
#include <stdlib.h>

/* A culprit must account for CULPRIT_SHARE of the added work, and exceed its typical share by
 * CULPRIT_MARGIN. */
#define CULPRIT_SHARE 0.75
#define CULPRIT_MARGIN 0.25
/* A frame waited for a later display refresh if its length is this close to a multiple of the typical
 * frame. */
#define REFRESH_TOLERANCE 0.05

typedef struct
{
  double hitch_ns;
  double typical_ns;
  double self_ns;      /* in the frame being read */
  double peak_self_ns; /* the most in any typical frame */
  double unmatched_ns; /* the hitch's self time beyond that peak, summed over the subtree */
  double hitch_calls;  /* only slices have calls */
  double typical_calls;
  gboolean is_listed;
} NodeTime;

/* Compares one hitch with the typical frames around it. Only the nodes that ran are touched, so the cost
 * of a hitch does not grow with the call tree. */
typedef struct
{
  const FgProfile *profile;
  const FgTrack *track;
  NodeTime *times;
  FgVector listed; /* guint32 */
} FrameDiff;

static void
add_time (FrameDiff *self, guint32 node, double time_ns, double weight, gboolean is_hitch)
{
  const FgCallNode *nodes = self->profile->nodes;

  if (is_hitch)
    self->times[node].hitch_ns += weight * time_ns;
  else
    self->times[node].typical_ns += weight * time_ns;
  self->times[node].self_ns += time_ns;
  if (self->track->layer != FG_LAYER_SAMPLES && nodes[node].depth > 1)
    self->times[nodes[node].parent].self_ns -= time_ns;
  for (; node != FG_NONE && !self->times[node].is_listed; node = nodes[node].parent)
    {
      self->times[node].is_listed = TRUE;
      FG_VECTOR_PUSH (&self->listed, guint32) = node;
    }
}

static void
close_frame (FrameDiff *self, gboolean is_hitch)
{
  for (gsize i = 0; i < self->listed.len; i++)
    {
      NodeTime *time = &self->times[FG_VECTOR_AT (&self->listed, guint32, i)];

      if (is_hitch)
        time->unmatched_ns = MAX (time->self_ns - time->peak_self_ns, 0);
      else
        time->peak_self_ns = MAX (time->peak_self_ns, time->self_ns);
      time->self_ns = 0;
    }
}

/* Add the typical frames first and the hitch last. A bucket counts with its maximum, because the frame's
 * cost is its worst cycle. */
static void
add_frame (FrameDiff *self, const FgFrame *frame, double weight, gboolean is_hitch)
{
  const FgTrack *track = self->track;
  FgRange range = { frame->start_ns, frame->end_ns };
  gsize first = 0;
  gsize n_buckets = fg_track_find_buckets (track, range, &first);

  for (guint32 row = 0; row < track->n_rows; row++)
    {
      FgSpanRange spans = fg_track_get_row (track, row, range);

      for (const FgSpan *span = spans.begin; span < spans.end; span++)
        {
          NodeTime *time = &self->times[span->node];

          add_time (self, span->node,
                    (double) fg_range_overlap_ns (range, span->start_ns, fg_span_end_ns (span)), weight,
                    is_hitch);
          if (track->layer == FG_LAYER_SAMPLES || span->start_ns < range.start_ns)
            continue;
          if (is_hitch)
            time->hitch_calls += weight;
          else
            time->typical_calls += weight;
        }
    }
  for (gsize i = first; i < first + n_buckets; i++)
    for (gsize k = 0; k < track->buckets[i].n_entries; k++)
      {
        const FgBucketEntry *entry = &track->entries[track->buckets[i].first_entry + k];

        if (!isnan (entry->max_ns))
          add_time (self, entry->node, entry->max_ns, weight, is_hitch);
      }
  close_frame (self, is_hitch);
}

static int
compare_descending (const void *a, const void *b)
{
  return FG_COMPARE (*(const guint32 *) b, *(const guint32 *) a);
}

/* Gives each node its total. Returns: the sum of the top-level ones; the root keeps the idle time. */
static NodeTime
sum_subtrees (FrameDiff *self)
{
  guint32 *listed = self->listed.data;
  NodeTime work = { 0 };

  if (self->listed.len > 1)
    qsort (listed, self->listed.len, sizeof *listed, compare_descending);
  for (gsize i = 0; i < self->listed.len; i++)
    {
      const FgCallNode *node = &self->profile->nodes[listed[i]];

      if (node->depth == 0)
        continue;

      NodeTime *sum = node->depth == 1 ? &work : &self->times[node->parent];
      sum->unmatched_ns += self->times[listed[i]].unmatched_ns;
      if (node->depth == 1 || self->track->layer == FG_LAYER_SAMPLES)
        {
          sum->hitch_ns += self->times[listed[i]].hitch_ns;
          sum->typical_ns += self->times[listed[i]].typical_ns;
        }
    }
  return work;
}

static double
get_rise_ns (const NodeTime *time)
{
  return time->hitch_ns - time->typical_ns;
}

/* Functions that run in only some frames add noise to the added work. So half of it is enough for a node
 * that also holds most of the self time beyond the typical frames' peaks. */
static gboolean
is_culprit (const NodeTime *time, const NodeTime *work)
{
  double added_ns = get_rise_ns (work);
  double share = get_rise_ns (time) / added_ns;
  double typical_share = work->typical_ns > 0 ? time->typical_ns / work->typical_ns : 0;
  gboolean is_unmatched = time->unmatched_ns >= CULPRIT_SHARE * MAX (work->unmatched_ns, added_ns / 2);

  return share >= typical_share + CULPRIT_MARGIN && share >= (is_unmatched ? 0.5 : CULPRIT_SHARE);
}

/* Returns: @node, or the outermost caller whose added calls, at their typical cost, explain half its rise. */
static guint32
find_repeated_caller (const FrameDiff *self, guint32 node)
{
  const FgCallNode *nodes = self->profile->nodes;
  const NodeTime *time = &self->times[node];
  guint32 culprit = node;

  for (guint32 at = nodes[node].parent; nodes[at].depth > 0; at = nodes[at].parent)
    {
      const NodeTime *caller = &self->times[at];

      if (caller->typical_calls > 0
          && round (caller->hitch_calls) >= round (2 * MAX (caller->typical_calls, 1))
          && (caller->hitch_calls / caller->typical_calls - 1) * time->typical_ns >= get_rise_ns (time) / 2)
        culprit = at;
    }
  return culprit;
}

static void
find_culprit (const FrameDiff *self, const NodeTime *work, FgHitch *hitch)
{
  guint32 culprit = FG_NONE;
  guint32 deepest = 0;

  for (gsize i = 0; i < self->listed.len && get_rise_ns (work) > 0; i++)
    {
      guint32 node = FG_VECTOR_AT (&self->listed, guint32, i);
      guint32 depth = self->profile->nodes[node].depth;

      if (depth == 0 || depth < deepest || !is_culprit (&self->times[node], work))
        continue;
      if (depth > deepest || get_rise_ns (&self->times[node]) > get_rise_ns (&self->times[culprit]))
        {
          deepest = depth;
          culprit = node;
        }
    }
  hitch->cause = culprit != FG_NONE ? FG_CAUSE_FUNCTION : FG_CAUSE_SPREAD_OUT;
  if (culprit == FG_NONE)
    return;
  hitch->node = find_repeated_caller (self, culprit);
  hitch->cause_ns = get_rise_ns (&self->times[hitch->node]);
}

/* Work that just misses a display refresh waits for the next one. That wait is an effect of the work, and
 * not the cause of the hitch. */
static gboolean
missed_refresh (const NodeTime *work, const FgHitch *hitch)
{
  double refreshes = hitch->cost_ns / hitch->typical_ns;
  double last_missed_ns = (round (refreshes) - 1) * hitch->typical_ns;

  return fabs (refreshes - round (refreshes)) <= REFRESH_TOLERANCE && work->hitch_ns > last_missed_ns
         && work->typical_ns < (1 - REFRESH_TOLERANCE) * hitch->typical_ns;
}

static void
explain_by_diff (FrameDiff *self, const FgScope *scope, FgHitch *hitch)
{
  g_autoptr (FgSelection) hitch_frame = fg_selection_new_frames (scope->frames, hitch->frame, hitch->frame);
  g_autoptr (FgSelection) typical = fg_select_typical_frames (scope, hitch_frame);

  if (typical == NULL)
    return;

  double weight = 1 / (double) fg_selection_count_frames (typical);
  FG_FOR_EACH_FRAME (typical, i)
    add_frame (self, &scope->frames->frames[i], weight, FALSE);
  add_frame (self, &scope->frames->frames[hitch->frame], 1, TRUE);

  NodeTime work = sum_subtrees (self);
  double added_ns = get_rise_ns (&work);
  if (added_ns < hitch->excess_ns / 2
      && !(scope->frames->cost_kind == FG_COST_FRAME_TIME && missed_refresh (&work, hitch)))
    {
      double longer_ns = (double) fg_selection_get_length_ns (hitch_frame, self->profile)
                         - weight * (double) fg_selection_get_length_ns (typical, self->profile);
      double idle_ns = get_rise_ns (&self->times[self->track->root]);
      double unrecorded_ns = longer_ns - added_ns - idle_ns;

      hitch->cause = idle_ns > 0 && idle_ns > unrecorded_ns ? FG_CAUSE_WAITING : FG_CAUSE_NOT_RECORDED;
      if (self->track->kind == FG_TRACK_TIMED)
        hitch->cause_ns = hitch->cause == FG_CAUSE_WAITING ? idle_ns : unrecorded_ns;
    }
  else
    find_culprit (self, &work, hitch);
  while (self->listed.len > 0)
    self->times[FG_VECTOR_AT (&self->listed, guint32, --self->listed.len)] = (NodeTime){ 0 };
}

/* A spike list has no typical frames to compare with, so its largest entry is taken as the cause. */
static void
explain_by_list (const FgProfile *profile, const FgTrack *track, const FgFrame *frame, FgHitch *hitch)
{
  gsize bucket = 0;

  if (fg_track_find_buckets (track, (FgRange){ frame->start_ns, frame->end_ns }, &bucket) == 0)
    return;
  for (gsize i = 0; i < track->buckets[bucket].n_entries; i++)
    {
      const FgBucketEntry *entry = &track->entries[track->buckets[bucket].first_entry + i];

      if (entry->self_ns > fg_add_known (hitch->cause_ns, 0)
          && !fg_symbol_is_container (&profile->symbols[profile->nodes[entry->node].symbol]))
        {
          hitch->cause = FG_CAUSE_FUNCTION;
          hitch->node = entry->node;
          hitch->cause_ns = entry->self_ns;
        }
    }
}

/* Fills in the causes, from the frames' own thread. @hitches: (element-type FgHitch) */
void
fg_hitches_explain (const FgScope *scope, GArray *hitches)
{
  const FgProfile *profile = scope->profile;
  const FgTrack *track = fg_profile_find_track (profile, scope->frames->thread, FG_LAYER_DEFAULT);

  if (track == NULL || track->kind == FG_TRACK_SUMMARY || hitches->len == 0)
    return;

  g_autofree NodeTime *times = g_new0 (NodeTime, profile->n_nodes);
  FrameDiff diff = { profile, track, times, FG_VECTOR_INIT (guint32) };
  for (guint i = 0; i < hitches->len; i++)
    {
      FgHitch *hitch = &g_array_index (hitches, FgHitch, i);

      if (track->is_partial)
        explain_by_list (profile, track, &scope->frames->frames[hitch->frame], hitch);
      else
        explain_by_diff (&diff, scope, hitch);
    }
  fg_vector_clear (&diff.listed);
}

/* Returns: the function to blame, or FG_NONE. */
guint32
fg_hitch_get_symbol (const FgHitch *hitch, const FgProfile *profile)
{
  return hitch->cause == FG_CAUSE_FUNCTION ? profile->nodes[hitch->node].symbol : FG_NONE;
}

/* Returns: (transfer none) (nullable): the keyword of the tables' `cause_kind` column; never translated. */
const char *
fg_cause_kind_to_string (FgCauseKind kind)
{
  static const char *const names[] = {
    [FG_CAUSE_UNKNOWN] = NULL,
    [FG_CAUSE_FUNCTION] = NC_ ("keyword", "function"),
    [FG_CAUSE_WAITING] = NC_ ("keyword", "waiting"),
    [FG_CAUSE_NOT_RECORDED] = NC_ ("keyword", "not recorded"),
    [FG_CAUSE_SPREAD_OUT] = NC_ ("keyword", "spread out"),
  };

  return names[kind];
}

/* Returns: (transfer none) (nullable): the function's name, or else the keyword of the cause's kind. */
const char *
fg_hitch_get_cause_name (const FgHitch *hitch, const FgProfile *profile)
{
  return hitch->cause == FG_CAUSE_FUNCTION ? profile->symbols[fg_hitch_get_symbol (hitch, profile)].name
                                           : fg_cause_kind_to_string (hitch->cause);
}

/* Returns: (transfer none): the translated cause, for display. */
const char *
fg_hitch_get_cause_title (const FgHitch *hitch, const FgProfile *profile)
{
  static const char *const titles[] = { N_ ("Cause unknown"), NULL, N_ ("Waiting"), N_ ("Not recorded"),
                                        N_ ("Spread out") };

  return hitch->cause == FG_CAUSE_FUNCTION ? fg_hitch_get_cause_name (hitch, profile)
                                           : _ (titles[hitch->cause]);
}

static void
clear_group (gpointer data)
{
  g_array_unref (((FgCauseGroup *) data)->hitches);
}

static gint
compare_groups (gconstpointer a, gconstpointer b)
{
  return FG_COMPARE (((const FgCauseGroup *) b)->excess_ns, ((const FgCauseGroup *) a)->excess_ns);
}

/* Returns: (transfer full) (element-type FgCauseGroup): the most time lost first. */
GArray *
fg_hitches_group (const FgProfile *profile, const GArray *hitches)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (FgCauseGroup));
  g_auto (FgPairMap) by_cause = { 0 };

  g_array_set_clear_func (groups, clear_group);
  for (guint i = 0; i < hitches->len; i++)
    {
      const FgHitch *hitch = &g_array_index (hitches, FgHitch, i);
      guint index =
          fg_pair_map_intern (&by_cause, hitch->cause, fg_hitch_get_symbol (hitch, profile), groups->len);

      if (index == groups->len)
        g_array_append_vals (groups,
                             &(FgCauseGroup){ .hitches = g_array_new (FALSE, FALSE, sizeof (FgHitch)) }, 1);

      FgCauseGroup *group = &g_array_index (groups, FgCauseGroup, index);
      g_array_append_vals (group->hitches, hitch, 1);
      group->excess_ns += fg_add_known (hitch->excess_ns, 0);
      if (hitch->excess_ns > g_array_index (group->hitches, FgHitch, group->worst).excess_ns)
        group->worst = group->hitches->len - 1;
    }
  g_array_sort (groups, compare_groups);
  return groups;
}
