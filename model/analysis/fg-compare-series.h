/* Self times frame by frame, and the measures of them that a pre-empted call does not move. */
#pragma once

#include "fg-scope.h"
#include "fg-significance.h"

/* Ways to sum up a function's cost for a frame, from the most easily disturbed to the least. */
typedef enum
{
  FG_MEASURE_MEAN,
  FG_MEASURE_CAPPED, /* the mean, with no frame counting for more than three times the median */
  FG_MEASURE_LOW,    /* of its fastest frames, times the share of frames in which it ran */
  FG_N_MEASURES,
} FgMeasure;

typedef struct
{
  gsize n_frames;
  float *self_ms; /* for each slot, one for each frame */
} FgSelfSeries;

typedef struct
{
  double whole[FG_N_MEASURES];
  double batches[FG_N_MEASURES][FG_N_BATCHES];
  double median_ms; /* on the scale of the low measure */
  gsize n_frames_run;
} FgSeriesSummary;

void fg_track_add_self_times (const FgTrack *track, const FgProfile *profile, FgRange range,
                              const guint32 *slots, double *sums_ns);
FgSelfSeries fg_self_series_measure (const FgScope *run, const guint32 *slots, guint32 n_slots);
FgSeriesSummary fg_self_series_summarize (const FgSelfSeries *self, guint32 slot);
void fg_self_series_clear (FgSelfSeries *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgSelfSeries, fg_self_series_clear)
