/* A fingerprint is a hash that identifies a run. Users' saved ranges are filed under it, so a change here
 * loses them. It takes only the plainest figures of the file, in any order: no names, which may be
 * translated, and nothing that a later loader is likely to add or work out differently. */
#include "fg-saved-ranges.h"

typedef struct
{
  guint64 count;
  guint64 sum;
} Digest;

/* The finaliser of SplitMix64. */
static guint64
scramble (guint64 bits)
{
  bits = (bits ^ (bits >> 30)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

static void
add_pair (Digest *self, gint64 first, gint64 second)
{
  self->count++;
  self->sum += scramble (scramble ((guint64) first + 1) + (guint64) second);
}

/* Figures are rounded because the last bits of a double may differ between compilers. */
static gint64
round_figure (double figure)
{
  return fabs (figure) < 1e18 ? (gint64) llround (figure) : -1;
}

/* Hashes the outermost slices, and the start times of samples. Sample lengths are estimates, so they are
 * left out. */
static void
add_spans (Digest *self, const FgTrack *track)
{
  if (track->n_rows == 0 || track->layer == FG_LAYER_ASYNC)
    return;
  for (gsize i = track->row_starts[0]; i < track->row_starts[1]; i++)
    add_pair (self, track->spans[i].start_ns,
              track->layer == FG_LAYER_SLICES ? track->spans[i].length_ns : 0);
}

static void
add_entries (Digest *self, const FgTrack *track, gboolean with_times)
{
  for (const FgBucket *bucket = track->buckets; bucket != NULL && bucket < track->buckets + track->n_buckets;
       bucket++)
    for (gsize i = 0; i < bucket->n_entries; i++)
      {
        const FgBucketEntry *entry = &track->entries[bucket->first_entry + i];

        add_pair (self, round_figure (fg_add_known (entry->calls, entry->samples)),
                  with_times ? round_figure (entry->total_ns) : 0);
      }
}

static void
add_frames_and_buckets (Digest *self, const FgProfile *profile)
{
  for (gsize i = 0; i < profile->frames->n_frames; i++)
    add_pair (self, profile->frames->frames[i].start_ns, profile->frames->frames[i].end_ns);
  /* A run stays the same when the user corrects the length of its tick. */
  for (guint32 i = 0; i < profile->n_tracks; i++)
    add_entries (self, &profile->tracks[i], !profile->has_assumed_time_unit);
}

static void
add_series (Digest *self, const FgProfile *profile)
{
  add_pair (self, profile->duration_ns, 0);
  for (guint32 i = 0; i < profile->n_counters; i++)
    for (gsize k = 0; k < profile->counters[i].n_points; k++)
      add_pair (self, profile->counters[i].points[k].time_ns,
                round_figure (1000 * profile->counters[i].points[k].value));
  for (gsize i = 0; i < profile->n_markers; i++)
    add_pair (self, profile->markers[i].start_ns, profile->markers[i].length_ns);
}

/* Returns: (transfer full): 16 hexadecimal digits, the same wherever and under whatever name the run is kept.
 */
char *
fg_profile_dup_fingerprint (const FgProfile *profile)
{
  Digest digest = { 0 };

  for (guint32 i = 0; i < profile->n_tracks; i++)
    add_spans (&digest, &profile->tracks[i]);
  if (digest.count == 0)
    add_frames_and_buckets (&digest, profile);
  if (digest.count == 0)
    add_series (&digest, profile);
  add_pair (&digest, profile->wall_clock_us, (gint64) digest.count);
  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x", digest.sum);
}
