/* What the CSV logs share. A log is read in two steps: rows are queued as numbers, then fed to a builder.
 * While a log grows, its new rows are fed to a builder that serves for previews. The result is fed afresh
 * from the queue, so that choices which need all rows come out as they do for a whole file. */
#pragma once

#include "fg-csv.h"
#include "fg-frame-placer.h"

/* A column that becomes a counter. */
typedef struct
{
  const char *header;
  const char *unit;
  FgCounterRole role;
  gboolean zero_is_blank;
  gboolean is_gpu_load;
} FgLogSensor;

typedef struct
{
  guint column;
  FgLogSensor sensor;
} FgLogColumn;

/* Rows that were skipped because they have no frame time. */
typedef struct
{
  guint64 count;
  guint64 first_line;
} FgLogSkips;

/* The rows that make one profile. */
typedef struct
{
  FgFramePlacer run; /* its builder is NULL until the series is started */

  FgVector rows; /* FgLogRow */

  /*< private >*/
  const GArray *columns; /* FgLogColumn */
  FgVector values;       /* double: for each row, whether it was dropped, then each column */
  gsize n_fed;           /* of the rows */
  gsize last_present;    /* the first row of the last that was fed */
  gsize n_fitted;        /* the rows when the clock was last fitted */
  FgVector counters;     /* for each column */
} FgLogSeries;

guint fg_log_find_column (const char *const *headers, guint n_headers, const char *name);
GArray *fg_log_find_sensors (const FgCsv *csv, const FgLogSensor *sensors, gsize n_sensors);
GStrv fg_log_peek_lines (const FgReader *reader, guint limit);
void fg_log_check_unique (const FgCsv *csv, guint column, FgBuilder *builder);
void fg_log_skip_row (FgLogSkips *skips, const FgCsv *csv);
void fg_log_report_skips (const FgLogSkips *skips, FgBuilder *builder);
gboolean fg_log_refuse_empty (const FgLogSkips *skips, GError **error);

void fg_log_series_init (FgLogSeries *self, const GArray *columns);
void fg_log_series_clear (FgLogSeries *self);
void fg_log_series_queue (FgLogSeries *self, FgCsv *csv, FgLogRow row, double dropped);
gsize fg_log_series_count_queued (const FgLogSeries *self);
gboolean fg_log_series_take_refit (FgLogSeries *self);
void fg_log_series_start (FgLogSeries *self, FgBuilder *builder, const FgFrameSetup *setup);
void fg_log_series_feed (FgLogSeries *self, gboolean counts_dropped);
