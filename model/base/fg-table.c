#include "fg-table.h"

#include <string.h>

#include "fg-table-sort.h"
#include "fg-vector.h"

struct _FgTable
{
  GObject parent_instance;

  GStringChunk *strings;
  FgVector columns;   /* FgColumn */
  FgVector rows;      /* FgRow, as added */
  FgVector cells;     /* FgCell, row by row */
  guint32 *order;     /* (nullable): the added row at each position */
  guint order_column; /* FG_NONE if no column orders the rows */
  gboolean is_ascending;
  gsize next_cell;
  GPtrArray *remarks;

  const FgRowSource *source; /* (nullable): it takes the place of @rows and @cells */
  gpointer source_data;
  guint n_source_rows;
  FgRow *source_rows; /* filled when fg_table_get_row() is first called */
};

G_DEFINE_FINAL_TYPE (FgTable, fg_table, G_TYPE_OBJECT)

static void
fg_table_finalize (GObject *object)
{
  FgTable *self = FG_TABLE (object);

  if (self->source != NULL)
    self->source->free_data (self->source_data);
  g_free (self->source_rows);
  g_string_chunk_free (self->strings);
  fg_vector_clear (&self->columns);
  fg_vector_clear (&self->rows);
  fg_vector_clear (&self->cells);
  g_free (self->order);
  g_ptr_array_unref (self->remarks);
  G_OBJECT_CLASS (fg_table_parent_class)->finalize (object);
}

static void
fg_table_class_init (FgTableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fg_table_finalize;
}

static void
fg_table_init (FgTable *self)
{
  self->order_column = FG_NONE;
  self->strings = g_string_chunk_new (4096);
  self->columns = FG_VECTOR_INIT (FgColumn);
  self->rows = FG_VECTOR_INIT (FgRow);
  self->cells = FG_VECTOR_INIT (FgCell);
  self->remarks = g_ptr_array_new_with_free_func (g_free);
}

/* Returns: (transfer full): a table with a copy of @columns and no rows. */
FgTable *
fg_table_new (const FgColumn *columns, guint n_columns)
{
  FgTable *self = g_object_new (FG_TYPE_TABLE, NULL);

  for (guint i = 0; i < n_columns; i++)
    fg_table_add_column (self, &columns[i]);
  return self;
}

static const char *
keep_text (FgTable *self, const char *text)
{
  if (text == NULL)
    return NULL;
  if (G_LIKELY (g_utf8_validate (text, -1, NULL)))
    return g_string_chunk_insert (self->strings, text);

  g_autofree char *valid = g_utf8_make_valid (text, -1);
  return g_string_chunk_insert (self->strings, valid);
}

/* Copies @column. All columns come before the first row. */
void
fg_table_add_column (FgTable *self, const FgColumn *column)
{
  g_assert (fg_table_get_n_rows (self) == 0);
  FG_VECTOR_PUSH (&self->columns, FgColumn) = (FgColumn){ keep_text (self, column->id),
                                                          keep_text (self, column->title),
                                                          keep_text (self, column->unit),
                                                          column->kind,
                                                          column->flags,
                                                          column->rank };
}

/* Changes where the window puts a column, and what it calls it. @title: (nullable): NULL keeps it */
void
fg_table_present_column (FgTable *self, guint column, int rank, const char *title)
{
  FgColumn *changed = &FG_VECTOR_AT (&self->columns, FgColumn, column);

  changed->rank = rank;
  changed->flags &= ~(guint) FG_COLUMN_OPTIONAL;
  if (title != NULL)
    changed->title = keep_text (self, title);
}

void
fg_table_make_column_optional (FgTable *self, guint column)
{
  FG_VECTOR_AT (&self->columns, FgColumn, column).flags |= FG_COLUMN_OPTIONAL;
}

/* Gives the table all its rows. @source: (transfer none): static. @data: (transfer full) */
void
fg_table_set_source (FgTable *self, const FgRowSource *source, gpointer data, guint n_rows)
{
  g_assert (self->source == NULL && self->rows.len == 0);
  self->source = source;
  self->source_data = data;
  self->n_source_rows = n_rows;
}

/* Starts a row of empty cells, which the put functions fill from the left.
 * Returns: (transfer none): its description, to fill in before the next row is added. */
FgRow *
fg_table_add_row (FgTable *self)
{
  g_assert (self->source == NULL);

  FgRow *row = fg_vector_extend (&self->rows, 1);
  *row = FG_ROW_INIT (self->rows.len);
  self->next_cell = self->cells.len;
  for (gsize i = 0; i < self->columns.len; i++)
    FG_VECTOR_PUSH (&self->cells, FgCell) = (FgCell){ NULL, NAN };
  return row;
}

void
fg_table_set_row_label (FgTable *self, const char *label)
{
  FG_VECTOR_AT (&self->rows, FgRow, self->rows.len - 1).label = keep_text (self, label);
}

void
fg_table_put_cell (FgTable *self, FgCell cell)
{
  g_assert (self->next_cell < self->cells.len);
  FG_VECTOR_AT (&self->cells, FgCell, self->next_cell++) =
      (FgCell){ keep_text (self, cell.text),
                cell.text == NULL && isfinite (cell.number) ? cell.number : (double) NAN };
}

/* @text: (nullable): copied */
void
fg_table_put_text (FgTable *self, const char *text)
{
  fg_table_put_cell (self, (FgCell){ text, NAN });
}

