#include "fg-occurrences.h"

#include <glib/gi18n.h>
#include <string.h>

/* Finds @text, in any case, in functions' names. Returns: (transfer full) (array) (nullable) */
guint8 *
fg_mark_matching (const FgProfile *profile, const char *text, gboolean is_pattern, GError **error)
{
  g_autofree char *pattern = is_pattern ? g_strdup (text) : g_regex_escape_string (text, -1);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, G_REGEX_MATCH_DEFAULT, NULL);

  if (regex == NULL)
    {
      g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("Not a valid regular expression"));
      return NULL;
    }

  guint8 *marks = g_new0 (guint8, profile->n_symbols + 1);
  for (guint32 i = 0; i < profile->n_symbols; i++)
    marks[i] = (guint8) g_regex_match (regex, profile->symbols[i].name, G_REGEX_MATCH_DEFAULT, NULL);
  return marks;
}

/* @n_functions: (out): how many of the marked are in @tree. Returns: the share of it within any of them. */
double
fg_call_tree_get_marked_share (const FgCallTree *tree, const guint8 *marks, guint *n_functions)
{
  g_autofree guint8 *is_counted = g_new0 (guint8, tree->profile->n_symbols + 1);
  guint32 within_depth = FG_NONE;
  double width = 0;

  *n_functions = 0;
  for (const FgCallTreeNode *node = tree->nodes; node < tree->nodes + tree->n_nodes; node++)
    {
      if (node->depth <= within_depth)
        within_depth = FG_NONE;
      if (!marks[node->symbol])
        continue;
      *n_functions += !is_counted[node->symbol];
      is_counted[node->symbol] = TRUE;
      if (within_depth == FG_NONE)
        {
          within_depth = node->depth;
          width += node->width;
        }
    }
  return fg_ratio (width, tree->width);
}

/* Returns: (transfer full) (array): for each node, the outermost marked node on its path, or FG_NONE. */
static guint32 *
find_outermost (const FgProfile *profile, const guint8 *marks)
{
  guint32 *outermost = g_new (guint32, profile->n_nodes + 1);

  for (guint32 i = 0; i < profile->n_nodes; i++)
    {
      const FgCallNode *node = &profile->nodes[i];

      outermost[i] = node->parent != FG_NONE ? outermost[node->parent] : FG_NONE;
      if (outermost[i] == FG_NONE && node->symbol != FG_NONE && marks[node->symbol])
        outermost[i] = i;
    }
  return outermost;
}

static void
spread_over_frames (const FgFrameSet *frames, FgRange range, double *times_ns)
{
  gsize first = 0;
  gsize count = fg_frame_set_find (frames, range, &first);

  for (gsize i = first; i < first + count; i++)
    times_ns[i] += (double) fg_range_overlap_ns (range, frames->frames[i].start_ns, frames->frames[i].end_ns);
}

/* Where a frame's cost is its worst cycle, take the largest maximum of the marked functions: maxima cannot
 * be summed. */
static void
add_buckets (const FgScope *scope, const FgTrack *track, const guint32 *outermost, double *times_ns)
{
  const FgProfile *profile = scope->profile;

  for (const FgBucket *bucket = track->buckets; bucket < track->buckets + track->n_buckets; bucket++)
    for (gsize i = 0; i < bucket->n_entries; i++)
      {
        const FgBucketEntry *entry = &track->entries[bucket->first_entry + i];
        double *time_ns = &times_ns[fg_frame_set_get_nearest (scope->frames, bucket->start_ns)];

        if (outermost[entry->node] == FG_NONE
            || fg_symbol_is_container (&profile->symbols[profile->nodes[entry->node].symbol]))
          continue;
        *time_ns = scope->frames->words->cost_is_load ? fmax (*time_ns, entry->max_ns)
                                                      : fg_add_known (*time_ns, entry->self_ns);
      }
}

/* Returns: (transfer full) (array): for each frame, the time within marked functions on the chosen tracks. */
double *
fg_measure_marked_by_frame (const FgScope *scope, const guint8 *marks)
{
  const FgProfile *profile = scope->profile;
  double *times_ns = g_new0 (double, scope->frames->n_frames + 1);
  g_autofree guint32 *outermost = find_outermost (profile, marks);

  for (guint32 t = 0; t < profile->n_tracks && scope->frames->n_frames > 0; t++)
    {
      const FgTrack *track = &profile->tracks[t];

      if (!scope->tracks[t] || track->kind == FG_TRACK_SUMMARY)
        continue;
      add_buckets (scope, track, outermost, times_ns);
      for (gsize i = 0; i < track->n_spans; i++)
        {
          const FgSpan *span = &track->spans[i];

          gboolean is_counted = track->layer == FG_LAYER_SAMPLES ? outermost[span->node] != FG_NONE
                                                                 : outermost[span->node] == span->node;

          if (is_counted)
            spread_over_frames (scope->frames, (FgRange){ span->start_ns, fg_span_end_ns (span) }, times_ns);
        }
    }
  return times_ns;
}

