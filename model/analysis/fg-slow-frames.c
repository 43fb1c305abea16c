#include "fg-slow-frames.h"

#include <string.h>

#include "fg-carry.h"
#include "fg-order-stats.h"
#include "fg-rises.h"
#include "fg-stretches.h"

#define LEAST_EXCESS_NS 2e6
#define LEAST_EXCESS_SHARE 0.4
#define LEAST_EXCESS_SPREADS 4
#define FEWEST_NEIGHBOURS 2
/* A slow frame within the jitter is a hitch if one function's unusual time is this share of its excess. */
#define LEADER_SHARE 0.6
/* So is one of this many that come at a steady period, which chance would not give. */
#define FEWEST_IN_RHYTHM 6

/* The costs around one frame, kept sorted as the frame moves on. */
typedef struct
{
  double costs_ns[2 * FG_NEIGHBOURS + 2];
  gsize count;
} SlidingWindow;

static void
change_window (SlidingWindow *self, double cost_ns, gboolean adds)
{
  gsize low = 0;

  /* A binary search without a branch, which would be mispredicted at every second step. */
  for (gsize count = self->count; count > 0; count /= 2)
    low += (gsize) (self->costs_ns[low + count / 2] < cost_ns) * (count - count / 2);

  double *at = self->costs_ns + low;
  if (!adds)
    {
      memmove (at, at + 1, (--self->count - low) * sizeof *at);
      return;
    }
  memmove (at + 1, at, (self->count++ - low) * sizeof *at);
  *at = cost_ns;
}

/* Returns: by how much a frame must exceed @typical_ns to be slow. */
double
fg_get_least_excess_ns (double typical_ns)
{
  return fmax (LEAST_EXCESS_SHARE * typical_ns, LEAST_EXCESS_NS);
}

/* Where every second frame is slow, the median falls between the two kinds, and the fast kind is the typical
 * one. */
static double
get_typical_cost (const SlidingWindow *window)
{
  double below_ns = fg_quantile (window->costs_ns, window->count, 0.45);
  double above_ns = fg_quantile (window->costs_ns, window->count, 0.55);
  gboolean is_split =
      window->count >= FG_NEIGHBOURS && above_ns - below_ns > fg_get_least_excess_ns (below_ns);

  return fg_quantile (window->costs_ns, window->count, is_split ? 0.25 : 0.5);
}

static FgFrameVerdict
judge_against (const SlidingWindow *window, double cost_ns)
{
  FgFrameVerdict verdict = { get_typical_cost (window), FG_FRAME_TYPICAL };
  double excess_ns = cost_ns - verdict.typical_ns;

  if (window->count < FEWEST_NEIGHBOURS || excess_ns <= fg_get_least_excess_ns (verdict.typical_ns))
    return verdict;

  double spread_ns = fg_quantile (window->costs_ns, window->count, 0.75)
                     - fg_quantile (window->costs_ns, window->count, 0.25);
  verdict.frame_class = excess_ns > LEAST_EXCESS_SPREADS * spread_ns ? FG_FRAME_SPIKE : FG_FRAME_JITTER;
  return verdict;
}

static gboolean
is_neighbour (const FgFrameSet *frames, const FgFrameVerdict *verdicts, gsize frame)
{
  return verdicts[frame].frame_class != FG_FRAME_STRETCH && frames->frames[frame].cost_ns != FG_NO_TIME;
}

/* Returns: the earliest of the neighbours that @frame has before it. */
static gsize
find_first_neighbour (const FgFrameSet *frames, const FgFrameVerdict *verdicts, gsize frame)
{
  for (gsize count = 0; frame > 0 && count < FG_NEIGHBOURS;)
    if (is_neighbour (frames, verdicts, --frame))
      count++;
  return frame;
}

/* Judges each frame from @first on that is in no stretch against its neighbours that are in none. */
static void
find_spikes (const FgFrameSet *frames, FgFrameVerdict *verdicts, gsize first)
{
  gsize earliest = find_first_neighbour (frames, verdicts, first);
  g_autofree gsize *others = g_new (gsize, frames->n_frames - earliest + 1);
  SlidingWindow window = { .count = 0 };
  gsize n_others = 0;

  for (gsize i = earliest; i < frames->n_frames; i++)
    if (is_neighbour (frames, verdicts, i))
      others[n_others++] = i;
  for (gsize i = 0; i < MIN (n_others, FG_NEIGHBOURS); i++)
    change_window (&window, (double) frames->frames[others[i]].cost_ns, TRUE);
  for (gsize i = 0; i < n_others; i++)
    {
      double cost_ns = (double) frames->frames[others[i]].cost_ns;

      if (i + FG_NEIGHBOURS < n_others)
        change_window (&window, (double) frames->frames[others[i + FG_NEIGHBOURS]].cost_ns, TRUE);
      change_window (&window, cost_ns, FALSE);
      if (others[i] >= first)
        verdicts[others[i]] = judge_against (&window, cost_ns);
      change_window (&window, cost_ns, TRUE);
      if (i >= FG_NEIGHBOURS)
        change_window (&window, (double) frames->frames[others[i - FG_NEIGHBOURS]].cost_ns, FALSE);
    }
}

