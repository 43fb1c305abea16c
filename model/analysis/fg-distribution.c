#include "fg-distribution.h"

#include "fg-order-stats.h"

/* Returns: (transfer full): the costs of the selected frames. */
FgDistribution
fg_distribution_of_frames (const FgScope *scope)
{
  FgDistribution self = { g_new (double, fg_selection_count_frames (scope->selection) + 1), 0 };

  FG_FOR_EACH_FRAME (scope->selection, i)
    if (scope->frames->frames[i].cost_ns != FG_NO_TIME)
      self.sorted_ns[self.count++] = (double) scope->frames->frames[i].cost_ns;
  fg_sort_doubles (self.sorted_ns, self.count);
  return self;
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
