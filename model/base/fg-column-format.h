/* How the window writes a column's figures: in one unit that fits them, with three digits. Files and the
 * terminal keep the column's own unit. */
#pragma once

#include "fg-table.h"

typedef struct
{
  const FgColumn *column;
  const char *unit;      /* the one that is shown */
  double factor;         /* a cell's number times this is what is shown */
  gboolean is_per_frame; /* @factor divides by a number of frames */
  double largest;        /* the greatest magnitude among the cells, before @factor */
  int decimals;          /* the most that a cell has */
  gboolean is_clock;     /* instants of a long recording read as its ruler does, in minutes and seconds */
} FgColumnFormat;

FgColumnFormat fg_column_format_choose (const FgTable *table, guint index, double frame_divisor);
int fg_column_format_count_decimals (const FgColumnFormat *self, double number);
char *fg_column_format_dup_figure (const FgColumnFormat *self, double number);
char *fg_column_format_dup_unit (const FgColumnFormat *self);
