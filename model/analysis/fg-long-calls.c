#include "fg-long-calls.h"

static gboolean
is_within (const FgCallNode *nodes, guint32 node, guint32 caller)
{
  while (nodes[node].depth > nodes[caller].depth)
    node = nodes[node].parent;
  return node == caller;
}

/* Samplers put a collection, or native code, at the top of the tree, in the middle of whatever call it
 * interrupts. */
static gboolean
is_interruption (FgFunctionRoles *roles, guint32 node)
{
  return roles->profile->nodes[node].depth == 1
         && fg_node_has_role (roles, node, FG_FUNCTION_COLLECTOR | FG_FUNCTION_OPAQUE);
}

static void
keep_longer (FgCall *longest, FgRange range)
{
  if (range.end_ns - range.start_ns > fg_call_get_length_ns (longest))
    longest->range = range;
}

/* Returns: the longest call of @node that touches @range. A run of samples is cut at the ends of @range. */
FgCall
fg_find_longest_call (FgFunctionRoles *roles, guint32 track_id, guint32 node, FgRange range)
{
  const FgTrack *track = &roles->profile->tracks[track_id];
  FgCall longest = { node, track_id };
  FgRange run = { FG_NO_TIME, FG_NO_TIME };

  for (guint32 row = 0; row < track->n_rows; row++)
    {
      FgSpanRange spans = fg_track_get_row (track, row, range);

      for (const FgSpan *span = spans.begin; span < spans.end; span++)
        if (track->layer != FG_LAYER_SAMPLES)
          {
            if (span->node == node)
              keep_longer (&longest, (FgRange){ span->start_ns, fg_span_end_ns (span) });
          }
        else if (is_within (roles->profile->nodes, span->node, node))
          {
            run = (FgRange){ run.start_ns != FG_NO_TIME ? run.start_ns : span->start_ns,
                             fg_span_end_ns (span) };
            keep_longer (&longest, run);
          }
        else if (!is_interruption (roles, span->node))
          run.start_ns = FG_NO_TIME;
    }
  return longest;
}

/* @within: the row whose gaps are wanted. Returns: the longest time of @range in no function of that row. */
FgCall
fg_find_longest_gap (const FgProfile *profile, guint32 track_id, guint32 within, FgRange range)
{
  const FgTrack *track = &profile->tracks[track_id];
  FgSpanRange spans = within < track->n_rows ? fg_track_get_row (track, within, range) : (FgSpanRange){ 0 };
  FgCall longest = { track->root, track_id };
  gint64 start_ns = range.start_ns;

  for (const FgSpan *span = spans.begin; span != spans.end; span++)
    if (span->node != track->root)
      {
        keep_longer (&longest, (FgRange){ start_ns, span->start_ns });
        start_ns = MAX (start_ns, fg_span_end_ns (span));
      }
  keep_longer (&longest, (FgRange){ start_ns, range.end_ns });
  return longest;
}

static void
list_slices (const FgTrack *track, guint32 track_id, gint64 shortest_ns, GArray *calls)
{
  for (gsize i = 0; i < track->n_spans; i++)
    {
      const FgSpan *span = &track->spans[i];

      if (span->length_ns >= shortest_ns)
        g_array_append_vals (calls,
                             &(FgCall){ span->node, track_id, { span->start_ns, fg_span_end_ns (span) } }, 1);
    }
}

/* @open: (element-type FgCall): the calls in progress, by depth. Ends all but the first @depth of them. */
static void
end_calls (GArray *open, guint depth, gint64 end_ns, gint64 shortest_ns, GArray *calls)
{
  while (open->len > depth)
    {
      FgCall call = g_array_index (open, FgCall, open->len - 1);

      call.range.end_ns = end_ns;
      if (fg_call_get_length_ns (&call) >= shortest_ns)
        g_array_append_val (calls, call);
      g_array_set_size (open, open->len - 1);
    }
}

static void
list_sample_runs (FgFunctionRoles *roles, guint32 track_id, gint64 shortest_ns, GArray *calls)
{
  const FgTrack *track = &roles->profile->tracks[track_id];
  const FgCallNode *nodes = roles->profile->nodes;
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (FgCall));
  gint64 end_ns = 0;

  for (gsize i = 0; i < track->n_spans; i++)
    {
      const FgSpan *span = &track->spans[i];
      guint32 common = span->node;

      if (is_interruption (roles, span->node))
        continue;
      while (nodes[common].depth > 0
             && (nodes[common].depth > open->len
                 || g_array_index (open, FgCall, nodes[common].depth - 1).node != common))
        common = nodes[common].parent;
      end_calls (open, nodes[common].depth, end_ns, shortest_ns, calls);
      g_array_set_size (open, nodes[span->node].depth);
      for (guint32 node = span->node; node != common; node = nodes[node].parent)
        g_array_index (open, FgCall, nodes[node].depth - 1) = (FgCall){ node, track_id, { span->start_ns } };
      end_ns = fg_span_end_ns (span);
    }
  end_calls (open, 0, end_ns, shortest_ns, calls);
}

static gint
compare_ends (gconstpointer first, gconstpointer second)
{
  return FG_COMPARE (((const FgCall *) first)->range.end_ns, ((const FgCall *) second)->range.end_ns);
}

/* Returns: (transfer full) (element-type FgCall): the long calls of every thread, in the order of their ends.
 */
GArray *
fg_list_long_calls (FgFunctionRoles *roles, gint64 shortest_ns)
{
  const FgProfile *profile = roles->profile;
  GArray *calls = g_array_new (FALSE, FALSE, sizeof (FgCall));

  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      const FgTrack *track = &profile->tracks[i];

      if (track->kind != FG_TRACK_TIMED || !track->is_default || track->layer == FG_LAYER_ASYNC)
        continue;
      if (track->layer == FG_LAYER_SAMPLES)
        list_sample_runs (roles, i, shortest_ns, calls);
      else
        list_slices (track, i, shortest_ns, calls);
    }
  g_array_sort (calls, compare_ends);
  return calls;
}
