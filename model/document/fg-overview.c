#include "fg-overview.h"

#include "fg-derived-counters.h"
#include "fg-span-sums.h"

/* The selection of @selected is ignored. Returns: (transfer full) */
FgOverview *
fg_overview_compute (const FgScope *selected)
{
  FgScope *scope = fg_scope_with_selection (selected, fg_selection_new_all (selected->frames));
  FgOverview *self = g_new0 (FgOverview, 1);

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
  g_array_unref (self->causes);
  fg_stutters_unref (self->stutters);
  fg_scope_unref (self->scope);
  g_free (self);
}
