/* The figures of a call path or a function, and a compact array of them. */
#pragma once

#include "fg-types.h"
#include "fg-vector.h"

/* Times are nanoseconds. NAN is a figure that the format does not have. */
typedef struct
{
  /* FG_FIGURES_TIMES */
  double self_ns;
  double total_ns;
  /* FG_FIGURES_CALLS */
  double calls;
  double length_ns; /* the whole lengths of the calls, added up */
  double min_ns;
  double max_ns;
  /* FG_FIGURES_SAMPLES */
  double self_samples;
  double total_samples;
  /* FG_FIGURES_STATED */
  double stated_mean_ns;
  double main_ns;
  double worker_ns;
  double load_sum; /* the loads are shares of each bucket's own budget, which may change within a selection */
  double min_load;
  double max_load;
} FgFigures;

#define FG_FIGURES_INIT ((FgFigures){ NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN })

/* The figures that come and go together. */
typedef enum
{
  FG_FIGURES_TIMES = 1 << 0,
  FG_FIGURES_CALLS = 1 << 1,
  FG_FIGURES_SAMPLES = 1 << 2,
  FG_FIGURES_STATED = 1 << 3, /* only buckets have these */
  FG_FIGURES_ALL = (1 << 4) - 1,
} FgFigureSets;

/* It stores only the sets that a profile can have, which for slices or samples is under half of them. The
 * others read as NAN. */
typedef struct
{
  FgVector items;
  FgFigureSets sets; /* always with FG_FIGURES_TIMES */
} FgFigureArray;

void fg_figures_add (FgFigures *sum, const FgFigures *more, gboolean with_total);
double fg_figures_get_mean_ns (const FgFigures *self);
FgFigures fg_figures_make_sample (FgFigureSets sets);

FgFigureArray fg_figure_array_make (FgFigureSets sets);
void fg_figure_array_append (FgFigureArray *self, const FgFigures *figures);
FgFigures fg_figure_array_get (const FgFigureArray *self, gsize index);
void fg_figure_array_set (FgFigureArray *self, gsize index, const FgFigures *figures);
void fg_figure_array_add (FgFigureArray *self, gsize index, const FgFigures *more, gboolean with_total);
void fg_figure_array_swap (FgFigureArray *self, gsize first, gsize second);
