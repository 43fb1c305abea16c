/* The flame graph of a tree, callers at the top. */
#pragma once

#include "fg-paint-state.h"

typedef struct
{
  guint32 node; /* FG_NONE for the row that stands for the whole */
  guint32 row;
  double x;
  double width;
} FgFlameBox;

GArray *fg_flame_lay_out (const FgCallTree *tree, guint32 zoomed, double width);
void fg_paint_flame (FgCanvas *canvas, const FgPaintState *state, const FgCallTree *tree, const double *base,
                     const GArray *boxes);
char *fg_flame_format_width (const FgCallTree *tree, double width);
