#include "fg-frame-candidates.h"

#include <string.h>

static void
clear_candidate (gpointer data)
{
  g_free (((FgFrameCandidate *) data)->name);
}

static GArray *
new_candidates (void)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (FgFrameCandidate));

  g_array_set_clear_func (candidates, clear_candidate);
  return candidates;
}

/* Returns: (transfer full): a table from names to FgFrameCandidates, whose own names are unset. */
static GHashTable *
new_tallies (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static inline void
merge (FgFrameCandidate *sum, const FgFrameCandidate *part)
{
  if (sum->count == 0)
    {
      *sum = *part;
      return;
    }
  sum->count += part->count;
  sum->total_ns += part->total_ns;
  sum->extent.start_ns = MIN (sum->extent.start_ns, part->extent.start_ns);
  sum->extent.end_ns = MAX (sum->extent.end_ns, part->extent.end_ns);
  sum->depth = MIN (sum->depth, part->depth);
}

static void
tally (GHashTable *tallies, const char *name, const FgFrameCandidate *part)
{
  FgFrameCandidate *sum = g_hash_table_lookup (tallies, name);

  if (sum == NULL)
    {
      sum = g_new0 (FgFrameCandidate, 1);
      g_hash_table_insert (tallies, g_strdup (name), sum);
    }
  merge (sum, part);
}

/* Appends the names that repeat to @candidates. Those that come once go to @series: (nullable), under the
 * name of their numbered series if they have one. */
static void
append_repeated (GHashTable *tallies, GArray *candidates, GHashTable *series)
{
  GHashTableIter iter;
  gpointer name = NULL;
  gpointer sum = NULL;

  g_hash_table_iter_init (&iter, tallies);
  while (g_hash_table_iter_next (&iter, &name, &sum))
    {
      FgFrameCandidate candidate = *(FgFrameCandidate *) sum;
      g_autofree char *series_name =
          series != NULL && candidate.count == 1 ? fg_dup_series_name (name) : NULL;

      if (series_name != NULL)
        tally (series, series_name, &candidate);
      else if (candidate.count > 1)
        {
          candidate.name = g_strdup (name);
          g_array_append_val (candidates, candidate);
        }
    }
}

static void
append_names_and_series (GHashTable *tallies, GArray *candidates)
{
  g_autoptr (GHashTable) series = new_tallies ();

  append_repeated (tallies, candidates, series);
  append_repeated (series, candidates, NULL);
}

/* @by_node: zeros for the nodes of @track. A sample counts for every node of its stack. */
static void
add_track (const FgProfile *profile, const FgTrack *track, FgFrameCandidate *by_node, GArray *candidates)
{
  g_autoptr (GHashTable) tallies = new_tallies ();
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (const FgSpan *span = track->spans; span < track->spans + track->n_spans; span++)
    {
      FgFrameCandidate part = {
        NULL, 1, { span->start_ns, fg_span_end_ns (span) }, (double) span->length_ns, 0, track
      };

      for (guint32 node = span->node; node != track->root; node = profile->nodes[node].parent)
        {
          if (by_node[node].count == 0)
            g_array_append_val (nodes, node);
          merge (&by_node[node], &part);
          if (track->layer != FG_LAYER_SAMPLES)
            break;
        }
    }
  for (guint i = 0; i < nodes->len; i++)
    {
      guint32 node = g_array_index (nodes, guint32, i);

      by_node[node].depth = profile->nodes[node].depth;
      tally (tallies, profile->symbols[profile->nodes[node].symbol].name, &by_node[node]);
    }
  append_names_and_series (tallies, candidates);
}

static GArray *
find_candidates (const FgProfile *profile, gboolean with_samples)
{
  GArray *candidates = new_candidates ();
  g_autofree FgFrameCandidate *by_node = g_new0 (FgFrameCandidate, profile->n_nodes + 1);
  g_autoptr (GHashTable) markers = new_tallies ();

  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (profile->tracks[i].n_spans > 0 && (with_samples || profile->tracks[i].layer != FG_LAYER_SAMPLES))
      add_track (profile, &profile->tracks[i], by_node, candidates);
  for (gsize i = 0; i < profile->n_markers; i++)
    {
      gint64 time_ns = profile->markers[i].start_ns;

      tally (markers, profile->markers[i].name,
             &(FgFrameCandidate){ .count = 1, .extent = { time_ns, time_ns }, .depth = FG_NONE });
    }
  append_names_and_series (markers, candidates);
  return candidates;
}

/* Returns: (transfer full) (element-type FgFrameCandidate): what repeats on each track, in no order. */
GArray *
fg_frame_candidates_find (const FgProfile *profile)
{
  return find_candidates (profile, TRUE);
}

static gint
compare_counts (gconstpointer first, gconstpointer second)
{
  const FgFrameCandidate *a = first;
  const FgFrameCandidate *b = second;

  return a->count != b->count ? FG_COMPARE (b->count, a->count) : strcmp (a->name, b->name);
}

/* Returns: (transfer full) (element-type FgFrameCandidate): the slices and markers that repeat, each name
 * once for all threads, most frequent first. */
GArray *
fg_frame_candidates_list (const FgProfile *profile)
{
  g_autoptr (GArray) by_track = find_candidates (profile, FALSE);
  g_autoptr (GHashTable) tallies = new_tallies ();
  GArray *candidates = new_candidates ();

  for (guint i = 0; i < by_track->len; i++)
    {
      const FgFrameCandidate *part = &g_array_index (by_track, FgFrameCandidate, i);

      tally (tallies, part->name, part);
    }
  append_repeated (tallies, candidates, NULL);
  g_array_sort (candidates, compare_counts);
  return candidates;
}
