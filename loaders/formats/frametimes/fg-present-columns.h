/* Which columns of a PresentMon-like table say what. Their names and order vary with writer and version. */
#pragma once

#include "fg-frame-log.h"

typedef enum
{
  FG_PRESENT_APPLICATION,
  FG_PRESENT_PROCESS,
  FG_PRESENT_SWAP_CHAIN,
  FG_PRESENT_N_KEYS,
} FgPresentKey;

/* A column that the table lacks is FG_NONE. */
typedef struct
{
  guint keys[FG_PRESENT_N_KEYS];
  guint frame_time;
  guint frame_time_rest; /* to be added to @frame_time */
  const char *source;
  guint clock;
  FgLogClock stated_clock; /* what its name says */
  gboolean has_ms_as_seconds;
  guint frame_type;
  guint dropped;
  guint displayed_time;
  guint until_displayed;
  guint times[FG_N_TIMES];
  gboolean ends_at_present; /* see FgFrameSetup */
  gboolean is_frameview;
  gboolean is_ocat;
  guint first_optional; /* only OCAT's first row fills the columns from here on */
  GArray *sensors;      /* FgLogColumn */
} FgPresentColumns;

gboolean fg_present_is_header (const char *const *cells, guint n_cells, gconstpointer data);
void fg_present_columns_init (FgPresentColumns *self, const FgCsv *csv);
void fg_present_columns_clear (FgPresentColumns *self);
double fg_present_read_frame_ms (const FgPresentColumns *self, FgCsv *csv);
void fg_present_read_times (const FgPresentColumns *self, FgCsv *csv, double *times_ms);
double fg_present_read_display_gap (const FgPresentColumns *self, FgCsv *csv, gboolean is_frame,
                                    double *carried_ms);
FgRowType fg_present_read_type (const FgPresentColumns *self, const FgCsv *csv);
double fg_present_read_dropped (const FgPresentColumns *self, FgCsv *csv);
