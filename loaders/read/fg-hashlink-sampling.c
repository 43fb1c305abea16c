#include "fg-hashlink-sampling.h"

#include <glib/gi18n.h>

#define LONGEST_GAP_INTERVALS 3

/* Returns: the longest gap that is one sample's length. A longer one is a pause. */
gint64
fg_hashlink_get_longest_gap (gint64 interval_ns)
{
  return MIN (interval_ns, G_MAXINT64 / LONGEST_GAP_INTERVALS) * LONGEST_GAP_INTERVALS;
}

/* A sampler that fell behind catches up in bursts, whose samples all see the same stack. */
gboolean
fg_hashlink_is_burst (gint64 gap_ns, gint64 interval_ns)
{
  return gap_ns < interval_ns / 4;
}

void
fg_hashlink_warn_of_starved_sampler (FgBuilder *builder)
{
  fg_builder_warn (builder, 1,
                   _ ("The sampler was starved and took most samples in bursts, so the figures may mislead; "
                      "record again on a quieter machine or at a lower rate"));
}
