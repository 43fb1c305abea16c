#include "fg-log-causes.h"

#include "fg-carry.h"
#include "fg-order-stats.h"
#include "fg-slow-frames.h"

/* A cause must account for this share of a hitch's excess, and a further one for the smaller share. */
#define CAUSE_SHARE 0.5
#define OTHER_CAUSE_SHARE 0.25
/* A GPU that accounts for this share leaves no doubt that the CPU only waited for it. */
#define WHOLE_SHARE 0.85
/* How near a whole number of typical frames a frame must last, to have waited for a later refresh. */
#define REFRESH_TOLERANCE 0.1
/* Presents come in bursts if nearly all are shown, yet the typical one follows the last much sooner than
 * that. */
#define BURST_SHOWN_SHARE 0.9
#define BURST_INTERVAL_SHARE 0.6
/* A frame that reaches the screen within this many typical frames had no queue before it. */
#define EMPTY_QUEUE_FRAMES 2

/* The frames around a hitch that are no hitches. Each time is NAN if none of them has it. */
typedef struct
{
  double median_ns[FG_N_TIMES];
  double upper_quartile_ns[FG_N_TIMES];
  double shown_share;
} Typical;

typedef struct
{
  const FgScope *scope;
  const FgFrameSet *frames;
  Typical typical;
} Explainer;

/* Returns: NAN if the log does not have it. */
static double
get_time (const FgFrameSet *frames, gsize frame, FgTimeKind kind)
{
  const gint64 *times_ns = frames->times[frame].ns;

  if (times_ns[kind] != FG_NO_TIME)
    return (double) times_ns[kind];
  if (kind == FG_TIME_SHADER_COMPILATION)
    return 0;
  /* This is how PresentMon 2 itself defines the CPU's busy time. */
  if (kind == FG_TIME_CPU_BUSY && times_ns[FG_TIME_IN_PRESENT] != FG_NO_TIME)
    return (double) (times_ns[FG_TIME_PRESENTED] - times_ns[FG_TIME_IN_PRESENT]);
  return NAN;
}

/* @neighbours: (array length=count): frame indices, at most 2 * FG_NEIGHBOURS */
static Typical
measure_typical (const FgFrameSet *frames, const gsize *neighbours, gsize count)
{
  Typical typical = { 0 };

  for (FgTimeKind kind = 0; kind < FG_N_TIMES; kind++)
    {
      double times_ns[2 * FG_NEIGHBOURS];
      gsize n_times = 0;

      for (gsize i = 0; i < count; i++)
        if (!isnan (get_time (frames, neighbours[i], kind)))
          times_ns[n_times++] = get_time (frames, neighbours[i], kind);
      fg_sort_doubles (times_ns, n_times);
      typical.median_ns[kind] = fg_quantile (times_ns, n_times, 0.5);
      typical.upper_quartile_ns[kind] = fg_quantile (times_ns, n_times, 0.75);
      if (kind == FG_TIME_DISPLAYED)
        typical.shown_share = fg_ratio ((double) n_times, (double) count);
    }
  return typical;
}

static double
get_rise (const Explainer *self, gsize frame, FgTimeKind kind)
{
  return get_time (self->frames, frame, kind) - self->typical.median_ns[kind];
}

/* The gap on screen may come before the hitch, as a slow GPU holds up Present only once the queue is full, or
 * after it. One beyond a neighbouring hitch is that hitch's. */
static FgSeen
judge_seen (const Explainer *self, gsize frame)
{
  const FgFrameSet *frames = self->frames;
  double usual_ns = self->typical.upper_quartile_ns[FG_TIME_DISPLAYED];
  double longest_ns = NAN;

  if (frames->cost_kind == FG_COST_DISPLAYED_TIME)
    return FG_SEEN_YES;
  if (isnan (usual_ns))
    return FG_SEEN_UNKNOWN;
  for (gsize i = frame; i < MIN (frames->n_frames, frame + FG_NEIGHBOURS); i++)
    {
      /* After frames that were dropped, the gap ends at the first that was shown. */
      if (!isnan (longest_ns) && (i > frame + FG_QUEUED_FRAMES || fg_is_hitch (self->scope, i)))
        break;
      longest_ns = fmax (longest_ns, get_time (frames, i, FG_TIME_DISPLAYED));
    }
  if (isnan (longest_ns))
    return FG_SEEN_UNKNOWN;
  for (gsize i = frame; i > 0 && i + FG_QUEUED_FRAMES > frame && !fg_is_hitch (self->scope, i - 1); i--)
    longest_ns = fmax (longest_ns, get_time (frames, i - 1, FG_TIME_DISPLAYED));
  return longest_ns - usual_ns > fg_get_least_excess_ns (usual_ns) ? FG_SEEN_YES : FG_SEEN_NO;
}

