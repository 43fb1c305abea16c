#include "fg-same-capture.h"

#include <string.h>

#include "fg-saved-ranges.h"

static gboolean
are_same_figure (double a, double b)
{
  return a == b || (isnan (a) && isnan (b));
}

static gsize
count_entries (const FgTrack *track)
{
  const FgBucket *last = track->n_buckets > 0 ? &track->buckets[track->n_buckets - 1] : NULL;

  return last != NULL ? last->first_entry + last->n_entries : 0;
}

static gboolean
are_same_track (const FgTrack *a, const FgTrack *b)
{
  if (a->n_spans != b->n_spans || count_entries (a) != count_entries (b))
    return FALSE;
  for (gsize i = 0; i < a->n_spans; i++)
    if (a->spans[i].node != b->spans[i].node || a->spans[i].length_ns != b->spans[i].length_ns)
      return FALSE;
  for (gsize i = 0; i < count_entries (a); i++)
    if (a->entries[i].node != b->entries[i].node
        || !are_same_figure (a->entries[i].samples, b->entries[i].samples)
        || !are_same_figure (a->entries[i].total_ns, b->entries[i].total_ns))
      return FALSE;
  return TRUE;
}

/* Returns: whether both hold the same recording, under whatever name. The fingerprint alone will not do, as
 * it leaves out which function each figure belongs to. */
gboolean
fg_profile_is_same_capture (const FgProfile *a, const FgProfile *b)
{
  if (a == b)
    return TRUE;
  if (a->duration_ns != b->duration_ns || a->frames->n_frames != b->frames->n_frames
      || a->n_symbols != b->n_symbols || a->n_tracks != b->n_tracks || a->n_metrics != b->n_metrics)
    return FALSE;
  for (guint32 i = 0; i < a->n_symbols; i++)
    if (strcmp (a->symbols[i].name, b->symbols[i].name) != 0)
      return FALSE;
  for (guint32 i = 0; i < a->n_tracks; i++)
    if (!are_same_track (&a->tracks[i], &b->tracks[i]))
      return FALSE;
  for (gsize i = 0; i < a->frames->n_frames; i++)
    if (a->frames->frames[i].cost_ns != b->frames->frames[i].cost_ns)
      return FALSE;

  g_autofree char *a_fingerprint = fg_profile_dup_fingerprint (a);
  g_autofree char *b_fingerprint = fg_profile_dup_fingerprint (b);
  return g_str_equal (a_fingerprint, b_fingerprint);
}
