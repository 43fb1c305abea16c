/* What a dump's header says of each kind of event. Every position is taken from it, as xperf's versions
 * differ. */
#pragma once

#include "fg-xperf-trace.h"

typedef enum
{
  FG_XPERF_USE_NONE,
  FG_XPERF_USE_COUNT, /* this and the next three are counted */
  FG_XPERF_USE_SWITCH,
  FG_XPERF_USE_WAKEUP,
  FG_XPERF_USE_DRIVER, /* a DPC or an interrupt */
  FG_XPERF_USE_DISK,
  FG_XPERF_USE_START,
  FG_XPERF_USE_END,
  FG_XPERF_USE_PRESENCE, /* it was there when tracing began or ended */
  FG_XPERF_USE_RUNDOWN,
  FG_XPERF_USE_MARK,
  FG_XPERF_USE_INTERVAL,
  FG_XPERF_USE_SAMPLE,
  FG_XPERF_USE_STACK,
} FgXperfUse;

typedef enum
{
  FG_XPERF_COLUMN_PROCESS,
  FG_XPERF_COLUMN_THREAD,
  FG_XPERF_COLUMN_NEXT_PROCESS, /* the one that is switched to, or woken */
  FG_XPERF_COLUMN_NEXT_THREAD,
  FG_XPERF_COLUMN_OLD_STATE,
  FG_XPERF_COLUMN_IN_DPC,
  FG_XPERF_COLUMN_CPU,
  FG_XPERF_COLUMN_SIZE,
  FG_XPERF_COLUMN_WORKING_SET,
  FG_XPERF_COLUMN_COMMIT,
  FG_XPERF_COLUMN_HANDLES,
  FG_XPERF_COLUMN_INTERVAL,
  FG_XPERF_COLUMN_ELAPSED,
  FG_XPERF_COLUMN_DEPTH,
  FG_XPERF_COLUMN_START_FUNCTION,
  FG_XPERF_COLUMN_FUNCTION,
  FG_XPERF_N_COLUMNS,
} FgXperfColumn;

#define FG_XPERF_MAX_READ_COLUMNS 64

/* Columns are counted from the one after the time. */
typedef struct
{
  FgXperfUse use;
  FgEtwSeries series;
  guint n_columns;
  guint n_cut;      /* those that are cut off from the left */
  guint n_trailing; /* those after the function */
  gboolean has_start_function;
  guint8 columns[FG_XPERF_MAX_READ_COLUMNS]; /* FgXperfColumn; FG_XPERF_N_COLUMNS for one that is not read */
} FgXperfKind;

static inline gboolean
fg_xperf_use_is_counted (FgXperfUse use)
{
  return use >= FG_XPERF_USE_COUNT && use <= FG_XPERF_USE_DRIVER;
}

gboolean fg_xperf_header_knows (FgText line);
FgXperfKind fg_xperf_header_read_kind (FgText name, FgText columns, const char **unreadable);