/* With frame generation the long intervals between bursts are by design, and nothing was late. */
static gboolean
is_between_bursts (const Explainer *self, const FgHitch *hitch)
{
  const Typical *typical = &self->typical;

  return hitch->seen == FG_SEEN_NO && typical->shown_share >= BURST_SHOWN_SHARE
         && typical->median_ns[FG_TIME_PRESENTED]
                < BURST_INTERVAL_SHARE * typical->median_ns[FG_TIME_DISPLAYED];
}

/* Returns: the GPU work of earlier frames that was still to do when @frame began. */
static double
measure_gpu_backlog (const Explainer *self, gsize frame)
{
  FgTimeKind interval =
      self->frames->cost_kind == FG_COST_DISPLAYED_TIME ? FG_TIME_DISPLAYED : FG_TIME_PRESENTED;
  double backlog_ns = 0;

  for (gsize i = frame - MIN (frame, FG_QUEUED_FRAMES); i < frame; i++)
    backlog_ns = fmax (0, backlog_ns + fmax (0, get_time (self->frames, i, FG_TIME_GPU_BUSY))
                              - fmax (0, get_time (self->frames, i, interval)));
  return backlog_ns;
}

/* Returns: the most that the GPU's busy time rose in @frame or in those queued before it. */
static double
measure_gpu_rise (const Explainer *self, gsize frame)
{
  double rise_ns = NAN;

  for (gsize i = frame - MIN (frame, FG_QUEUED_FRAMES); i <= frame; i++)
    rise_ns = fmax (rise_ns, get_rise (self, i, FG_TIME_GPU_BUSY));
  return rise_ns;
}

/* Whether a frame was slow to reach the screen just before, so that the game may have waited for the queue.
 */
static gboolean
was_queue_held_up (const Explainer *self, const FgHitch *hitch)
{
  double limit_ns = self->typical.upper_quartile_ns[FG_TIME_UNTIL_DISPLAYED] + CAUSE_SHARE * hitch->excess_ns;

  for (gsize i = hitch->frame - MIN (hitch->frame, FG_QUEUED_FRAMES); i < hitch->frame; i++)
    if (get_time (self->frames, i, FG_TIME_UNTIL_DISPLAYED) > limit_ns)
      return TRUE;
  return FALSE;
}

/* Many games wait for the GPU or the screen outside Present, which a log counts as busy time. So the CPU is
 * blamed only if the GPU is known to have kept up, or if the screen ran out of frames. */
static gboolean
can_blame_cpu (const Explainer *self, const FgHitch *hitch)
{
  if (was_queue_held_up (self, hitch))
    return FALSE;
  if (!isnan (get_time (self->frames, hitch->frame, FG_TIME_GPU_BUSY)))
    return TRUE;
  return hitch->seen == FG_SEEN_YES
         && get_time (self->frames, hitch->frame, FG_TIME_UNTIL_DISPLAYED)
                <= EMPTY_QUEUE_FRAMES * self->typical.median_ns[FG_TIME_PRESENTED]
         && get_rise (self, hitch->frame, FG_TIME_UNTIL_DISPLAYED) < OTHER_CAUSE_SHARE * hitch->excess_ns;
}

/* Work that just misses a refresh costs a whole one. The wait that follows is its effect, and no cause. */
static gboolean
missed_refresh (const Explainer *self, const FgHitch *hitch, FgTimeKind kind, double busy_ns)
{
  double refreshes = hitch->cost_ns / hitch->typical_ns;

  return self->frames->words->has_frame_rate && fabs (refreshes - round (refreshes)) <= REFRESH_TOLERANCE
         && busy_ns > (round (refreshes) - 1) * hitch->typical_ns
         && self->typical.median_ns[kind] < (1 - REFRESH_TOLERANCE) * hitch->typical_ns;
}

static void
add_cause (FgHitch *hitch, FgCauseKind kind, double rise_ns)
{
  FgCause cause = FG_CAUSE_INIT (kind);

  cause.rise_ns = rise_ns;
  if (hitch->cause.kind == FG_CAUSE_UNKNOWN)
    hitch->cause = cause;
  else if (rise_ns >= OTHER_CAUSE_SHARE * hitch->excess_ns)
    hitch->others[hitch->n_others++] = cause;
}

