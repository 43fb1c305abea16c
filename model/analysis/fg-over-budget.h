/* Whether frames are slow throughout, so that none stands out as a hitch. */
#pragma once

#include "fg-frame-stats.h"

gboolean fg_is_mostly_over_budget (const FgFrameSet *frames, const FgFrameStats *stats, gsize n_hitches);
