/* Where a log's frames lie in time. There is one rule: the frame times of a swap chain add up to the time
 * that went by, so each frame follows the one before, unless the log's clock rules that out. A precise clock
 * that marks an edge of each frame leaves only one place for it; a rounded one leaves a range. */
#pragma once

#include "fg-types.h"

/* Leaves room to add a frame to any instant. */
#define FG_LONGEST_FRAME_NS (FG_TIME_LIMIT_NS / 4)

typedef enum
{
  FG_CLOCK_AT_END,
  FG_CLOCK_AT_START,
  FG_CLOCK_WITHIN, /* as the CPU's start lies somewhere between two presents */
} FgClockEdge;

/* How a log's clock is to be read. */
typedef struct
{
  double per_second;
  FgClockEdge edge;
  int n_digits;           /* the most significant digits that a reading has */
  int n_decimals;         /* the most decimals that a reading has */
  gboolean joins_repeats; /* see fg_log_rows_count_present() */
} FgLogClock;

/* Events of one kind, and the frame of the first, from 1. */
typedef struct
{
  guint64 count;
  guint64 first_frame;
} FgFrameTally;

/* The frames that have been placed so far. Time zero is the first frame's start. */
typedef struct
{
  FgLogClock clock;
  FgRange last; /* where the latest frame lies */
  guint64 n_frames;
  FgFrameTally holes;         /* the clock ran well ahead of the frame times */
  FgFrameTally disagreements; /* the clock fell well behind them, or went back */
  guint64 n_ahead;            /* these two include misfits that are too small to warn of */
  guint64 n_behind;
  guint64 n_unclocked;
  double zero_s; /* the clock's reading at time zero; NAN until it is first read */

  /*< private >*/
  double last_reading;
  gint64 min_error_ns; /* the error of @zero_s, as far as the readings have narrowed it down */
  gint64 max_error_ns;
} FgLogTimeline;

void fg_log_timeline_init (FgLogTimeline *self, const FgLogClock *clock);
void fg_log_timeline_add (FgLogTimeline *self, gint64 cost_ns, double reading);
gint64 fg_log_timeline_locate (const FgLogTimeline *self, double clock_s);
