/* The time ruler and a flame chart for each thread. */
#pragma once

#include "fg-time-plot.h"

#define FG_TYPE_TIMELINE (fg_timeline_get_type ())
G_DECLARE_FINAL_TYPE (FgTimeline, fg_timeline, FG, TIMELINE, FgTimePlot)

void fg_timeline_arrange (FgTimeline *self, const char *command);
char *fg_timeline_dup_details (FgTimeline *self);