static void
share_out (FgHitch *hitch)
{
  double sum_ns = hitch->cause.rise_ns;

  for (guint i = 0; i < hitch->n_others; i++)
    sum_ns += hitch->others[i].rise_ns;
  sum_ns = fmax (sum_ns, hitch->excess_ns);
  hitch->cause.share = hitch->cause.rise_ns / sum_ns;
  for (guint i = 0; i < hitch->n_others; i++)
    hitch->others[i].share = hitch->others[i].rise_ns / sum_ns;
}

typedef struct
{
  FgCauseKind kind;
  double rise_ns;  /* NAN if it is not known */
  double delay_ns; /* how much of the hitch it accounts for */
} Suspect;

enum
{
  SUSPECT_GPU,
  SUSPECT_SHADERS,
  SUSPECT_CPU,
  SUSPECT_PRESENT,
  N_SUSPECTS,
};

static int
compare_delays (gconstpointer a, gconstpointer b, gpointer data)
{
  double first_ns = ((const Suspect *) a)->delay_ns;
  double second_ns = ((const Suspect *) b)->delay_ns;

  return (first_ns < second_ns) - (first_ns > second_ns);
}

/* A GPU that had time to spare delays a frame only by what no longer fits into a typical one. */
static Suspect
examine_gpu (const Explainer *self, const FgHitch *hitch)
{
  double busy_ns =
      measure_gpu_backlog (self, hitch->frame) + get_time (self->frames, hitch->frame, FG_TIME_GPU_BUSY);
  double rise_ns = measure_gpu_rise (self, hitch->frame);
  double delay_ns = fmin (busy_ns - self->typical.median_ns[FG_TIME_PRESENTED], rise_ns);

  if (isnan (busy_ns))
    delay_ns = 0;
  else if (missed_refresh (self, hitch, FG_TIME_GPU_BUSY, busy_ns)
           && !(get_rise (self, hitch->frame, FG_TIME_CPU_BUSY) >= WHOLE_SHARE * hitch->excess_ns))
    delay_ns = hitch->excess_ns;
  return (Suspect){ FG_CAUSE_GPU, rise_ns, fmax (0, delay_ns) };
}

/* @suspects: (out) (array fixed-size=N_SUSPECTS) */
static void
examine (const Explainer *self, const FgHitch *hitch, Suspect *suspects)
{
  gsize frame = hitch->frame;
  Suspect gpu = examine_gpu (self, hitch);
  double cpu_ns = get_rise (self, frame, FG_TIME_CPU_BUSY);
  double present_ns = fmax (0, get_rise (self, frame, FG_TIME_IN_PRESENT));
  /* Shaders that compile on other threads delay the frame by no more than its own thread rose. */
  double shaders_ns = fmax (0, fmin (get_rise (self, frame, FG_TIME_SHADER_COMPILATION),
                                     isnan (cpu_ns) ? hitch->excess_ns : cpu_ns));
  gboolean fills_frame = gpu.delay_ns >= WHOLE_SHARE * hitch->excess_ns;
  gboolean waited_for_gpu =
      (fills_frame && hitch->is_in_stretch)
      || fmin (gpu.delay_ns, measure_gpu_backlog (self, frame)) >= CAUSE_SHARE * hitch->excess_ns;

  cpu_ns = can_blame_cpu (self, hitch) ? fmax (0, cpu_ns - shaders_ns) : 0;
  if (waited_for_gpu)
    cpu_ns = fmax (0, cpu_ns - gpu.rise_ns);

  double cpu_delay_ns = cpu_ns;
  double present_delay_ns = gpu.delay_ns >= CAUSE_SHARE * hitch->excess_ns ? 0 : present_ns;
  if (cpu_ns > shaders_ns
      && missed_refresh (self, hitch, FG_TIME_CPU_BUSY, get_time (self->frames, frame, FG_TIME_CPU_BUSY)))
    {
      cpu_delay_ns = hitch->excess_ns;
      present_delay_ns = 0;
    }
  if (fills_frame)
    cpu_delay_ns = fmin (cpu_delay_ns, gpu.delay_ns);
  suspects[SUSPECT_GPU] = gpu;
  suspects[SUSPECT_SHADERS] = (Suspect){ FG_CAUSE_SHADER_COMPILATION, shaders_ns, shaders_ns };
  suspects[SUSPECT_CPU] = (Suspect){ FG_CAUSE_CPU, cpu_ns, cpu_delay_ns };
  suspects[SUSPECT_PRESENT] = (Suspect){ FG_CAUSE_PRESENT, present_ns, present_delay_ns };
}

