/* The flame graph of a tree, callers at the top. */
#pragma once

#include "fg-paint-state.h"

typedef struct
{
  guint32 node; /* FG_NONE for the row that stands for the whole */
  guint32 row;
  double x;
  double width;
  guint32 n_folded;    /* how many nodes, from this one on, share the box as the trunk; 0 for a plain box */
  guint32 n_merged;    /* how many narrow siblings, from this one on, share the box as a filler; likewise */
  double merged_width; /* theirs together, as the tree has it */
} FgFlameBox;

/* It borrows all that it points to. */
typedef struct
{
  const FgCallTree *tree;
  const double *base;     /* (nullable) (array): each node's width in what it is compared with */
  const GArray *boxes;    /* FgFlameBox */
  double frame_divisor;   /* the frames that figures are averaged over; 1 for sums */
  gboolean is_per_second; /* @frame_divisor counts seconds instead */
} FgFlame;

guint32 fg_flame_find_cause (const FgPaintState *state, const FgCallTree *tree);
guint32 fg_flame_count_trunk (const FgPaintState *state, const FgCallTree *tree);
GArray *fg_flame_lay_out (const FgCallTree *tree, guint32 zoomed, guint32 n_folded, double width);

void fg_paint_flame (FgCanvas *canvas, const FgPaintState *state, const FgFlame *flame);
char *fg_flame_format_width (const FgFlame *flame, double width);
char *fg_flame_dup_filler_name (const FgFlameBox *filler);
char *fg_flame_dup_step_name (const FgPaintState *state, const FgFlame *flame, guint32 node);
