#include "fg-bottleneck.h"

#include "fg-order-stats.h"
#include "fg-sorted-times.h"

/* A GPU that is busy for this share of the time is the limit. Below the smaller share it is not. */
#define FULL_GPU_LOAD 0.9
#define SPARE_GPU_LOAD 0.75
/* A frame that spends this share of its time in Present, with the GPU idle, waits for the screen. */
#define WAITING_SHARE 0.25
/* How near to a common cap the median must be, the middle half of the frames, and one frame. */
#define MEDIAN_TOLERANCE 0.01
#define CAP_TOLERANCE 0.05
#define CAPPED_FRAME_TOLERANCE 0.1
/* If more frames than this are dropped, even display times are only the screen's refresh. */
#define LEAST_SHOWN_SHARE 0.95
#define LEADING_SHARE (2.0 / 3)
#define LEAST_KNOWN_SHARE 0.5

static const double common_caps_fps[] = { 24, 30, 60, 72, 75, 90, 120, 144, 165, 240, 360 };

/* As MangoHud, CapFrameX, PresentMon and FrameView name it. */
static const char *const gpu_load_names[] = { "gpu_load",    "GPU Core / Load", "GPUUtilization",
                                              "GPU0Util(%)", "GPU1Util(%)",     NULL };

typedef struct
{
  const FgFrameSet *frames;
  const FgCounter *gpu_load; /* (nullable) */
  FgTimeKind capped_time;
  double cap_ns; /* NAN if the frames keep to no cap */
} Evidence;

static double
get_time (const FgFrameSet *frames, gsize frame, FgTimeKind kind)
{
  if (frames->times == NULL)
    return kind == FG_TIME_PRESENTED ? (double) frames->frames[frame].cost_ns : (double) NAN;
  return frames->times[frame].ns[kind] != FG_NO_TIME ? (double) frames->times[frame].ns[kind] : (double) NAN;
}

/* Returns: (transfer none) (nullable): the load of the busiest GPU, which is taken to be the game's. */
static const FgCounter *
find_gpu_load (const FgProfile *profile)
{
  const FgCounter *busiest = NULL;
  double most = 0;

  for (guint32 i = 0; i < profile->n_counters; i++)
    {
      const FgCounter *counter = &profile->counters[i];
      double sum = 0;

      if (!g_strv_contains (gpu_load_names, counter->name))
        continue;
      for (gsize k = 0; k < counter->n_points; k++)
        sum += fmax (0, counter->points[k].value);
      if (sum > most)
        {
          most = sum;
          busiest = counter;
        }
    }
  return busiest;
}

/* Returns: the period of the common cap that the selected frames keep to, or NAN. */
static double
find_cap (const FgScope *scope, FgTimeKind kind)
{
  gsize n_frames = fg_selection_count_frames (scope->selection);

  if (scope->frames->times == NULL && kind != FG_TIME_PRESENTED)
    return NAN;

  g_auto (FgSortedTimes) sorted = scope->frames->times != NULL
                                      ? fg_sort_log_times (scope, kind)
                                      : fg_sort_costs (scope->profile, scope->frames, scope->selection);
  if ((double) sorted.count < LEAST_SHOWN_SHARE * (double) n_frames)
    return NAN;
  for (gsize i = 0; i < G_N_ELEMENTS (common_caps_fps); i++)
    {
      double cap_ns = 1e9 / common_caps_fps[i];

      if (fabs (fg_quantile (sorted.ns, sorted.count, 0.5) / cap_ns - 1) <= MEDIAN_TOLERANCE
          && fg_quantile (sorted.ns, sorted.count, 0.25) >= (1 - CAP_TOLERANCE) * cap_ns
          && fg_quantile (sorted.ns, sorted.count, 0.75) <= (1 + CAP_TOLERANCE) * cap_ns)
        return cap_ns;
    }
  return NAN;
}

