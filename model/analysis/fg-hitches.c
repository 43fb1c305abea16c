#include "fg-hitches.h"

#include "fg-causes.h"
#include "fg-interrupt.h"
#include "fg-log-causes.h"
#include "fg-state-causes.h"

#define MOST_IN_A_BURST 10

static FgStutters *
analyse (const FgScope *scope)
{
  const FgFrameVerdict *verdicts = fg_judge_frames (scope);
  FgStutters *self = g_atomic_rc_box_new (FgStutters);

  self->hitches = g_array_new (FALSE, FALSE, sizeof (FgHitch));
  for (gsize i = 0; i < scope->frames->n_frames; i++)
    {
      if (scope->frames->words->over_budget_is_hitch ? !fg_is_hitch (scope, i)
                                                     : verdicts[i].frame_class < FG_FRAME_SPIKE)
        continue;

      double cost_ns = (double) scope->frames->frames[i].cost_ns;
      FgHitch hitch = {
        .frame = i,
        .cost_ns = cost_ns,
        .typical_ns = verdicts[i].typical_ns,
        .excess_ns = cost_ns - verdicts[i].typical_ns,
        .cause = FG_CAUSE_INIT (FG_CAUSE_UNKNOWN),
        .is_in_stretch = verdicts[i].frame_class == FG_FRAME_STRETCH,
      };
      g_array_append_val (self->hitches, hitch);
    }
  fg_hitches_explain (scope, self->hitches);
  fg_hitches_explain_by_log (scope, self->hitches);
  fg_hitches_explain_by_states (scope, self->hitches);
  self->episodes = fg_episodes_find (scope->profile, self->hitches);
  return self;
}

/* They are computed once for a frame set, except where they depend on the budget.
 * Returns: (transfer full): the stutters of the whole capture, whatever is selected. */
FgStutters *
fg_stutters_find (const FgScope *scope)
{
  FgFrameSet *frames = scope->frames;

  if (frames->words->over_budget_is_hitch && scope->budget_ns > 0)
    return analyse (scope);
  if (g_once_init_enter (&frames->stutters))
    {
      frames->free_stutters = (GDestroyNotify) fg_stutters_unref;
      fg_interrupt_suspend ();
      g_once_init_leave (&frames->stutters, analyse (scope));
      fg_interrupt_resume ();
    }
  return g_atomic_rc_box_acquire (frames->stutters);
}

static void
clear_stutters (gpointer data)
{
  FgStutters *self = data;

  g_array_unref (self->hitches);
  g_array_unref (self->episodes);
}

void
fg_stutters_unref (FgStutters *self)
{
  g_atomic_rc_box_release_full (self, clear_stutters);
}

/* A short burst is felt as its longest frame, and a long episode as all the time that it lost. */
static double
get_severity_ns (const FgStutters *self, const FgEpisode *episode)
{
  return episode->n_hitches > MOST_IN_A_BURST
             ? episode->excess_ns
             : g_array_index (self->hitches, FgHitch, episode->example).excess_ns;
}

/* Start-up is slow in nearly every program, so it is the answer only if nothing stutters later.
 * Returns: (transfer none) (nullable): the example of the worst episode. */
const FgHitch *
fg_stutters_find_worst (const FgStutters *self)
{
  const FgEpisode *worst = NULL;

  for (guint i = 0; i < self->episodes->len; i++)
    {
      const FgEpisode *episode = &g_array_index (self->episodes, FgEpisode, i);
      gint later =
          worst != NULL ? (worst->kind == FG_EPISODE_LOADING) - (episode->kind == FG_EPISODE_LOADING) : 1;

      if (later > 0 || (later == 0 && get_severity_ns (self, episode) > get_severity_ns (self, worst)))
        worst = episode;
    }
  return worst != NULL ? &g_array_index (self->hitches, FgHitch, worst->example) : NULL;
}

/* Returns: (transfer full) (element-type FgHitch): those of the selection, in order. The array may be
 * shared, and must not be changed. */
GArray *
fg_hitches_find (const FgScope *scope)
{
  g_autoptr (FgStutters) all = fg_stutters_find (scope);

  if (fg_selection_count_frames (scope->selection) == scope->frames->n_frames)
    return g_array_ref (all->hitches);

  GArray *hitches = g_array_new (FALSE, FALSE, sizeof (FgHitch));
  for (guint i = 0; i < all->hitches->len; i++)
    if (fg_selection_has_frame (scope->selection, g_array_index (all->hitches, FgHitch, i).frame))
      g_array_append_val (hitches, g_array_index (all->hitches, FgHitch, i));
  return hitches;
}
