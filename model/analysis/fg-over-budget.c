#include "fg-over-budget.h"

#define FEWEST_FRAMES 5

/* Most of the frames that are no hitches must be over budget too, or else the hitches are the answer. They
 * always are where every frame over budget is a hitch, as in audio. */
gboolean
fg_is_mostly_over_budget (const FgFrameSet *frames, const FgFrameStats *stats, gsize n_hitches)
{
  return !frames->words->over_budget_is_hitch && stats->n_frames >= FEWEST_FRAMES
         && 2 * stats->n_over_budget > stats->n_frames + n_hitches;
}
