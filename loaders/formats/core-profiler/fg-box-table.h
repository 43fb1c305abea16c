/* The boxed tables that Jane Street's tools print, gathered a line at a time, and their numbers. */
#pragma once

#include <glib.h>

typedef enum
{
  FG_BOX_OTHER, /* no table of ours, or none yet */
  FG_BOX_ONLINE,
  FG_BOX_BENCH,
} FgBoxKind;

typedef struct
{
  FgBoxKind kind;
  GStrv headings;
  GPtrArray *rows;     /* of GStrv, each as long as the headings */
  gboolean is_damaged; /* a line did not fit the headings */
} FgBoxTable;

typedef enum
{
  FG_QUANTITY_NONE, /* an empty cell */
  FG_QUANTITY_PLAIN,
  FG_QUANTITY_TIME,
  FG_QUANTITY_WORDS,
  FG_QUANTITY_CYCLES,
  FG_QUANTITY_PERCENT,
} FgQuantity;

typedef struct
{
  double value; /* in nanoseconds, words and so on; NAN for an empty cell */
  FgQuantity quantity;
  gboolean is_whole_seconds;
} FgBoxNumber;

GStrv fg_box_split_lines (const char *line);
gboolean fg_box_table_start (FgBoxTable *self, const char *line);
void fg_box_table_add_line (FgBoxTable *self, const char *line);
void fg_box_table_end (FgBoxTable *self);
void fg_box_table_clear (FgBoxTable *self);
gboolean fg_box_parse_number (const char *cell, FgBoxNumber *number);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgBoxTable, fg_box_table_clear)
