#include "fg-captures.h"

#include <string.h>

static void
capture_clear (gpointer data)
{
  FgCapture *capture = data;

  g_free (capture->file);
  g_clear_object (&capture->location);
  g_ptr_array_unref (capture->profiles);
}

static void
left_out_clear (gpointer data)
{
  FgLeftOut *left_out = data;

  g_free (left_out->file);
  g_free (left_out->reason);
}

/* Returns: (transfer full) (element-type FgLeftOut) */
GArray *
fg_left_out_list_new (void)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (FgLeftOut));

  g_array_set_clear_func (list, left_out_clear);
  return list;
}

void
fg_left_out_list_add (GArray *list, const char *file, const char *reason)
{
  FgLeftOut left_out = { g_strdup (file), g_strdup (reason) };

  g_array_append_val (list, left_out);
}

/* Returns: (transfer full) */
FgCaptures *
fg_captures_new (void)
{
  FgCaptures *self = g_atomic_rc_box_new0 (FgCaptures);

  self->captures = g_array_new (FALSE, FALSE, sizeof (FgCapture));
  g_array_set_clear_func (self->captures, capture_clear);
  self->left_out = fg_left_out_list_new ();
  self->inputs = g_ptr_array_new_with_free_func (g_object_unref);
  return self;
}

FgCaptures *
fg_captures_ref (const FgCaptures *self)
{
  return g_atomic_rc_box_acquire ((gpointer) self);
}

static void
captures_clear (gpointer data)
{
  FgCaptures *self = data;

  g_array_unref (self->captures);
  g_array_unref (self->left_out);
  g_ptr_array_unref (self->inputs);
  g_strfreev (self->paths);
}

void
fg_captures_unref (FgCaptures *self)
{
  g_atomic_rc_box_release_full (self, captures_clear);
}

/* @location: (nullable). @profiles: (element-type FgProfile) */
void
fg_captures_add (FgCaptures *self, const char *file, GFile *location, GPtrArray *profiles)
{
  FgCapture capture = { g_strdup (file), NULL, g_ptr_array_ref (profiles) };

  g_set_object (&capture.location, location);
  g_array_append_val (self->captures, capture);
}

static gboolean
is_frame_log (const FgProfile *profile)
{
  return profile->n_tracks == 0 && profile->frames->n_frames > 0 && profile->frames->words->has_frame_rate;
}

/* Runs can be set side by side if they measure the same things: frame-time logs of any recorder, formats
 * with the same figures of their own, or traces with none.
 * Returns: (transfer none): text that is equal for such runs, and not for showing. */
const char *
fg_profile_get_study_kind (const FgProfile *profile)
{
  if (is_frame_log (profile))
    return "frame log";
  return profile->n_metrics > 0 ? profile->metrics[0].key : "trace";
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
    if (!figures_are_equal (first->points[i].value, second->points[i].value))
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
  if (is_frame_log (first) && is_frame_log (second))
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
