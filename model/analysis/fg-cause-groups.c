#include "fg-cause-groups.h"

#include "fg-pair-map.h"

static void
clear_group (gpointer data)
{
  g_array_unref (((FgCauseGroup *) data)->hitches);
}

static gint
compare_groups (gconstpointer a, gconstpointer b)
{
  return FG_COMPARE (((const FgCauseGroup *) b)->excess_ns, ((const FgCauseGroup *) a)->excess_ns);
}

/* Returns: (transfer full) (element-type FgCauseGroup): the most time lost first. */
GArray *
fg_hitches_group (const FgProfile *profile, const GArray *hitches)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (FgCauseGroup));
  g_auto (FgPairMap) by_cause = { 0 };

  g_array_set_clear_func (groups, clear_group);
  for (guint i = 0; i < hitches->len; i++)
    {
      const FgHitch *hitch = &g_array_index (hitches, FgHitch, i);
      guint index = fg_pair_map_intern (&by_cause, hitch->cause.kind,
                                        fg_cause_get_symbol (&hitch->cause, profile), groups->len);

      if (index == groups->len)
        g_array_append_vals (groups,
                             &(FgCauseGroup){ .hitches = g_array_new (FALSE, FALSE, sizeof (FgHitch)) }, 1);

      FgCauseGroup *group = &g_array_index (groups, FgCauseGroup, index);
      g_array_append_vals (group->hitches, hitch, 1);
      group->excess_ns += fg_add_known (hitch->excess_ns, 0);
      if (hitch->excess_ns > g_array_index (group->hitches, FgHitch, group->worst).excess_ns)
        group->worst = group->hitches->len - 1;
    }
  g_array_sort (groups, compare_groups);
  return groups;
}
