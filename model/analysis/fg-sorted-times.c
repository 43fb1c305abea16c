#include "fg-sorted-times.h"

#include "fg-order-stats.h"

/* Beside the log's times */
#define COST FG_N_TIMES

static FgCarry *
find_carry (const FgProfile *profile, const FgFrameSet *frames, const FgSelection *selection)
{
  return fg_selection_count_frames (selection) == frames->n_frames ? fg_carry_find (profile, frames) : NULL;
}

/* Returns: (transfer none) (nullable): the carry of a growing log, if all its frames are selected. */
FgCarry *
fg_scope_find_carry (const FgScope *scope)
{
  return find_carry (scope->profile, scope->frames, scope->selection);
}

/* @all: (inout): starts with @n_new sorted values, and has room for @old too */
static void
merge (double *all, gsize n_new, const double *old, gsize n_old)
{
  g_autofree double *added = g_memdup2 (all, (n_new + 1) * sizeof *all);
  gsize n_merged = 0;

  for (gsize i = 0; i < n_new; i++)
    {
      gsize end = n_merged;

      for (gsize high = n_old; end < high;)
        {
          gsize middle = end + (high - end) / 2;

          if (old[middle] < added[i])
            end = middle + 1;
          else
            high = middle;
        }
      memcpy (all + n_merged + i, old + n_merged, (end - n_merged) * sizeof *all);
      all[end + i] = added[i];
      n_merged = end;
    }
  memcpy (all + n_merged + n_new, old + n_merged, (n_old - n_merged) * sizeof *all);
}

static FgSortedTimes
sort_times (const FgProfile *profile, const FgFrameSet *frames, const FgSelection *selection, FgTimeKind kind)
{
  FgCarry *carry = find_carry (profile, frames, selection);
  g_autofree char *name = g_strdup_printf ("sorted %u", kind);
  gsize n_covered = 0;
  g_autoptr (GBytes) old = fg_carry_recall (carry, frames, name, &n_covered);
  gsize n_old = old != NULL ? g_bytes_get_size (old) / sizeof (double) : 0;

  if (n_old > 0 && n_covered == frames->n_frames)
    return (FgSortedTimes){ g_bytes_get_data (old, NULL), n_old, g_bytes_ref (old) };

  double *times_ns = g_new (double, fg_selection_count_frames (selection) + 1);
  gsize n_new = 0;
  FG_FOR_EACH_FRAME_FROM (selection, n_covered, i)
    {
      gint64 time_ns = kind == COST ? frames->frames[i].cost_ns : frames->times[i].ns[kind];

      if (time_ns != FG_NO_TIME)
        times_ns[n_new++] = (double) time_ns;
    }
  fg_sort_doubles (times_ns, n_new);
  if (n_old > 0)
    merge (times_ns, n_new, g_bytes_get_data (old, NULL), n_old);

  FgSortedTimes self = { times_ns, n_old + n_new,
                         g_bytes_new_take (times_ns, (n_old + n_new) * sizeof *times_ns) };
  fg_carry_keep (carry, frames, name, self.owner);
  return self;
}

/* Returns: (transfer full) */
FgSortedTimes
fg_sort_costs (const FgProfile *profile, const FgFrameSet *frames, const FgSelection *selection)
{
  return sort_times (profile, frames, selection, COST);
}

/* The frames must have a log's times. Returns: (transfer full) */
FgSortedTimes
fg_sort_log_times (const FgScope *scope, FgTimeKind kind)
{
  return sort_times (scope->profile, scope->frames, scope->selection, kind);
}

void
fg_sorted_times_clear (FgSortedTimes *self)
{
  g_clear_pointer (&self->owner, g_bytes_unref);
}
