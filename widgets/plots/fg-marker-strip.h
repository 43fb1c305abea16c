/* Songs and markers on the frame bars' axis. A click selects a span; two clicks, from one marker to another.
 */
#pragma once

#include "fg-time-plot.h"

#define FG_TYPE_MARKER_STRIP (fg_marker_strip_get_type ())
G_DECLARE_FINAL_TYPE (FgMarkerStrip, fg_marker_strip, FG, MARKER_STRIP, FgTimePlot)