static void
name_causes (const Explainer *self, FgHitch *hitch)
{
  Suspect suspects[N_SUSPECTS];

  examine (self, hitch, suspects);
  g_qsort_with_data (suspects, N_SUSPECTS, sizeof *suspects, compare_delays, NULL);
  if (suspects[0].delay_ns < CAUSE_SHARE * hitch->excess_ns)
    return;
  for (gsize i = 0; i < N_SUSPECTS && suspects[i].delay_ns >= OTHER_CAUSE_SHARE * hitch->excess_ns; i++)
    add_cause (hitch, suspects[i].kind, suspects[i].rise_ns);
}

static void
explain (const Explainer *self, FgHitch *hitch)
{
  hitch->seen = judge_seen (self, hitch->frame);
  if (is_between_bursts (self, hitch))
    return;
  if (self->frames->cost_kind == FG_COST_GPU_BUSY)
    add_cause (hitch, FG_CAUSE_GPU, hitch->excess_ns);
  else
    name_causes (self, hitch);
  share_out (hitch);
}

static Typical
measure_around (const FgScope *scope, gsize frame)
{
  gsize neighbours[2 * FG_NEIGHBOURS];
  gsize count = 0;

  for (gsize i = frame; i-- > 0 && count < FG_NEIGHBOURS;)
    if (!fg_is_hitch (scope, i))
      neighbours[count++] = i;

  gsize most = count + FG_NEIGHBOURS;
  for (gsize i = frame; i < scope->frames->n_frames && count < most; i++)
    if (!fg_is_hitch (scope, i))
      neighbours[count++] = i;
  return measure_typical (scope->frames, neighbours, count);
}

/* @old: the hitches of the first @n_covered frames, as an earlier snapshot of a growing log had them.
 * Returns: how many of the first @hitches have the same frames around them as then. */
static guint
count_settled (const GArray *hitches, const FgHitch *old, gsize n_old, gsize n_covered)
{
  const FgHitch *all = (const FgHitch *) hitches->data;
  guint n_same = 0;
  guint count = 0;

  while (n_same < MIN (n_old, hitches->len) && all[n_same].frame == old[n_same].frame)
    n_same++;

  gsize end = n_same < n_old ? old[n_same].frame : n_covered;
  if (n_same < hitches->len)
    end = MIN (end, all[n_same].frame);
  /* Both sides count the frames that are no hitches. */
  while (count < n_same && all[count].frame - count + FG_NEIGHBOURS <= end - n_same)
    count++;
  return count;
}

/* Fills in the causes and whether each was seen, if the frames are a log's.
 * @hitches: (element-type FgHitch): all of the capture's, in order */
void
fg_hitches_explain_by_log (const FgScope *scope, GArray *hitches)
{
  const FgFrameSet *frames = scope->frames;

  if (frames->times == NULL || hitches->len == 0)
    return;

  Explainer self = { scope, frames };
  FgCarry *carry = scope->profile->n_tracks == 0 ? fg_carry_find (scope->profile, frames) : NULL;
  gsize n_covered = 0;
  g_autoptr (GBytes) kept = fg_carry_recall (carry, frames, "causes", &n_covered);
  const FgHitch *old = kept != NULL ? g_bytes_get_data (kept, NULL) : NULL;
  guint n_settled =
      old != NULL ? count_settled (hitches, old, g_bytes_get_size (kept) / sizeof *old, n_covered) : 0;
  gsize measured_at = G_MAXSIZE;

  for (guint i = 0; i < hitches->len; i++)
    {
      FgHitch *hitch = &g_array_index (hitches, FgHitch, i);
      gsize n_before = hitch->frame - i; /* of the frames that are no hitches */

      if (i < n_settled && hitch->typical_ns == old[i].typical_ns
          && hitch->is_in_stretch == old[i].is_in_stretch)
        {
          *hitch = old[i];
          continue;
        }
      if (n_before != measured_at)
        self.typical = measure_around (scope, hitch->frame);
      measured_at = n_before;
      explain (&self, hitch);
    }
  fg_carry_keep_struct (carry, frames, "causes", hitches->data, hitches->len * sizeof (FgHitch));
}
