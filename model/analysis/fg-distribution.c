#include "fg-distribution.h"

#include "fg-order-stats.h"
#include "fg-sorted-times.h"

/* Returns: (transfer full): the costs of the selected frames. */
FgDistribution
fg_distribution_of_frames (const FgScope *scope)
{
  g_auto (FgSortedTimes) sorted = fg_sort_costs (scope->profile, scope->frames, scope->selection);

  return (FgDistribution){ g_memdup2 (sorted.ns, MAX (sorted.count, 1) * sizeof (double)), sorted.count };
}

/* @function: (nullable): a name. @slowest: (out): set if there are any calls.
 * Returns: (transfer full): the lengths of the function's calls. */
FgDistribution
fg_distribution_of_calls (const FgScope *scope, const char *function, FgOccurrence *slowest)
{
  g_autofree guint8 *marks = fg_mark_named (scope->profile, function);
  g_autoptr (GArray) calls = fg_list_calls (scope, marks);
  FgDistribution self = { g_new (double, calls->len + 1), calls->len };

  for (guint i = 0; i < calls->len; i++)
    {
      const FgOccurrence *call = &g_array_index (calls, FgOccurrence, i);

      self.sorted_ns[i] = (double) (call->range.end_ns - call->range.start_ns);
      if (i == 0 || self.sorted_ns[i] > (double) (slowest->range.end_ns - slowest->range.start_ns))
        *slowest = *call;
    }
  fg_sort_doubles (self.sorted_ns, self.count);
  return self;
}

void
fg_distribution_clear (FgDistribution *self)
{
  g_free (self->sorted_ns);
  *self = (FgDistribution){ 0 };
}
