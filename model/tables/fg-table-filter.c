#include "fg-table-filter.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-selection.h"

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

/* In a tree, a kept row becomes the child of its nearest kept ancestor.
 * Returns: (transfer full) */
FgTable *
fg_table_copy_rows (const FgTable *table, FgRowTest keeps, gconstpointer data)
{
  FgTable *copy = fg_table_new (NULL, 0);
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
  for (guint row = 0; row < fg_table_get_n_rows (table); row++)
    {
      FgRow description = *fg_table_get_row (table, row);
      gboolean stays = keeps == NULL || keeps (table, row, data);

      kept_above[description.depth + 1] = kept_above[description.depth] + (stays ? 1 : 0);
      if (!stays)
        continue;
      description.depth = kept_above[description.depth];
      *fg_table_add_row (copy) = description;
      fg_table_set_row_label (copy, description.label);
      for (guint i = 0; i < fg_table_get_n_columns (table); i++)
        fg_table_put_cell (copy, fg_table_get_cell (table, row, i));
    }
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
  if (options->sort_id != NULL && fg_table_find_column (table, options->sort_id, &column))
    fg_table_sort (table, column, options->sort_ascending);
  return table;
}
