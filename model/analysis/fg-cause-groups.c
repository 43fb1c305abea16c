#include "fg-cause-groups.h"

#include "fg-pair-map.h"

static void
clear_group (gpointer data)
{
  g_array_unref (((FgCauseGroup *) data)->hitches);
}

static gint
compare_tallies (gconstpointer a, gconstpointer b)
{
  return FG_COMPARE (((const FgCauseTally *) b)->excess_ns, ((const FgCauseTally *) a)->excess_ns);
}

static guint
number_cause (FgPairMap *numbers, const FgProfile *profile, const FgHitch *hitch)
{
  return fg_pair_map_number (numbers, hitch->cause.kind, fg_cause_get_symbol (&hitch->cause, profile));
}

/* Returns: (transfer full) (element-type FgCauseTally): the most time lost first. It points into @hitches. */
GArray *
fg_hitches_tally (const FgProfile *profile, const GArray *hitches)
{
  GArray *tallies = g_array_new (FALSE, FALSE, sizeof (FgCauseTally));
  g_auto (FgPairMap) numbers = { 0 };

  for (guint i = 0; i < hitches->len; i++)
    {
      const FgHitch *hitch = &g_array_index (hitches, FgHitch, i);
      guint index = number_cause (&numbers, profile, hitch);

      if (index == tallies->len)
        g_array_append_vals (tallies, &(FgCauseTally){ .worst = hitch }, 1);

      FgCauseTally *tally = &g_array_index (tallies, FgCauseTally, index);
      tally->n_hitches++;
      tally->excess_ns += fg_add_known (hitch->excess_ns, 0);
      if (hitch->excess_ns > tally->worst->excess_ns)
        tally->worst = hitch;
    }
  g_array_sort (tallies, compare_tallies);
  return tallies;
}

/* Returns: (transfer full) (element-type FgCauseGroup): the most time lost first. */
GArray *
fg_hitches_group (const FgProfile *profile, const GArray *hitches)
{
  g_autoptr (GArray) tallies = fg_hitches_tally (profile, hitches);
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (FgCauseGroup));
  g_auto (FgPairMap) numbers = { 0 };

  g_array_set_clear_func (groups, clear_group);
  for (guint i = 0; i < tallies->len; i++)
    {
      const FgCauseTally *tally = &g_array_index (tallies, FgCauseTally, i);
      FgCauseGroup group = { g_array_sized_new (FALSE, FALSE, sizeof (FgHitch), tally->n_hitches),
                             tally->excess_ns };

      number_cause (&numbers, profile, tally->worst);
      g_array_append_val (groups, group);
    }
  for (guint i = 0; i < hitches->len; i++)
    {
      const FgHitch *hitch = &g_array_index (hitches, FgHitch, i);
      guint index = number_cause (&numbers, profile, hitch);
      FgCauseGroup *group = &g_array_index (groups, FgCauseGroup, index);

      if (hitch == g_array_index (tallies, FgCauseTally, index).worst)
        group->worst = group->hitches->len;
      g_array_append_vals (group->hitches, hitch, 1);
    }
  return groups;
}
