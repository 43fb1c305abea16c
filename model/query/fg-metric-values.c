/* Works out a format's own figures for a selection. */
#include "fg-selection.h"

/* Returns: the figure for @selection; NAN if it holds no point, or nothing to divide by. */
double
fg_metric_evaluate (const FgMetric *self, const FgProfile *profile, const FgSelection *selection)
{
  g_autofree FgRange *ranges = g_new (FgRange, selection->n_parts);

  for (gsize i = 0; i < selection->n_parts; i++)
    ranges[i] = selection->parts[i].range;

  FgMetricInput input = { .profile = profile,
                          .ranges = ranges,
                          .n_ranges = selection->n_parts,
                          .bounds = fg_selection_get_bounds (selection, profile),
                          .seconds = (double) fg_selection_get_length_ns (selection, profile) / 1e9 };
  return (self->scale != 0 ? self->scale : 1) * self->measure (self, &input);
}
