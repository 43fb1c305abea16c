#include "fg-hitches.h"

#include <string.h>

#include "fg-new-work.h"
#include "fg-order-stats.h"

#define LEAST_EXCESS_NS 4e6
#define LEAST_EXCESS_SHARE 0.5
#define LEAST_EXCESS_SPREADS 4
#define FEWEST_NEIGHBOURS 2

typedef enum
{
  FRAME_TYPICAL,
  FRAME_JITTER,   /* slow, but within the spread of the costs around it */
  FRAME_NEW_WORK, /* as slow, and for a reason that no frame around it has */
  FRAME_OUTLIER,
} FrameClass;

typedef struct
{
  double median_ns;
  FrameClass frame_class;
} FrameRating;

/* The costs around one frame, kept sorted as the frame moves on. */
typedef struct
{
  double costs_ns[2 * FG_NEIGHBOURS + 2];
  gsize count;
} SlidingWindow;

static void
change_window (SlidingWindow *self, const FgFrameSet *frames, gsize frame, gboolean adds)
{
  if (frame >= frames->n_frames || frames->frames[frame].cost_ns == FG_NO_TIME)
    return;

  double cost_ns = (double) frames->frames[frame].cost_ns;
  gsize low = 0;
  gsize high = self->count;

  while (low < high)
    {
      gsize middle = (low + high) / 2;

      if (self->costs_ns[middle] < cost_ns)
        low = middle + 1;
      else
        high = middle;
    }

  double *at = self->costs_ns + low;
  if (!adds)
    {
      memmove (at, at + 1, (--self->count - low) * sizeof *at);
      return;
    }
  memmove (at + 1, at, (self->count++ - low) * sizeof *at);
  *at = cost_ns;
}

static double
get_least_excess_ns (double median_ns)
{
  return fmax (LEAST_EXCESS_SHARE * median_ns, LEAST_EXCESS_NS);
}

static FrameRating *
rate_by_cost (const FgFrameSet *frames)
{
  FrameRating *ratings = g_new0 (FrameRating, frames->n_frames + 1);
  SlidingWindow window = { .count = 0 };

  for (gsize i = 0; i < FG_NEIGHBOURS; i++)
    change_window (&window, frames, i, TRUE);
  for (gsize i = 0; i < frames->n_frames; i++)
    {
      change_window (&window, frames, i + FG_NEIGHBOURS, TRUE);
      change_window (&window, frames, i, FALSE);

      double median_ns = fg_quantile (window.costs_ns, window.count, 0.5);
      double spread_ns = fg_quantile (window.costs_ns, window.count, 0.75)
                         - fg_quantile (window.costs_ns, window.count, 0.25);
      double excess_ns = (double) frames->frames[i].cost_ns - median_ns;

      ratings[i] = (FrameRating){ median_ns, FRAME_TYPICAL };
      if (window.count >= FEWEST_NEIGHBOURS && excess_ns > get_least_excess_ns (median_ns))
        ratings[i].frame_class = excess_ns > LEAST_EXCESS_SPREADS * spread_ns ? FRAME_OUTLIER : FRAME_JITTER;
      change_window (&window, frames, i, TRUE);
      if (i >= FG_NEIGHBOURS)
        change_window (&window, frames, i - FG_NEIGHBOURS, FALSE);
    }
  return ratings;
}

/* The first pass tries the slow neighbours and the second the typical ones. Slow ones are the likeliest to
 * match, which ends the search. */
static gboolean
has_new_work (FgNewWork *work, const FgFrameSet *frames, const FrameRating *ratings, gsize frame)
{
  double least_ns = get_least_excess_ns (ratings[frame].median_ns);
  double new_ns = fg_new_work_start (work, &frames->frames[frame]);
  gsize end = MIN (frame + FG_NEIGHBOURS + 1, frames->n_frames);

  for (int pass = 0; pass < 2; pass++)
    for (gsize i = frame - MIN (frame, FG_NEIGHBOURS); i < end && new_ns > least_ns; i++)
      if (i != frame && ratings[i].frame_class != FRAME_OUTLIER
          && (ratings[i].frame_class == FRAME_TYPICAL) == (pass == 1))
        new_ns = fg_new_work_match (work, &frames->frames[i]);
  return new_ns > least_ns;
}