/* Returns: the share of @frame in which the GPU was busy, or NAN. */
static double
get_gpu_load (const Evidence *self, gsize frame)
{
  const FgCounter *sensor = self->gpu_load;

  if (fg_frame_set_has_time (self->frames, FG_TIME_GPU_BUSY))
    return get_time (self->frames, frame, FG_TIME_GPU_BUSY)
           / get_time (self->frames, frame, FG_TIME_PRESENTED);
  if (sensor == NULL)
    return NAN;

  gsize n_before = fg_count_before (sensor->points, sensor->n_points, sizeof (FgPoint),
                                    self->frames->frames[frame].end_ns);
  return sensor->points[MAX (n_before, 1) - 1].value / 100;
}

static FgBottleneckKind
judge_frame (const Evidence *self, gsize frame)
{
  double gpu_load = get_gpu_load (self, frame);
  double waiting_share =
      get_time (self->frames, frame, FG_TIME_IN_PRESENT) / get_time (self->frames, frame, FG_TIME_PRESENTED);

  if (fabs (get_time (self->frames, frame, self->capped_time) / self->cap_ns - 1) <= CAPPED_FRAME_TOLERANCE)
    return FG_BOTTLENECK_CAPPED;
  if (gpu_load >= FULL_GPU_LOAD)
    return FG_BOTTLENECK_GPU;
  if (gpu_load < SPARE_GPU_LOAD)
    return waiting_share >= WAITING_SHARE ? FG_BOTTLENECK_CAPPED : FG_BOTTLENECK_CPU;
  return FG_BOTTLENECK_UNKNOWN;
}

/* @counts: (inout): zeros, to be set to how many of the selected frames are of each kind */
static void
count_kinds (const Evidence *self, const FgScope *scope, double counts[FG_BOTTLENECK_MIXED])
{
  gboolean has_gpu_times = fg_frame_set_has_time (self->frames, FG_TIME_GPU_BUSY);
  /* As a log grows, another sensor may turn out to be the busiest. */
  FgCarry *carry = has_gpu_times || self->gpu_load == NULL ? fg_scope_find_carry (scope) : NULL;
  g_autofree char *name =
      g_strdup_printf ("bottlenecks %u %a %d", self->capped_time, self->cap_ns, has_gpu_times);
  gsize size = FG_BOTTLENECK_MIXED * sizeof *counts;
  gsize first = fg_carry_recall_struct (carry, self->frames, name, counts, size);

  FG_FOR_EACH_FRAME_FROM (scope->selection, first, i)
    counts[judge_frame (self, i)]++;
  fg_carry_keep_struct (carry, self->frames, name, counts, size);
}

/* Judges the selected frames, whichever cost is chosen. */
FgBottleneck
fg_find_bottleneck (const FgScope *scope)
{
  const FgBottleneck unknown = { FG_BOTTLENECK_UNKNOWN, NAN };
  Evidence evidence = { scope->frames, find_gpu_load (scope->profile), FG_TIME_DISPLAYED };
  double n_frames = (double) fg_selection_count_frames (scope->selection);
  double counts[FG_BOTTLENECK_MIXED] = { 0 };
  FgBottleneckKind leader = FG_BOTTLENECK_CPU;

  if (n_frames < 1 || !scope->frames->words->has_cost
      || (scope->frames->times == NULL && evidence.gpu_load == NULL))
    return unknown;
  evidence.cap_ns = find_cap (scope, FG_TIME_DISPLAYED);
  if (isnan (evidence.cap_ns))
    {
      evidence.capped_time = FG_TIME_PRESENTED;
      evidence.cap_ns = find_cap (scope, FG_TIME_PRESENTED);
    }
  count_kinds (&evidence, scope, counts);
  for (FgBottleneckKind kind = FG_BOTTLENECK_GPU; kind < FG_BOTTLENECK_MIXED; kind++)
    if (counts[kind] > counts[leader])
      leader = kind;

  double n_known = n_frames - counts[FG_BOTTLENECK_UNKNOWN];
  if (n_known < LEAST_KNOWN_SHARE * n_frames)
    return unknown;
  return (FgBottleneck){ counts[leader] >= LEADING_SHARE * n_known ? leader : FG_BOTTLENECK_MIXED,
                         counts[leader] / n_frames };
}
