#include "fg-legacy-ranges.h"

#include <string.h>

#include "fg-scope.h"
#include "fg-selection-text.h"

/* Two readings of one run. */
typedef struct
{
  FgProfile *legacy;
  FgProfile *today;
} Readings;

/* Returns: whether a legacy reading of the file of @profile could find ranges that it does not have yet. */
gboolean
fg_legacy_ranges_may_exist (const FgProfile *profile)
{
  if (!profile->differs_from_legacy || !fg_saved_ranges_exist (NULL))
    return FALSE;

  g_autofree char *fingerprint = fg_profile_dup_fingerprint (profile);
  return !fg_saved_ranges_exist (fingerprint);
}

static gboolean
has_successors (const Readings *self)
{
  return self->legacy->numbers_are_successors && self->legacy->frames->n_frames > 0
         && self->today->frames->n_frames > 0;
}

static const FgFrame *
get_successor (const Readings *self, const FgFrame *legacy)
{
  const FgFrameSet *frames = self->today->frames;

  return &frames->frames[CLAMP (legacy->number, 0, (gint64) frames->n_frames - 1)];
}

/* Where the old clock was wrong, an instant keeps its place within its frame. Otherwise only time zero can
 * have moved, because earlier events are read now. */
static gint64
convert_time (const Readings *self, gint64 time_ns)
{
  if (!has_successors (self))
    {
      double moved_ns = (double) self->legacy->origin_ns - (double) self->today->origin_ns;

      return CLAMP (time_ns, 0, self->legacy->duration_ns) + (gint64) CLAMP (moved_ns, -1e18, 1e18);
    }

  const FgFrameSet *frames = self->legacy->frames;
  const FgFrame *old = &frames->frames[fg_frame_set_get_nearest (frames, time_ns)];
  const FgFrame *successor = get_successor (self, old);
  double share = fg_ratio ((double) (time_ns - old->start_ns), (double) (old->end_ns - old->start_ns));
  double length_ns = (double) (successor->end_ns - successor->start_ns);

  return successor->start_ns + llround (fmin (fmax (share, 0), 1) * length_ns);
}

static gsize
convert_frame (const Readings *self, const FgFrame *old, const FgFrameSet *frames)
{
  return fg_frame_set_get_nearest (frames,
                                   convert_time (self, old->start_ns + (old->end_ns - old->start_ns) / 2));
}

static gboolean
is_marked (gsize frame, gconstpointer marks)
{
  return ((const guint8 *) marks)[frame];
}

static FgSelection *
convert_frames (const Readings *self, const FgSelection *selection, const FgFrameSet *old,
                const FgFrameSet *frames)
{
  g_autofree guint8 *marks = g_new0 (guint8, frames->n_frames);

  for (gsize i = 0; i < selection->n_parts; i++)
    {
      const FgSelectionPart *part = &selection->parts[i];
      gsize first = convert_frame (self, &old->frames[part->first_frame], frames);
      gsize last = convert_frame (self, &old->frames[part->first_frame + part->n_frames - 1], frames);

      memset (marks + first, TRUE, MAX (last, first) - first + 1);
    }
  return fg_selection_new_where (frames, 0, frames->n_frames, is_marked, marks);
}

static FgScope *
dup_scope (FgProfile *profile, const char *frame_by)
{
  g_autoptr (FgScope) whole = fg_scope_new (profile);

  return fg_scope_with_frame_by (whole, frame_by, NULL);
}

/* A range that the legacy reading cannot place is kept as it is written. */
static char *
convert_range (const char *range, const char *frame_by, gpointer data)
{
  const Readings *self = data;
  g_autoptr (FgScope) old = dup_scope (self->legacy, frame_by);
  g_autoptr (FgScope) today = dup_scope (self->today, frame_by);
  g_autoptr (FgSelection) selection =
      old != NULL ? fg_selection_parse (old->profile, old->frames, range, NULL) : NULL;
  g_autoptr (FgSelection) converted = NULL;

  if (selection == NULL || today == NULL || selection->kind == FG_SELECTION_ALL)
    return g_strdup (range);
  if (selection->kind == FG_SELECTION_FRAMES && today->frames->n_frames > 0)
    converted = convert_frames (self, selection, old->frames, today->frames);
  else
    {
      FgRange bounds = fg_selection_get_bounds (selection, self->legacy);
      gint64 start_ns = MAX (convert_time (self, bounds.start_ns), 0);
      gint64 end_ns = MAX (convert_time (self, bounds.end_ns), start_ns + 1);

      converted = fg_selection_new_time (today->frames, (FgRange){ start_ns, end_ns });
    }
  return fg_selection_dup_text (converted);
}

/* The runs of a file are ordered by how likely they are to be wanted, which a correction may change. */
static FgProfile *
find_same_run (const GPtrArray *legacy_runs, const FgProfile *profile, guint run)
{
  for (guint i = 0; profile->stream_id != NULL && i < legacy_runs->len; i++)
    {
      FgProfile *legacy = g_ptr_array_index (legacy_runs, i);

      if (g_strcmp0 (legacy->stream_id, profile->stream_id) == 0)
        return legacy;
    }
  return profile->stream_id == NULL && run < legacy_runs->len ? g_ptr_array_index (legacy_runs, run) : NULL;
}

/**
 * fg_legacy_ranges_migrate:
 * @legacy_runs: (element-type FgProfile): a legacy reading of the file of @profile
 * @run: the index of @profile in its file
 *
 * Copies the ranges that are stored for the legacy reading to @profile, so that they select the same frames.
 */
gboolean
fg_legacy_ranges_migrate (const GPtrArray *legacy_runs, FgProfile *profile, guint run, GError **error)
{
  Readings readings = { find_same_run (legacy_runs, profile, run), profile };

  if (readings.legacy == NULL)
    return TRUE;

  g_autofree char *from = fg_profile_dup_fingerprint (readings.legacy);
  g_autofree char *to = fg_profile_dup_fingerprint (profile);
  return fg_saved_ranges_copy (from, to, convert_range, &readings, error);
}
