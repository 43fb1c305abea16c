/* Where an audio engine stopped or changed its buffer, labelled on the frame bars. */
#pragma once

#include "fg-axis.h"
#include "fg-frame-set.h"

char *fg_describe_break (const FgFrame *before, const FgFrame *after);
void fg_paint_breaks (FgCanvas *canvas, const FgFrameSet *frames, const FgAxis *axis, double top,
                      double bottom);
