#include "fg-spike-causes.h"

#include "fg-call-tree.h"

/* A spike list has no typical frames to compare with, so its largest entry is taken as the cause. */
void
fg_explain_by_spike_list (const FgProfile *profile, const FgTrack *track, const FgFrame *frame,
                          FgHitch *hitch)
{
  gsize bucket = 0;

  if (fg_track_find_buckets (track, (FgRange){ frame->start_ns, frame->end_ns }, &bucket) == 0)
    return;
  for (gsize i = 0; i < track->buckets[bucket].n_entries; i++)
    {
      const FgBucketEntry *entry = &track->entries[track->buckets[bucket].first_entry + i];

      if (entry->self_ns > fg_add_known (hitch->cause.rise_ns, 0)
          && !fg_symbol_is_container (&profile->symbols[profile->nodes[entry->node].symbol]))
        {
          hitch->cause.kind = FG_CAUSE_FUNCTION;
          hitch->cause.call = (FgCall){ entry->node, (guint32) (track - profile->tracks) };
          hitch->cause.rise_ns = entry->self_ns;
        }
    }
}
