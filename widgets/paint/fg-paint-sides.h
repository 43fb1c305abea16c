/* How the charts tell the sides of a comparison apart: before is a dashed line in the text's colour, and
 * after a solid one in the accent's. */
#pragma once

#include "fg-canvas.h"
#include "fg-comparison.h"

void fg_stroke_side (FgCanvas *canvas, FgSide side, double line_width, double alpha);
double fg_measure_sides_legend (FgCanvas *canvas, const guint n_runs[2]);
void fg_paint_sides_legend (FgCanvas *canvas, FgBox box, const guint n_runs[2], gboolean has_bars);
