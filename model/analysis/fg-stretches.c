#include "fg-stretches.h"

#include "fg-order-stats.h"
#include "fg-rises.h"
#include "fg-sorted-times.h"

#define FEWEST_FRAMES 8
/* One function must lead the rise in this share of the frames that are looked at. */
#define LEADER_SHARE 0.6
#define MOST_FRAMES_LOOKED_AT 24
/* A stretch this many times as slow as the rest needs no common cause. */
#define PLAINLY_SLOW 2.5
/* Faster frames weigh by their length, so a menu at 1,000 FPS does not make the whole game a stretch. */
#define FULL_WEIGHT_NS (1e9 / 60)
/* The limit for slow frames moves a little as a log grows, so frames down to this share of it are listed. */
#define LISTED_SHARE 0.95

/* Returns: the weighted median of the costs; NAN if no frame has one. */
static double
get_recording_cost (const FgProfile *profile, const FgFrameSet *frames)
{
  g_autoptr (FgSelection) all = fg_selection_new_all (frames);
  g_auto (FgSortedTimes) costs = fg_sort_costs (profile, frames, all);
  double weight = 0;

  if (!frames->words->has_frame_rate || costs.count == 0)
    return fg_quantile (costs.ns, costs.count, 0.5);
  for (gsize i = 0; i < costs.count; i++)
    weight += MIN (costs.ns[i], FULL_WEIGHT_NS);

  gsize middle = 0;
  for (weight /= 2; middle + 1 < costs.count && weight > MIN (costs.ns[middle], FULL_WEIGHT_NS); middle++)
    weight -= MIN (costs.ns[middle], FULL_WEIGHT_NS);
  return costs.ns[middle];
}

typedef struct
{
  const FgFrameSet *frames;
  double typical_ns;
  FgFunctionRoles roles;
  double slow_ns;       /* a frame that costs more is slow */
  FgBaseline *baseline; /* (nullable): with no stacks, cost alone decides */
  FgRises rises;
} Search;

static gboolean
is_slow (const Search *self, gsize frame)
{
  return (double) self->frames->frames[frame].cost_ns > self->slow_ns;
}

static gboolean
is_not_slow (gsize frame, gconstpointer self)
{
  return !is_slow (self, frame);
}

/* A busy machine, or work that is near the budget, also gives runs of slow frames, but with no one cause.
 * @slow: (element-type gsize) */
static gboolean
has_common_leader (Search *self, const GArray *slow)
{
  guint32 leaders[MOST_FRAMES_LOOKED_AT];
  guint count = MIN (slow->len, MOST_FRAMES_LOOKED_AT);
  guint most = 0;

  if (!fg_baseline_cover_recording (self->baseline))
    return FALSE;
  for (guint i = 0; i < count; i++)
    {
      guint n_alike = 1;

      fg_rises_measure (&self->rises, &self->roles, self->baseline, self->frames,
                        g_array_index (slow, gsize, (gsize) i * slow->len / count));
      leaders[i] = fg_rises_get_leader (&self->rises);
      for (guint k = 0; k < i; k++)
        n_alike += leaders[k] == leaders[i];
      most = MAX (most, n_alike);
    }
  return most >= LEADER_SHARE * count;
}

static gboolean
is_stretch (Search *self, const GArray *slow)
{
  double sum_ns = 0;

  if (slow->len < FEWEST_FRAMES)
    return FALSE;
  for (guint i = 0; i < slow->len; i++)
    sum_ns += (double) self->frames->frames[g_array_index (slow, gsize, i)].cost_ns;
  return self->baseline == NULL || sum_ns / slow->len >= PLAINLY_SLOW * self->typical_ns
         || has_common_leader (self, slow);
}

/* Returns: (transfer full) (element-type gint64): a cost of at most @slow_ns, and then the index of each
 * frame that costs more. */
static GArray *
list_costly_frames (FgCarry *carry, const FgFrameSet *frames, double slow_ns)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (gint64));
  gsize first = 0;
  g_autoptr (GBytes) kept = fg_carry_recall (carry, frames, "costly", &first);
  const gint64 *old = kept != NULL ? g_bytes_get_data (kept, NULL) : NULL;
  gint64 limit_ns = (gint64) fmin (LISTED_SHARE * slow_ns, (double) FG_TIME_LIMIT_NS);

  if (old != NULL && (double) old[0] <= slow_ns)
    {
      limit_ns = old[0];
      g_array_append_vals (list, old, (guint) (g_bytes_get_size (kept) / sizeof *old));
    }
  else
    {
      first = 0;
      g_array_append_val (list, limit_ns);
    }
  for (gsize i = first; i < frames->n_frames; i++)
    if (frames->frames[i].cost_ns > limit_ns)
      g_array_append_vals (list, &(gint64){ (gint64) i }, 1);
  fg_carry_keep_struct (carry, frames, "costly", list->data, list->len * sizeof (gint64));
  return list;
}

/* @slow: (element-type gsize): a run of slow frames, which is emptied */
static void
judge_run (Search *self, GArray *slow, FgFrameVerdict *verdicts)
{
  if (is_stretch (self, slow))
    for (guint i = 0; i < slow->len; i++)
      verdicts[g_array_index (slow, gsize, i)] = (FgFrameVerdict){ self->typical_ns, FG_FRAME_STRETCH };
  g_array_set_size (slow, 0);
}

/* Gives the frames of stretches their verdicts, and leaves the others alone. @track: (nullable): a timed one
 */
void
fg_find_stretches (const FgProfile *profile, const FgTrack *track, const FgFrameSet *frames,
                   FgFrameVerdict *verdicts)
{
  Search self = { frames, get_recording_cost (profile, frames), fg_function_roles_make (profile, frames) };
  g_autoptr (GArray) slow = g_array_new (FALSE, FALSE, sizeof (gsize));

  self.slow_ns = self.typical_ns + fg_get_least_excess_ns (self.typical_ns);
  if (track != NULL)
    self.baseline = fg_baseline_new (&self.roles, track, frames, is_not_slow, &self);

  g_autoptr (GArray) costly = list_costly_frames (fg_carry_find (profile, frames), frames, self.slow_ns);
  for (guint i = 1; i < costly->len; i++)
    {
      gsize frame = (gsize) g_array_index (costly, gint64, i);

      if (!is_slow (&self, frame))
        continue;
      if (slow->len > 0 && frame - g_array_index (slow, gsize, slow->len - 1) > FG_STRETCH_GAP + 1)
        judge_run (&self, slow, verdicts);
      g_array_append_val (slow, frame);
    }
  judge_run (&self, slow, verdicts);
  fg_rises_clear (&self.rises);
  g_clear_pointer (&self.baseline, fg_baseline_free);
  fg_function_roles_clear (&self.roles);
}
