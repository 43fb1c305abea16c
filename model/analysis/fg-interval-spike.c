#include "fg-interval-spike.h"

#define LEAST_FACTOR 5
#define FEWEST_INTERVALS 5
/* A rise by less than this share of an interval matters to no one, and may come of rounded totals. */
#define LEAST_RISE 0.01

static double
get_share (const FgBucket *bucket, const FgBucketEntry *entry)
{
  return bucket->end_ns > bucket->start_ns ? entry->self_ns / (double) (bucket->end_ns - bucket->start_ns)
                                           : 0;
}

static int
compare_shares (gconstpointer first, gconstpointer second)
{
  return FG_COMPARE (*(const double *) first, *(const double *) second);
}

/* Returns: (transfer full) (array): for each node, its median share of the intervals in which it ran; NAN if
 * those are too few. */
static double *
find_usual_shares (const FgProfile *profile, const FgTrack *track)
{
  g_autofree GArray **shares = g_new0 (GArray *, profile->n_nodes + 1);
  double *usual = g_new (double, profile->n_nodes + 1);

  for (const FgBucket *bucket = track->buckets; bucket < track->buckets + track->n_buckets; bucket++)
    for (gsize i = 0; i < bucket->n_entries; i++)
      {
        const FgBucketEntry *entry = &track->entries[bucket->first_entry + i];
        double share = get_share (bucket, entry);

        if (!(share > 0))
          continue;
        if (shares[entry->node] == NULL)
          shares[entry->node] = g_array_new (FALSE, FALSE, sizeof (double));
        g_array_append_val (shares[entry->node], share);
      }
  for (guint32 node = 0; node < profile->n_nodes; node++)
    {
      g_autoptr (GArray) own = shares[node];

      usual[node] = NAN;
      if (own == NULL || own->len < FEWEST_INTERVALS)
        continue;
      g_array_sort (own, compare_shares);
      usual[node] = g_array_index (own, double, own->len / 2);
    }
  return usual;
}

/* @largest_rise: (inout): that of @spike */
static void
search_track (const FgScope *scope, const FgTrack *track, FgIntervalSpike *spike, double *largest_rise)
{
  const FgProfile *profile = scope->profile;
  g_autofree double *usual = find_usual_shares (profile, track);

  for (const FgBucket *bucket = track->buckets; bucket < track->buckets + track->n_buckets; bucket++)
    {
      gint64 middle_ns = bucket->start_ns + (bucket->end_ns - bucket->start_ns) / 2;

      if (!fg_selection_touches (scope->selection, middle_ns, middle_ns))
        continue;
      for (gsize i = 0; i < bucket->n_entries; i++)
        {
          const FgBucketEntry *entry = &track->entries[bucket->first_entry + i];
          guint32 symbol = profile->nodes[entry->node].symbol;
          double share = get_share (bucket, entry);

          if (share >= LEAST_FACTOR * usual[entry->node] && share - usual[entry->node] > *largest_rise
              && symbol != FG_NONE && !fg_scope_hides_symbol (scope, &profile->symbols[symbol]))
            {
              *largest_rise = share - usual[entry->node];
              *spike = (FgIntervalSpike){ symbol, fg_frame_set_get_nearest (scope->frames, middle_ns),
                                          share / usual[entry->node] };
            }
        }
    }
}

/* Of the spikes in the selection, it finds the one that added the largest share of its interval. */
FgIntervalSpike
fg_interval_spike_find (const FgScope *scope)
{
  FgIntervalSpike spike = { .symbol = FG_NONE };
  double largest_rise = LEAST_RISE;

  if (scope->frames->n_frames == 0 || scope->frames->words->has_cost)
    return spike;
  for (guint32 t = 0; t < scope->profile->n_tracks; t++)
    {
      const FgTrack *track = &scope->profile->tracks[t];

      if (track->kind == FG_TRACK_BUCKETED && track->n_buckets > 0 && !track->is_partial
          && fg_scope_counts_track (scope, t))
        search_track (scope, track, &spike, &largest_rise);
    }
  return spike;
}
