/* The answer when frames are slow throughout, so that none stands out as a hitch. */
#pragma once

#include "fg-frame-stats.h"

#define FG_MAX_TOP_COSTS 3

typedef struct
{
  guint32 symbol;
  double per_frame_ns; /* self time */
} FgTopCost;

gboolean fg_is_mostly_over_budget (const FgFrameSet *frames, const FgFrameStats *stats, gsize n_hitches);
guint fg_find_top_costs (const FgScope *scope, FgTopCost costs[FG_MAX_TOP_COSTS]);