/* Returns: (transfer full) (element-type FgOccurrence): the marked slices that start in the selection. */
GArray *
fg_list_calls (const FgScope *scope, const guint8 *marks)
{
  const FgProfile *profile = scope->profile;
  GArray *calls = g_array_new (FALSE, FALSE, sizeof (FgOccurrence));

  for (guint32 t = 0; t < profile->n_tracks; t++)
    for (guint32 row = 0;
         scope->tracks[t] && profile->tracks[t].layer != FG_LAYER_SAMPLES && row < profile->tracks[t].n_rows;
         row++)
      for (const FgSelectionPart *part = scope->selection->parts;
           part < scope->selection->parts + scope->selection->n_parts; part++)
        {
          FgSpanRange spans = fg_track_get_row (&profile->tracks[t], row, part->range);

          for (const FgSpan *span = spans.begin; span < spans.end; span++)
            if (marks[profile->nodes[span->node].symbol] && span->start_ns >= part->range.start_ns)
              g_array_append_vals (calls,
                                   &(FgOccurrence){ { span->start_ns, fg_span_end_ns (span) },
                                                    profile->nodes[span->node].symbol,
                                                    t },
                                   1);
        }
  return calls;
}

/* Returns: the marked node that starts with @span, or FG_NONE. */
static guint32
get_starting_node (const FgTrack *track, const FgSpan *span, const guint32 *outermost)
{
  guint32 node = outermost[span->node];

  if (track->layer != FG_LAYER_SAMPLES)
    return node == span->node ? node : FG_NONE;
  return span > track->spans && outermost[span[-1].node] == node
                 && fg_span_end_ns (span - 1) == span->start_ns
             ? FG_NONE
             : node;
}

/* Returns: the range of the slice @span, or of the unbroken run of samples that it starts. */
static FgRange
measure_occurrence (const FgTrack *track, const FgSpan *span, const guint32 *outermost)
{
  const FgSpan *last = span;

  while (track->layer == FG_LAYER_SAMPLES && last + 1 < track->spans + track->n_spans
         && outermost[last[1].node] == outermost[span->node] && last[1].start_ns == fg_span_end_ns (last))
    last++;
  return (FgRange){ span->start_ns, fg_span_end_ns (last) };
}

/* Finds the nearest in the selection that starts after @from_ns, or before it for a @step of -1.
 * @found: (out) */
gboolean
fg_find_occurrence (const FgScope *scope, const guint8 *marks, gint64 from_ns, int step, FgOccurrence *found)
{
  const FgProfile *profile = scope->profile;
  g_autofree guint32 *outermost = find_outermost (profile, marks);
  FgRange remaining =
      step > 0 ? (FgRange){ MIN (from_ns, G_MAXINT64 - 1) + 1, G_MAXINT64 } : (FgRange){ 0, from_ns };

  found->symbol = FG_NONE;
  for (guint32 t = 0; t < profile->n_tracks; t++)
    for (guint32 row = 0; scope->tracks[t] && row < profile->tracks[t].n_rows; row++)
      {
        const FgTrack *track = &profile->tracks[t];
        FgSpanRange spans = fg_track_get_row (track, row, remaining);

        for (gssize i = 0; i < spans.end - spans.begin; i++)
          {
            const FgSpan *span = step > 0 ? spans.begin + i : spans.end - 1 - i;
            guint32 node = get_starting_node (track, span, outermost);

            if (node == FG_NONE || span->start_ns < remaining.start_ns)
              continue;

            FgRange range = measure_occurrence (track, span, outermost);
            if (!fg_selection_touches (scope->selection, range.start_ns, range.end_ns))
              continue;
            *found = (FgOccurrence){ range, profile->nodes[node].symbol, t };
            if (step > 0)
              remaining.end_ns = span->start_ns;
            else
              remaining.start_ns = span->start_ns;
            break;
          }
      }
  return found->symbol != FG_NONE;
}