void
fg_table_put_number (FgTable *self, double number)
{
  fg_table_put_cell (self, (FgCell){ NULL, number });
}

/* Adds something that a reader of these figures must know, such as how much they cover. */
void
fg_table_add_remark (FgTable *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (self->remarks, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

/* Orders the rows by @column, stably and with empty cells last. In a tree it orders siblings. */
void
fg_table_sort (FgTable *self, guint column, gboolean ascending)
{
  guint32 *order = fg_table_find_order (self, column, ascending);

  for (guint i = 0; self->order != NULL && i < fg_table_get_n_rows (self); i++)
    order[i] = self->order[order[i]];
  g_free (self->order);
  self->order = order;
  if (!fg_table_column_is_empty (self, column))
    fg_table_declare_order (self, column, ascending);
}

/* Records that the rows were added in the order of @column. */
void
fg_table_declare_order (FgTable *self, guint column, gboolean ascending)
{
  self->order_column = column;
  self->is_ascending = ascending;
}

/* @column and @ascending: (out). Returns: whether the rows are in the order of one column. */
gboolean
fg_table_get_order (const FgTable *self, guint *column, gboolean *ascending)
{
  *column = self->order_column;
  *ascending = self->is_ascending;
  return self->order_column != FG_NONE;
}

guint
fg_table_get_n_columns (const FgTable *self)
{
  return (guint) self->columns.len;
}

/* Returns: (transfer none) */
const FgColumn *
fg_table_get_column (const FgTable *self, guint column)
{
  return &FG_VECTOR_AT (&self->columns, FgColumn, column);
}

/* @column: (out): its index, if there is a column @id */
gboolean
fg_table_find_column (const FgTable *self, const char *id, guint *column)
{
  for (*column = 0; *column < self->columns.len; (*column)++)
    if (strcmp (fg_table_get_column (self, *column)->id, id) == 0)
      return TRUE;
  return FALSE;
}

/* @column: (out): the index of the first column with @flag, if there is one */
gboolean
fg_table_find_flagged_column (const FgTable *self, FgColumnFlags flag, guint *column)
{
  for (*column = 0; *column < self->columns.len; (*column)++)
    if ((fg_table_get_column (self, *column)->flags & flag) != 0)
      return TRUE;
  return FALSE;
}

/* Returns: whether it is known, without reading them, that the column's cells have neither text nor number.
 */
gboolean
fg_table_lacks_column (const FgTable *self, guint column)
{
  return self->source != NULL && self->source->lacks_column != NULL
         && self->source->lacks_column (self->source_data, column);
}

gboolean
fg_table_column_is_empty (const FgTable *self, guint column)
{
  if (fg_table_lacks_column (self, column))
    return TRUE;
  for (guint row = 0; row < fg_table_get_n_rows (self); row++)
    {
      FgCell cell = fg_table_get_cell (self, row, column);

      if (cell.text != NULL ? cell.text[0] != '\0' : !isnan (cell.number))
        return FALSE;
    }
  return TRUE;
}

guint
fg_table_get_n_rows (const FgTable *self)
{
  return self->source != NULL ? self->n_source_rows : (guint) self->rows.len;
}

static gsize
index_of (const FgTable *self, guint row)
{
  g_assert (row < fg_table_get_n_rows (self));
  return self->order != NULL ? self->order[row] : row;
}

static FgRow *
describe_source_rows (const FgTable *self)
{
  FgRow *rows = g_new (FgRow, self->n_source_rows + 1);

  for (guint i = 0; i < self->n_source_rows; i++)
    rows[i] = self->source->describe (self->source_data, i);
  return rows;
}

/* A table with a source describes all its rows at the first call, and keeps that. Returns: (transfer none) */
const FgRow *
fg_table_get_row (const FgTable *self, guint row)
{
  FgRow **cache = &((FgTable *) self)->source_rows;

  if (self->source == NULL)
    return &FG_VECTOR_AT (&self->rows, FgRow, index_of (self, row));
  if (g_once_init_enter (cache))
    g_once_init_leave (cache, describe_source_rows (self));
  return &(*cache)[index_of (self, row)];
}

/* As fg_table_get_row(), but it keeps nothing. */
FgRow
fg_table_describe_row (const FgTable *self, guint row)
{
  return self->source != NULL ? self->source->describe (self->source_data, (guint) index_of (self, row))
                              : *fg_table_get_row (self, row);
}

/* Returns: a cell, whose text belongs to the table. */
FgCell
fg_table_get_cell (const FgTable *self, guint row, guint column)
{
  if (self->source == NULL)
    return FG_VECTOR_AT (&self->cells, FgCell, index_of (self, row) * self->columns.len + column);

  FgCell cell = self->source->get_cell (self->source_data, (guint) index_of (self, row), column);
  return (FgCell){ cell.text, cell.text == NULL && isfinite (cell.number) ? cell.number : (double) NAN };
}

/* Returns: the cell in the column of that id; an empty one if there is no such column. */
FgCell
fg_table_lookup (const FgTable *self, guint row, const char *column_id)
{
  guint column = 0;

  return fg_table_find_column (self, column_id, &column) ? fg_table_get_cell (self, row, column)
                                                         : (FgCell){ NULL, NAN };
}

/* Returns: (transfer none) (element-type utf8) */
const GPtrArray *
fg_table_get_remarks (const FgTable *self)
{
  return self->remarks;
}
