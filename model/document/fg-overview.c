#include "fg-overview.h"

#include "fg-derived-counters.h"
#include "fg-log-causes.h"
#include "fg-over-budget.h"
#include "fg-span-sums.h"

static gint
compare_most_lost_first (gconstpointer first, gconstpointer second)
{
  return FG_COMPARE ((*(const FgEpisode *const *) second)->excess_ns,
                     (*(const FgEpisode *const *) first)->excess_ns);
}

static void
list_episodes (FgOverview *self)
{
  self->cause_parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < self->causes->len; i++)
    g_ptr_array_add (self->cause_parts, fg_cause_group_list_parts (
                                            &g_array_index (self->causes, FgCauseGroup, i), self->stutters));
  self->long_episodes = g_ptr_array_new ();
  for (guint i = 0; i < self->stutters->episodes->len; i++)
    {
      FgEpisode *episode = &g_array_index (self->stutters->episodes, FgEpisode, i);

      if (episode->n_hitches > 1)
        g_ptr_array_add (self->long_episodes, episode);
    }
  g_ptr_array_sort (self->long_episodes, compare_most_lost_first);
}

/* The selection of @selected is ignored. Returns: (transfer full) */
FgOverview *
fg_overview_compute (const FgScope *selected)
{
  FgScope *scope = fg_scope_with_selection (selected, fg_selection_new_all (selected->frames));
  FgOverview *self = g_new0 (FgOverview, 1);
  g_autofree char *screen_remark = fg_dup_screen_remark (scope);

  fg_span_sums_prepare (scope->profile);
  self->scope = scope;
  self->stats = fg_frame_stats_measure (scope);
  self->series = fg_profile_get_series (scope->profile);
  self->mipmaps = fg_slice_mipmaps_new (scope->profile);
  if (scope->frames->n_frames == 0)
    self->frame_guess = fg_frame_guess_find (scope->profile);
  self->stutters = fg_stutters_find (scope);
  self->hitches = self->stutters->hitches;
  self->causes = fg_hitches_group (scope->profile, self->hitches);
  list_episodes (self);
  self->is_mostly_over_budget = fg_is_mostly_over_budget (scope->frames, &self->stats, self->hitches->len);
  self->has_answer = self->hitches->len > 0 || self->is_mostly_over_budget || screen_remark != NULL;
  self->leaks = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (guint i = 0; i < self->series->len; i++)
    {
      FgLeak leak = fg_leak_assess (g_ptr_array_index (self->series, i), scope->selection);

      if (leak.verdict == FG_LEAK_GROWING || leak.verdict == FG_LEAK_LIKELY)
        g_hash_table_insert (self->leaks, g_ptr_array_index (self->series, i),
                             g_memdup2 (&leak, sizeof leak));
    }
  return self;
}

void
fg_overview_free (FgOverview *self)
{
  fg_frame_guess_clear (&self->frame_guess);
  fg_slice_mipmaps_free (self->mipmaps);
  g_hash_table_unref (self->leaks);
  g_ptr_array_unref (self->long_episodes);
  g_ptr_array_unref (self->cause_parts);
  g_array_unref (self->causes);
  fg_stutters_unref (self->stutters);
  fg_scope_unref (self->scope);
  g_free (self);
}
