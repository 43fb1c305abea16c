/* The top of a table, as a report shows it: a few rows and columns, in the window's words and units. */
#pragma once

#include "fg-report.h"
#include "fg-table-filter.h"

#define FG_REPORT_TOP_ROWS 10
#define FG_REPORT_MOST_ROWS 40

/* All zeros gives the top rows, and the columns that the window puts first. */
typedef struct
{
  const FgProfile *profile;   /* (nullable): that of the rows' symbols */
  const char *const *columns; /* (nullable): the ids to show, the rows' names first; ends with NULL */
  guint n_columns;            /* the most to show, where @columns does not say */
  guint n_rows;               /* the most to show */
  FgRowTest keeps;            /* (nullable) */
  double frame_divisor;       /* the frames that sums are averaged over */
  gboolean names_mods;        /* a function that @profile lacks is named with its group, too */
  gboolean is_minor;
} FgReportTableOptions;

gboolean fg_row_is_top_level (const FgTable *table, guint row, gconstpointer data);
void fg_report_add_table (FgReport *self, const char *title, const FgTable *table,
                          const FgReportTableOptions *options);
