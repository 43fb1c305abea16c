/* The result of a query. Lists, CSV, JSON and terminal text all render the same cells. A table is filled
 * once, and only read after that. */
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

/* What a column holds, so that no view has to know a column by its id. */
typedef enum
{
  FG_HOLDS_NAMES = 1 << 0,         /* each row's name: a tree indents it, and a function gets its colour */
  FG_HOLDS_CAUSES = 1 << 1,        /* a function's name, or a keyword in a row with no function */
  FG_HOLDS_KEYWORDS = 1 << 2,      /* keywords, translated on screen */
  FG_HOLDS_THREADS = 1 << 3,       /* not shown for a profile of one thread */
  FG_HOLDS_GROUPS = 1 << 4,        /* its heading is the profile's word for a group */
  FG_HOLDS_UNITS = 1 << 5,         /* the unit of the row's figures, where their columns have none */
  FG_COLUMN_SEARCHED = 1 << 6,     /* the filter looks only in such columns, if the table has any */
  FG_COLUMN_OFF_SCREEN = 1 << 7,   /* for files alone: the window shows the same in another way */
  FG_COLUMN_OPTIONAL = 1 << 8,     /* the window shows it only if the user chooses it, or sorts by it */
  FG_HOLDS_SUMS = 1 << 9,          /* sums over the selection, which the window can show per frame */
  FG_HOLDS_INSTANTS = 1 << 10,     /* points in time, which need more than three digits to be told apart */
  FG_COLUMN_IN_ROW_UNIT = 1 << 15, /* the window writes the row's unit after each figure */
} FgColumnFlags;

typedef struct
{
  const char *id;
  const char *title; /* marked with N_(), and translated when shown to people */
  const char *unit;  /* "" for none */
  FgColumnKind kind;
  guint flags; /* FgColumnFlags */
  int rank;    /* the window orders columns by this, and then as files do */
} FgColumn;

/* Columns that many tables have. */
#define FG_NAME_COLUMN                                                                                       \
  {                                                                                                          \
    "name", N_ ("Name"), "", FG_COLUMN_TEXT, FG_HOLDS_NAMES | FG_COLUMN_SEARCHED                             \
  }
#define FG_FILE_COLUMN                                                                                       \
  {                                                                                                          \
    "file", N_ ("File"), "", FG_COLUMN_TEXT, FG_COLUMN_SEARCHED                                              \
  }
#define FG_GROUP_COLUMN                                                                                      \
  {                                                                                                          \
    "group", N_ ("Group"), "", FG_COLUMN_TEXT, FG_HOLDS_GROUPS | FG_COLUMN_SEARCHED                          \
  }
#define FG_THREAD_COLUMN                                                                                     \
  {                                                                                                          \
    "track", N_ ("Thread"), "", FG_COLUMN_TEXT, FG_HOLDS_THREADS                                             \
  }
#define FG_UNIT_COLUMN                                                                                       \
  {                                                                                                          \
    "unit", N_ ("Unit"), "", FG_COLUMN_TEXT, FG_HOLDS_UNITS | FG_HOLDS_KEYWORDS                              \
  }

/* Text if @text is set, else a number; empty if that is NAN. */
typedef struct
{
  const char *text;
  double number;
} FgCell;

typedef struct
{
  guint64 id;        /* the same for the same thing in any range; in a tree, its node's id */
  guint32 depth;     /* from 0; in a tree, rows come depth first */
  guint32 symbol;    /* the function it stands for, or FG_NONE */
  FgRange range;     /* the time it stands for; start is FG_NO_TIME for none */
  double weight;     /* in a tree: its width in the flame graph */
  const char *label; /* (nullable): how to show its first cell to people, where that is a key */
} FgRow;

#define FG_ROW_INIT(of_id) ((FgRow){ .id = (of_id), .symbol = FG_NONE, .range = { FG_NO_TIME, FG_NO_TIME } })

/* Works out a long table's rows as they are read, so that its cells take no memory. Any thread may call it.
 */
typedef struct
{
  FgRow (*describe) (gconstpointer data, guint row);
  /* Its text must be valid UTF-8, and last as long as @data. */
  FgCell (*get_cell) (gconstpointer data, guint row, guint column);
  /* (nullable). Returns: TRUE only if it knows, without reading each row, that none has a value. */
  gboolean (*lacks_column) (gconstpointer data, guint column);
  GDestroyNotify free_data;
} FgRowSource;

#define FG_TYPE_TABLE (fg_table_get_type ())
G_DECLARE_FINAL_TYPE (FgTable, fg_table, FG, TABLE, GObject)

FgTable *fg_table_new (const FgColumn *columns, guint n_columns);
void fg_table_add_column (FgTable *self, const FgColumn *column);
void fg_table_present_column (FgTable *self, guint column, int rank, const char *title);
void fg_table_make_column_optional (FgTable *self, guint column);

void fg_table_set_source (FgTable *self, const FgRowSource *source, gpointer data, guint n_rows);
FgRow *fg_table_add_row (FgTable *self);
void fg_table_set_row_label (FgTable *self, const char *label);
void fg_table_put_text (FgTable *self, const char *text);
void fg_table_put_number (FgTable *self, double number);
void fg_table_put_cell (FgTable *self, FgCell cell);
void fg_table_add_remark (FgTable *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void fg_table_sort (FgTable *self, guint column, gboolean ascending);
void fg_table_declare_order (FgTable *self, guint column, gboolean ascending);
gboolean fg_table_get_order (const FgTable *self, guint *column, gboolean *ascending);

guint fg_table_get_n_columns (const FgTable *self);
const FgColumn *fg_table_get_column (const FgTable *self, guint column);
gboolean fg_table_find_column (const FgTable *self, const char *id, guint *column);
gboolean fg_table_find_flagged_column (const FgTable *self, FgColumnFlags flag, guint *column);
gboolean fg_table_lacks_column (const FgTable *self, guint column);
gboolean fg_table_column_is_empty (const FgTable *self, guint column);
guint fg_table_get_n_rows (const FgTable *self);
const FgRow *fg_table_get_row (const FgTable *self, guint row);
FgRow fg_table_describe_row (const FgTable *self, guint row);
FgCell fg_table_get_cell (const FgTable *self, guint row, guint column);
FgCell fg_table_lookup (const FgTable *self, guint row, const char *column_id);
const GPtrArray *fg_table_get_remarks (const FgTable *self);

static inline gboolean
fg_cell_is_empty (FgCell cell)
{
  return cell.text == NULL && isnan (cell.number);
}