/* In a growing log, a frame keeps its verdict from the last snapshot if it has the same neighbours. */
static void
find_new_spikes (FgCarry *carry, const FgFrameSet *frames, FgFrameVerdict *verdicts)
{
  gsize n_covered = 0;
  g_autoptr (GBytes) kept = fg_carry_recall (carry, frames, "spikes", &n_covered);
  const FgFrameVerdict *old = kept != NULL ? g_bytes_get_data (kept, NULL) : NULL;
  gsize n_same = 0;

  for (; old != NULL && n_same < n_covered; n_same++)
    {
      gboolean is_in_stretch = verdicts[n_same].frame_class == FG_FRAME_STRETCH;

      if (is_in_stretch != (old[n_same].frame_class == FG_FRAME_STRETCH))
        break;
      if (!is_in_stretch)
        verdicts[n_same] = old[n_same];
    }
  find_spikes (frames, verdicts, find_first_neighbour (frames, verdicts, n_same));
  fg_carry_keep_struct (carry, frames, "spikes", verdicts, frames->n_frames * sizeof *verdicts);
}

/* Frequent hitches widen the spread that they are judged by, but their rhythm gives them away. */
static void
find_rhythms (const FgFrameSet *frames, FgFrameVerdict *verdicts)
{
  gsize previous = 0;
  gsize period = 0;
  gsize n_in_rhythm = 0;

  for (gsize i = 0; i < frames->n_frames; i++)
    {
      if (verdicts[i].frame_class != FG_FRAME_JITTER && verdicts[i].frame_class != FG_FRAME_SPIKE)
        continue;
      n_in_rhythm = n_in_rhythm > 0 && i - previous == period ? n_in_rhythm + 1 : MIN (n_in_rhythm + 1, 2);
      period = i - previous;
      previous = i;
      if (n_in_rhythm < FEWEST_IN_RHYTHM || period < 2)
        continue;
      for (gsize k = 0; k < FEWEST_IN_RHYTHM; k++)
        verdicts[i - k * period].frame_class = FG_FRAME_SPIKE;
    }
}

static gboolean
is_no_hitch (gsize frame, gconstpointer verdicts)
{
  return ((const FgFrameVerdict *) verdicts)[frame].frame_class <= FG_FRAME_JITTER;
}

/* Where costs jitter widely, cost alone cannot tell a hitch from an everyday slow frame; what ran can. */
static void
find_unusual_work (const FgProfile *profile, const FgTrack *track, const FgFrameSet *frames,
                   FgFrameVerdict *verdicts)
{
  g_auto (FgFunctionRoles) roles = fg_function_roles_make (profile, frames);
  g_autoptr (FgBaseline) baseline = fg_baseline_new (&roles, track, frames, is_no_hitch, verdicts);
  g_auto (FgRises) rises = { 0 };

  for (gsize i = 0; i < frames->n_frames; i++)
    {
      if (verdicts[i].frame_class != FG_FRAME_JITTER || !fg_baseline_move_to (baseline, i))
        continue;
      fg_rises_measure (&rises, &roles, baseline, frames, i);

      double excess_ns = (double) frames->frames[i].cost_ns - verdicts[i].typical_ns;
      double least_ns = fmax (fg_get_least_excess_ns (verdicts[i].typical_ns), LEADER_SHARE * excess_ns);
      if (rises.functions.len > 0 && fg_rises_get (&rises, 0)->unusual_ns > least_ns)
        verdicts[i].frame_class = FG_FRAME_SPIKE;
    }
}

static FgFrameVerdict *
judge_all (const FgProfile *profile, const FgFrameSet *frames)
{
  FgFrameVerdict *verdicts = g_new0 (FgFrameVerdict, frames->n_frames + 1);
  const FgTrack *track = fg_profile_find_track (profile, frames->thread, FG_LAYER_DEFAULT);
  const FgTrack *timed = track != NULL && track->kind == FG_TRACK_TIMED ? track : NULL;

  if (!frames->words->over_budget_is_hitch)
    fg_find_stretches (profile, timed, frames, verdicts);
  find_new_spikes (fg_carry_find (profile, frames), frames, verdicts);
  find_rhythms (frames, verdicts);
  if (timed != NULL && frames->n_frames > FG_NEIGHBOURS)
    find_unusual_work (profile, timed, frames, verdicts);
  return verdicts;
}

/* Returns: (transfer none) (array): a verdict for each frame, whatever is selected; computed on first use. */
const FgFrameVerdict *
fg_judge_frames (const FgScope *scope)
{
  FgFrameSet *frames = scope->frames;

  if (g_once_init_enter (&frames->typical))
    g_once_init_leave (&frames->typical, judge_all (scope->profile, frames));
  return frames->typical;
}

/* For audio, any cycle over budget is one, since that is a dropout. */
gboolean
fg_is_hitch (const FgScope *scope, gsize frame)
{
  if (scope->frames->words->over_budget_is_hitch)
    return fg_scope_grade_frame (scope, &scope->frames->frames[frame]) != FG_FRAME_WITHIN_BUDGET;
  return fg_judge_frames (scope)[frame].frame_class >= FG_FRAME_SPIKE;
}
