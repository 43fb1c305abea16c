/* The time ruler and a flame chart for each thread.
 *
 * Its signal "cursor-moved" (const FgTimelineHit *) says that a box or heading was chosen. */
#pragma once

#include "fg-time-plot.h"

#define FG_TYPE_TIMELINE (fg_timeline_get_type ())
G_DECLARE_FINAL_TYPE (FgTimeline, fg_timeline, FG, TIMELINE, FgTimePlot)

void fg_timeline_arrange (FgTimeline *self, const char *command);
