/* The frame bars, or an activity strip for a profile with no frames. */
#pragma once

#include "fg-paint-state.h"

void fg_paint_frames (FgCanvas *canvas, const FgPaintState *state);
gsize fg_find_frame (const FgFrameSet *frames, const FgAxis *axis, double x);
