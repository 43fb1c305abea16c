#include "fg-figures.h"

#include <string.h>

#define OFFSET(figure) G_STRUCT_OFFSET (FgFigures, figure)

/* Where each of FgFigureSets starts in FgFigures, and where the last one ends. */
static const gsize set_offsets[] = { OFFSET (self_ns), OFFSET (calls), OFFSET (self_samples),
                                     OFFSET (stated_mean_ns), sizeof (FgFigures) };
#define N_SETS (G_N_ELEMENTS (set_offsets) - 1)

static inline gsize
get_set_size (gsize set)
{
  return set_offsets[set + 1] - set_offsets[set];
}

/* As fmin() and fmax(), which are calls into the C library. */
static inline double
min_known (double a, double b)
{
  return isnan (a) || b < a ? b : a;
}

static inline double
max_known (double a, double b)
{
  return isnan (a) || b > a ? b : a;
}

/* Pass FALSE for @with_total where the time of @more is already within the total of @sum. */
void
fg_figures_add (FgFigures *sum, const FgFigures *more, gboolean with_total)
{
  sum->self_ns = fg_add_known (sum->self_ns, more->self_ns);
  sum->calls = fg_add_known (sum->calls, more->calls);
  sum->self_samples = fg_add_known (sum->self_samples, more->self_samples);
  sum->length_ns = fg_add_known (sum->length_ns, more->length_ns);
  sum->main_ns = fg_add_known (sum->main_ns, more->main_ns);
  sum->worker_ns = fg_add_known (sum->worker_ns, more->worker_ns);
  sum->load_sum = fg_add_known (sum->load_sum, more->load_sum);
  sum->min_load = min_known (sum->min_load, more->min_load);
  sum->max_load = max_known (sum->max_load, more->max_load);
  sum->min_ns = min_known (sum->min_ns, more->min_ns);
  sum->max_ns = max_known (sum->max_ns, more->max_ns);
  /* Two stated means cannot be merged without their counts; a table shows infinity as empty. */
  if (!isnan (more->stated_mean_ns))
    sum->stated_mean_ns = isnan (sum->stated_mean_ns) ? more->stated_mean_ns : (double) INFINITY;
  if (with_total)
    {
      sum->total_ns = fg_add_known (sum->total_ns, more->total_ns);
      sum->total_samples = fg_add_known (sum->total_samples, more->total_samples);
    }
}

double
fg_figures_get_mean_ns (const FgFigures *self)
{
  return self->calls > 0 && !isnan (self->length_ns) ? self->length_ns / self->calls : self->stated_mean_ns;
}

static inline FgFigures
unpack (const guint8 *packed, FgFigureSets sets)
{
  FgFigures figures = FG_FIGURES_INIT;

#pragma GCC unroll 4
  for (gsize set = 0; set < N_SETS; set++)
    if ((sets & 1U << set) != 0)
      {
        memcpy ((guint8 *) &figures + set_offsets[set], packed, get_set_size (set));
        packed += get_set_size (set);
      }
  return figures;
}

/* Returns: 1 for each figure of @sets, and NAN for the others. */
FgFigures
fg_figures_make_sample (FgFigureSets sets)
{
  static const FgFigures ones = { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 };

  return unpack ((const guint8 *) &ones, sets);
}

/* Returns: (transfer full): an empty array. Clear its items to free it. */
FgFigureArray
fg_figure_array_make (FgFigureSets sets)
{
  FgFigureArray self = { .sets = sets | FG_FIGURES_TIMES };

  for (gsize set = 0; set < N_SETS; set++)
    if ((self.sets & 1U << set) != 0)
      self.items.item_size += get_set_size (set);
  return self;
}

static inline guint8 *
get_item (const FgFigureArray *self, gsize index)
{
  return (guint8 *) self->items.data + index * self->items.item_size;
}

FgFigures
fg_figure_array_get (const FgFigureArray *self, gsize index)
{
  return unpack (get_item (self, index), self->sets);
}

void
fg_figure_array_set (FgFigureArray *self, gsize index, const FgFigures *figures)
{
  guint8 *packed = get_item (self, index);

#pragma GCC unroll 4
  for (gsize set = 0; set < N_SETS; set++)
    if ((self->sets & 1U << set) != 0)
      {
        memcpy (packed, (const guint8 *) figures + set_offsets[set], get_set_size (set));
        packed += get_set_size (set);
      }
}

void
fg_figure_array_append (FgFigureArray *self, const FgFigures *figures)
{
  fg_vector_extend (&self->items, 1);
  fg_figure_array_set (self, self->items.len - 1, figures);
}

/* As fg_figures_add(). */
void
fg_figure_array_add (FgFigureArray *self, gsize index, const FgFigures *more, gboolean with_total)
{
  FgFigures sum = fg_figure_array_get (self, index);

  fg_figures_add (&sum, more, with_total);
  fg_figure_array_set (self, index, &sum);
}

void
fg_figure_array_swap (FgFigureArray *self, gsize first, gsize second)
{
  double *a = (gpointer) get_item (self, first);
  double *b = (gpointer) get_item (self, second);

  for (gsize i = 0; i < self->items.item_size / sizeof (double); i++)
    {
      double kept = a[i];

      a[i] = b[i];
      b[i] = kept;
    }
}
