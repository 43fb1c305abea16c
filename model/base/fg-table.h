/* The one shape of result. Lists, CSV, JSON and terminal text all render this, so they cannot
 * disagree. A table is filled once, and only read after that. */
#pragma once

#include <glib-object.h>

#include "fg-types.h"

typedef enum
{
  FG_COLUMN_TEXT,
  FG_COLUMN_COUNT,  /* a whole number */
  FG_COLUMN_ID,     /* a whole number that names something: a line, a frame */
  FG_COLUMN_NUMBER, /* a measure in the column's unit */
  FG_COLUMN_CHANGE, /* a measure that is shown with its sign */
  FG_COLUMN_MIXED,  /* text or a number, by row */
} FgColumnKind;

typedef struct
{
  const char *id;
  const char *title; /* marked with N_(), and translated when shown to people */
  const char *unit;  /* "" for none */
  FgColumnKind kind;
} FgColumn;

/* Text if @text is set, else a number; empty if that is NAN. */
typedef struct
{
  const char *text;
  double number;
} FgCell;

typedef struct
{
  guint64 id;        /* the same for the same thing in any range */
  guint32 depth;     /* from 0; in a tree, rows come depth first */
  guint32 symbol;    /* the function it stands for, or FG_NONE */
  FgRange range;     /* the time it stands for; start is FG_NO_TIME for none */
  double weight;     /* in a tree: its width in the flame graph */
  const char *label; /* (nullable): how to show its first cell to people, where that is a key */
} FgRow;

#define FG_TYPE_TABLE (fg_table_get_type ())
G_DECLARE_FINAL_TYPE (FgTable, fg_table, FG, TABLE, GObject)

FgTable *fg_table_new (const FgColumn *columns, guint n_columns);
void fg_table_add_column (FgTable *self, const FgColumn *column);

FgRow *fg_table_add_row (FgTable *self);
void fg_table_set_row_label (FgTable *self, const char *label);
void fg_table_put_text (FgTable *self, const char *text);
void fg_table_put_number (FgTable *self, double number);
void fg_table_put_cell (FgTable *self, FgCell cell);
void fg_table_add_remark (FgTable *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void fg_table_sort (FgTable *self, guint column, gboolean ascending);

guint fg_table_get_n_columns (const FgTable *self);
const FgColumn *fg_table_get_column (const FgTable *self, guint column);
gboolean fg_table_find_column (const FgTable *self, const char *id, guint *column);
gboolean fg_table_column_is_empty (const FgTable *self, guint column);
guint fg_table_get_n_rows (const FgTable *self);
const FgRow *fg_table_get_row (const FgTable *self, guint row);
FgCell fg_table_get_cell (const FgTable *self, guint row, guint column);
FgCell fg_table_lookup (const FgTable *self, guint row, const char *column_id);
const GPtrArray *fg_table_get_remarks (const FgTable *self);

static inline gboolean
fg_cell_is_empty (FgCell cell)
{
  return cell.text == NULL && isnan (cell.number);
}
