/* A bar for each frame, with the budget line. It doubles as the timeline's overview. */
#pragma once

#include "fg-time-plot.h"

#define FG_TYPE_FRAME_BARS (fg_frame_bars_get_type ())
G_DECLARE_FINAL_TYPE (FgFrameBars, fg_frame_bars, FG, FRAME_BARS, FgTimePlot)
