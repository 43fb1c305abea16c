/* A histogram of lengths, and beside it their percentile curve. */
#pragma once

#include "fg-paint-state.h"

void fg_paint_distribution (FgCanvas *canvas, const FgDistribution *lengths, const GArray *others,
                            const char *title);
