#include "fg-overlaid-runs.h"

/* @runs: (nullable) */
static void
add_side (GArray *list, FgSide side, const GPtrArray *runs, const FgScope *own)
{
  for (guint i = 0; runs != NULL && i < runs->len; i++)
    {
      const FgScope *run = g_ptr_array_index (runs, i);

      if (run->profile == own->profile || run->frames->n_frames == 0
          || run->frames->cost_kind != own->frames->cost_kind)
        continue;

      FgOverlaidRun overlaid = { run->frames, side,
                                 run->frames->frames[0].start_ns - own->frames->frames[0].start_ns };
      g_array_append_val (list, overlaid);
    }
}

/* @sides: (nullable). Returns: (transfer full) (element-type FgOverlaidRun): the runs whose frames have costs
 * of the same kind as those of @own. */
GArray *
fg_list_overlaid_runs (const FgComparison *sides, const FgScope *own)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (FgOverlaidRun));

  if (sides != NULL && own->frames->n_frames > 0 && own->frames->words->has_cost)
    {
      add_side (list, FG_SIDE_BASE, sides->base, own);
      add_side (list, FG_SIDE_NEW, sides->next, own);
    }
  return list;
}

/* Returns: the highest cost of any frame; 0 if there are no runs. */
double
fg_overlaid_runs_find_longest_ns (const GArray *runs)
{
  gint64 longest_ns = 0;

  for (guint run = 0; run < runs->len; run++)
    {
      const FgFrameSet *frames = g_array_index (runs, FgOverlaidRun, run).frames;

      for (gsize i = 0; i < frames->n_frames; i++)
        longest_ns = MAX (longest_ns, frames->frames[i].cost_ns);
    }
  return (double) longest_ns;
}

/* Returns: the highest mean frame cost of any run; 0 if there are none. */
double
fg_overlaid_runs_find_highest_mean_ns (const GArray *runs)
{
  double highest_ns = 0;

  for (guint run = 0; run < runs->len; run++)
    {
      const FgFrameSet *frames = g_array_index (runs, FgOverlaidRun, run).frames;
      double sum_ns = 0;

      for (gsize i = 0; i < frames->n_frames; i++)
        sum_ns += (double) MAX (frames->frames[i].cost_ns, 0);
      highest_ns = fmax (highest_ns, sum_ns / (double) frames->n_frames);
    }
  return highest_ns;
}

/* @sides: (nullable). Returns: where a time axis must end to hold @own and every run that is laid over it. */
gint64
fg_find_overlaid_end_ns (const FgComparison *sides, const FgScope *own)
{
  g_autoptr (GArray) runs = fg_list_overlaid_runs (sides, own);
  gint64 end_ns = own->profile->duration_ns;

  for (guint i = 0; i < runs->len; i++)
    {
      const FgOverlaidRun *run = &g_array_index (runs, FgOverlaidRun, i);

      end_ns = MAX (end_ns, run->frames->frames[run->frames->n_frames - 1].end_ns - run->shift_ns);
    }
  return end_ns;
}
