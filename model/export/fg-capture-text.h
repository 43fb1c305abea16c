/* A whole capture in a few figures, for the line under the headline. */
#pragma once

#include "fg-frame-stats.h"

char *fg_dup_capture_figures (const FgScope *scope, const FgFrameStats *stats);