/* Where costs jitter widely, cost alone cannot tell a hitch from an ordinary slow frame, so the functions
 * that ran are compared too. */
static FrameRating *
rate_frames (const FgProfile *profile, const FgFrameSet *frames)
{
  FrameRating *ratings = rate_by_cost (frames);
  const FgTrack *track = fg_profile_find_track (profile, frames->thread, FG_LAYER_DEFAULT);

  if (track == NULL || track->kind != FG_TRACK_TIMED || frames->n_frames <= FG_NEIGHBOURS)
    return ratings;

  g_autoptr (FgNewWork) work = fg_new_work_new (profile, track);
  for (gsize i = 0; i < frames->n_frames; i++)
    if (ratings[i].frame_class == FRAME_JITTER && has_new_work (work, frames, ratings, i))
      ratings[i].frame_class = FRAME_NEW_WORK;
  return ratings;
}

static const FrameRating *
get_ratings (const FgScope *scope)
{
  FgFrameSet *frames = scope->frames;

  if (g_once_init_enter (&frames->typical))
    g_once_init_leave (&frames->typical, rate_frames (scope->profile, frames));
  return frames->typical;
}

/* For audio, any cycle over budget is a hitch, since that is a dropout. */
gboolean
fg_is_hitch (const FgScope *scope, gsize frame)
{
  if (scope->frames->words->over_budget_is_hitch)
    return fg_scope_grade_frame (scope, &scope->frames->frames[frame]) != FG_FRAME_WITHIN_BUDGET;
  return get_ratings (scope)[frame].frame_class >= FRAME_NEW_WORK;
}

/* Returns: (transfer full) (element-type FgHitch): those of the selection, in order and with no causes yet.
 */
GArray *
fg_hitches_find (const FgScope *scope)
{
  GArray *hitches = g_array_new (FALSE, FALSE, sizeof (FgHitch));

  FG_FOR_EACH_FRAME (scope->selection, i)
    if (fg_is_hitch (scope, i))
      {
        double cost_ns = (double) scope->frames->frames[i].cost_ns;
        double typical_ns = get_ratings (scope)[i].median_ns;
        FgHitch hitch = { i, cost_ns, typical_ns, cost_ns - typical_ns, FG_CAUSE_UNKNOWN, FG_NONE, NAN };

        g_array_append_val (hitches, hitch);
      }
  return hitches;
}

typedef struct
{
  const FgScope *scope;
  const FgSelection *selection;
  const guint8 *is_near; /* (nullable): from @first; NULL asks for the selection's own frames */
  gsize first;
} Search;

static gboolean
is_typical (gsize frame, gconstpointer data)
{
  const Search *search = data;
  gboolean is_selected = fg_selection_has_frame (search->selection, frame);
  gboolean is_wanted =
      search->is_near != NULL ? search->is_near[frame - search->first] && !is_selected : is_selected;

  return is_wanted && search->scope->frames->frames[frame].cost_ns != FG_NO_TIME
         && !fg_is_hitch (search->scope, frame);
}

/* Returns: (transfer full) (nullable): the non-hitch frames on each side of @selection or, if there are
 * none, the non-hitch frames within it. */
FgSelection *
fg_select_typical_frames (const FgScope *scope, const FgSelection *selection)
{
  const FgSelectionPart *last = &selection->parts[selection->n_parts - 1];
  gsize first = selection->parts[0].first_frame - MIN (selection->parts[0].first_frame, FG_NEIGHBOURS);
  gsize end = MIN (last->first_frame + last->n_frames + FG_NEIGHBOURS, scope->frames->n_frames);
  g_autofree guint8 *is_near = g_new0 (guint8, end - first + 1);

  for (const FgSelectionPart *part = selection->parts; part <= last; part++)
    {
      gsize from = part->first_frame - MIN (part->first_frame, FG_NEIGHBOURS);

      memset (is_near + from - first, TRUE,
              MIN (part->first_frame + part->n_frames + FG_NEIGHBOURS, end) - from);
    }

  FgSelection *around = fg_selection_new_where (scope->frames, first, end - first, is_typical,
                                                &(Search){ scope, selection, is_near, first });
  return around != NULL ? around
                        : fg_selection_new_where (scope->frames, first, end - first, is_typical,
                                                  &(Search){ scope, selection, NULL, first });
}
