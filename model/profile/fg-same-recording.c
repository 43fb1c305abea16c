#include "fg-same-recording.h"

#include <string.h>

gboolean
fg_profile_is_frame_log (const FgProfile *profile)
{
  return profile->n_tracks == 0 && profile->frames->n_frames > 0 && profile->frames->words->has_frame_rate;
}

static gboolean
figures_are_equal (double first, double second)
{
  return first == second || (isnan (first) && isnan (second));
}

static gboolean
frames_are_equal (const FgFrameSet *first, const FgFrameSet *second)
{
  if (first->n_frames != second->n_frames)
    return FALSE;
  for (gsize i = 0; i < first->n_frames; i++)
    if (first->frames[i].cost_ns != second->frames[i].cost_ns)
      return FALSE;
  return TRUE;
}

static gboolean
tracks_are_equal (const FgTrack *first, const FgTrack *second)
{
  gsize n_spans = first->n_rows > 0 ? first->row_starts[first->n_rows] : 0;

  if (first->n_rows != second->n_rows || first->n_buckets != second->n_buckets
      || (first->n_rows > 0 && second->row_starts[second->n_rows] != n_spans))
    return FALSE;
  for (gsize i = 0; i < n_spans; i++)
    if (first->spans[i].start_ns != second->spans[i].start_ns
        || first->spans[i].length_ns != second->spans[i].length_ns
        || first->spans[i].node != second->spans[i].node)
      return FALSE;
  for (gsize i = 0; i < first->n_buckets; i++)
    {
      const FgBucket *a = &first->buckets[i];
      const FgBucket *b = &second->buckets[i];

      if (a->n_entries != b->n_entries)
        return FALSE;
      for (gsize k = 0; k < a->n_entries; k++)
        if (!figures_are_equal (first->entries[a->first_entry + k].total_ns,
                                second->entries[b->first_entry + k].total_ns)
            || !figures_are_equal (first->entries[a->first_entry + k].self_ns,
                                   second->entries[b->first_entry + k].self_ns)
            || !figures_are_equal (first->entries[a->first_entry + k].samples,
                                   second->entries[b->first_entry + k].samples))
          return FALSE;
    }
  return TRUE;
}

static gboolean
counters_are_equal (const FgCounter *first, const FgCounter *second)
{
  if (first->n_points != second->n_points)
    return FALSE;
  for (gsize i = 0; i < first->n_points; i++)
    if (first->points[i].time_ns != second->points[i].time_ns
        || !figures_are_equal (first->points[i].value, second->points[i].value))
      return FALSE;
  return TRUE;
}

/* Tells a copy by what was measured, whatever its name, comment or compression. A frame-time log is told by
 * its frame times alone, since CapFrameX moves a run's clock when it puts it in a file with others. */
gboolean
fg_profiles_are_one_recording (const FgProfile *first, const FgProfile *second)
{
  if (!frames_are_equal (first->frames, second->frames))
    return FALSE;
  if (fg_profile_is_frame_log (first) && fg_profile_is_frame_log (second))
    return TRUE;

  gboolean are_equal = first->duration_ns == second->duration_ns
                       && first->wall_clock_us == second->wall_clock_us && first->n_tracks == second->n_tracks
                       && first->n_symbols == second->n_symbols && first->n_counters == second->n_counters;
  for (guint32 i = 0; are_equal && i < first->n_symbols; i++)
    are_equal = strcmp (first->symbols[i].name, second->symbols[i].name) == 0;
  for (guint32 i = 0; are_equal && i < first->n_tracks; i++)
    are_equal = tracks_are_equal (&first->tracks[i], &second->tracks[i]);
  for (guint32 i = 0; are_equal && i < first->n_counters; i++)
    are_equal = counters_are_equal (&first->counters[i], &second->counters[i]);
  return are_equal;
}
