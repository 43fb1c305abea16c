#include "fg-table-filter.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-interrupt.h"
#include "fg-selection.h"
#include "fg-vector.h"

static gboolean
row_matches (const FgTable *table, guint row, gconstpointer data)
{
  const char *folded_filter = data;
  guint unused = 0;
  gboolean searches_all = !fg_table_find_flagged_column (table, FG_COLUMN_SEARCHED, &unused);

  for (guint i = 0; i < fg_table_get_n_columns (table); i++)
    {
      gboolean is_searched =
          searches_all || (fg_table_get_column (table, i)->flags & FG_COLUMN_SEARCHED) != 0;

      if (is_searched && fg_text_contains (fg_table_get_cell (table, row, i).text, folded_filter))
        return TRUE;
    }
  return FALSE;
}

typedef struct
{
  guint32 row;
  guint32 depth;
} KeptRow;

typedef struct
{
  FgTable *table;
  FgVector rows; /* KeptRow */
} KeptRows;

static FgRow
describe_kept_row (gconstpointer data, guint index)
{
  const KeptRows *self = data;
  KeptRow kept = FG_VECTOR_AT (&self->rows, KeptRow, index);
  FgRow row = fg_table_describe_row (self->table, kept.row);

  row.depth = kept.depth;
  return row;
}

static FgCell
get_kept_cell (gconstpointer data, guint index, guint column)
{
  const KeptRows *self = data;

  return fg_table_get_cell (self->table, FG_VECTOR_AT (&self->rows, KeptRow, index).row, column);
}

static gboolean
lacks_kept_column (gconstpointer data, guint column)
{
  return fg_table_lacks_column (((const KeptRows *) data)->table, column);
}

static void
free_kept_rows (gpointer data)
{
  KeptRows *self = data;

  g_object_unref (self->table);
  fg_vector_clear (&self->rows);
  g_free (self);
}

/* In a tree, a kept row becomes the child of its nearest kept ancestor. The copy reads its cells from @table,
 * which must not be sorted after this. Returns: (transfer full) */
FgTable *
fg_table_copy_rows (const FgTable *table, FgRowTest keeps, gconstpointer data)
{
  static const FgRowSource source = { describe_kept_row, get_kept_cell, lacks_kept_column, free_kept_rows };
  FgTable *copy = fg_table_new (NULL, 0);
  KeptRows *kept = g_new (KeptRows, 1);
  g_autofree guint32 *kept_above = g_new0 (guint32, fg_table_get_n_rows (table) + 1);
  const GPtrArray *remarks = fg_table_get_remarks (table);
  guint order_column = 0;
  gboolean ascending = FALSE;

  if (fg_table_get_order (table, &order_column, &ascending))
    fg_table_declare_order (copy, order_column, ascending);
  for (guint i = 0; i < fg_table_get_n_columns (table); i++)
    fg_table_add_column (copy, fg_table_get_column (table, i));
  for (guint i = 0; i < remarks->len; i++)
    fg_table_add_remark (copy, "%s", (const char *) g_ptr_array_index (remarks, i));
  *kept = (KeptRows){ g_object_ref ((FgTable *) table), FG_VECTOR_INIT (KeptRow) };
  for (guint row = 0; row < fg_table_get_n_rows (table) && !fg_is_interrupted_at (row); row++)
    {
      guint32 depth = fg_table_describe_row (table, row).depth;
      gboolean stays = keeps == NULL || keeps (table, row, data);

      kept_above[depth + 1] = kept_above[depth] + (stays ? 1 : 0);
      if (stays)
        FG_VECTOR_PUSH (&kept->rows, KeptRow) = (KeptRow){ row, kept_above[depth] };
    }
  fg_table_set_source (copy, &source, kept, (guint) kept->rows.len);
  return copy;
}

/* @filter: (nullable). Returns: (transfer full) */
FgTable *
fg_table_copy_matching (const FgTable *table, const char *filter)
{
  g_autofree char *folded_filter = g_utf8_casefold (filter != NULL ? filter : "", -1);

  return fg_table_copy_rows (table, folded_filter[0] != '\0' ? row_matches : NULL, folded_filter);
}

/* Returns: whether @table has the column that @options sort by, if they name one. */
gboolean
fg_table_check_sort (const FgTable *table, const FgTableOptions *options, GError **error)
{
  guint column = 0;

  if (options->sort_id == NULL || fg_table_find_column (table, options->sort_id, &column))
    return TRUE;

  g_autoptr (GString) ids = g_string_new (NULL);
  for (guint i = 0; i < fg_table_get_n_columns (table); i++)
    g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "", fg_table_get_column (table, i)->id);
  g_set_error (error, FG_USAGE_ERROR, 0, _ ("There is no column “%s” to sort by; there are %s"),
               options->sort_id, ids->str);
  return FALSE;
}

/* @table: (transfer full). If it lacks the column to sort by, it keeps its own order.
 * Returns: (transfer full): the table, filtered and sorted. */
FgTable *
fg_table_arrange (FgTable *table, const FgTableOptions *options)
{
  guint column = 0;

  if (options->filter != NULL && options->filter[0] != '\0')
    {
      g_autoptr (FgTable) whole = table;

      table = fg_table_copy_matching (whole, options->filter);
    }
  if (options->sort_id != NULL && fg_table_find_column (table, options->sort_id, &column)
      && !fg_is_interrupted ())
    fg_table_sort (table, column, options->sort_ascending);
  return table;
}
