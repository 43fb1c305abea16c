#include "fg-column-help.h"

#include <glib/gi18n.h>

/* An id means the same in every table that has it. Columns whose title says it all are left out. */
static const struct
{
  const char *id;
  const char *help;
} columns[] = {
  { "self_ms", N_ ("Time in the function itself, without what it calls") },
  { "total_ms", N_ ("Time in the function and in all that it calls") },
  { "self_pct", N_ ("Self time, as a share of all the busy time in the selection") },
  { "total_pct", N_ ("Total time, as a share of all the busy time in the selection") },
  { "extra_ms", N_ ("Self time beyond what usual frames nearby take") },
  { "total_extra_ms", N_ ("Total time beyond what usual frames nearby take") },
  { "calls", N_ ("How often it was called") },
  { "self_samples", N_ ("Samples in which the function itself was running") },
  { "total_samples", N_ ("Samples in which it was anywhere on the stack") },
  { "mean_ms", N_ ("The mean length of one call") },
  { "min_ms", N_ ("The shortest call") },
  { "max_ms", N_ ("The longest call") },
  { "main_ms", N_ ("Time on the main thread") },
  { "worker_ms", N_ ("Time on worker threads") },
  { "total_load_pct", N_ ("Its time, as a share of the time of all buffers") },
  { "mean_load_pct", N_ ("The share of one buffer’s time that it takes on average") },
  { "min_load_pct", N_ ("The least that it took of one buffer’s time") },
  { "max_load_pct", N_ ("The most that it took of one buffer’s time. More than all of it is a dropout") },
  { "longest_hold_ms", N_ ("Its longest DPC or interrupt. Meanwhile no program can use that processor") },
  { "dpcs", N_ ("Deferred procedure calls: work that a driver does ahead of all programs") },
  { "cost_ms", N_ ("The time that is held against the budget") },
  { "busy_ms", N_ ("Time spent working, and not waiting") },
  { "idle_ms", N_ ("Time spent waiting") },
  { "running_ms", N_ ("Time on a processor") },
  { "ready_ms", N_ ("Time in which it could have run, but had no processor") },
  { "blocked_ms", N_ ("Time asleep, or waiting for a lock, a device or another thread") },
  { "off_cpu_ms", N_ ("How much longer than usual the frame’s thread was ready or blocked") },
  { "ran_instead", N_ ("The thread that had the processor while the frame’s thread was ready") },
  { "budget_ms", N_ ("The longest that it may take") },
  { "typical_ms", N_ ("What the frames nearby cost") },
  { "excess_ms", N_ ("Time beyond what usual frames take") },
  { "cause", N_ ("What took most of the lost time") },
  { "cause_ms", N_ ("How much longer than usual the cause took") },
  { "also", N_ ("Further causes, the largest first") },
  { "via", N_ ("The call that waited for the cause") },
  { "episode", N_ ("Hitches that belong together have the same number") },
  { "period_frames", N_ ("How many frames pass from one hitch to the next") },
  { "growth_per_min", N_ ("How much it grows in a minute") },
  { "evidence", N_ ("Why the verdict is what it is") },
  { "typical_change_pct",
    N_ ("The change with the slowest calls set aside, which a busy machine hardly moves") },
  { "total_change", N_ ("The change of the function together with all that it calls") },
  { "noise", N_ ("The change that chance alone could make") },
};

/* Returns: (transfer none) (nullable): a translated phrase. */
const char *
fg_column_get_help (const FgColumn *column)
{
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    if (g_str_equal (columns[i].id, column->id))
      return _ (columns[i].help);
  return NULL;
}
