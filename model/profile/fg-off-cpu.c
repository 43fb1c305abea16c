#include "fg-off-cpu.h"

#include "fg-profile.h"

/* Returns: the index of the first entry of @thread that ends after @time_ns, or else of a later thread's. */
static gsize
seek (const FgProfile *self, guint32 thread, gint64 time_ns)
{
  gsize low = 0;
  gsize high = self->n_off_cpu;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;
      const FgOffCpu *entry = &self->off_cpu[middle];

      if (entry->thread < thread || (entry->thread == thread && entry->range.end_ns <= time_ns))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* Where @range takes in only part of a slice's own time, it gets that share of the slice's time off the CPU.
 * Returns: how long @thread was inside slices but off the CPU within @range; NAN if it has no CPU times. */
double
fg_profile_get_off_cpu_ns (const FgProfile *self, guint32 thread, FgRange range)
{
  gsize first = seek (self, thread, G_MININT64);
  double off_ns = 0;

  if (first == self->n_off_cpu || self->off_cpu[first].thread != thread)
    return NAN;
  for (gsize i = seek (self, thread, range.start_ns); i < self->n_off_cpu; i++)
    {
      const FgOffCpu *entry = &self->off_cpu[i];

      if (entry->thread != thread || entry->range.start_ns >= range.end_ns)
        break;

      gint64 overlap_ns =
          MIN (entry->range.end_ns, range.end_ns) - MAX (entry->range.start_ns, range.start_ns);
      if (overlap_ns > 0)
        off_ns +=
            entry->off_ns * (double) overlap_ns / (double) (entry->range.end_ns - entry->range.start_ns);
    }
  return off_ns;
}
