/* A clock's header does not settle its unit, its precision or the moment of a frame that it marks. They are
 * found by comparing its readings with the sum of the frame times. */
#pragma once

#include "fg-frame-set.h"
#include "fg-log-clock.h"

typedef enum
{
  FG_ROW_UNTYPED, /* the log has no FrameType */
  FG_ROW_RENDERED,
  FG_ROW_GENERATED,
} FgRowType;

typedef struct
{
  double frame_time; /* valid */
  double reading;    /* of the clock, in its own unit; or NAN */
  FgRowType type;
  gboolean has_unnamed_cells;  /* version 0.1 skipped such a row */
  double times_ms[FG_N_TIMES]; /* by FgTimeKind, as the row has them; only one above 0 was measured */
} FgLogRow;

gsize fg_log_rows_count_present (const FgLogRow *rows, gsize n_rows, const FgLogClock *clock);

FgLogClock fg_log_clock_fit_digits (const FgLogClock *stated, const FgLogRow *rows, gsize n_rows);
FgLogClock fg_log_clock_fit (const FgLogClock *stated, const FgLogRow *rows, gsize n_rows);
gboolean fg_log_clock_equal (const FgLogClock *self, const FgLogClock *other);
