/* The band that shows when a thread was running, ready and blocked. */
#pragma once

#include "fg-axis.h"

#define FG_STATE_BAND_HEIGHT 9

void fg_paint_state_band (FgCanvas *canvas, const FgThreadStates *states, const FgAxis *axis, double y);
double fg_paint_state_legend (FgCanvas *canvas, FgBox room);
