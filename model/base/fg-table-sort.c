#include "fg-table-sort.h"

#include "fg-key-sort.h"

static const char *
get_text (guint32 row, gconstpointer texts)
{
  return ((const char *const *) texts)[row];
}

/* Returns: (transfer full) (array): the rows in the order of their cells, whatever their depth. */
static FgSortKey *
sort_cells (const FgTable *table, guint column, gboolean ascending)
{
  guint n_rows = fg_table_get_n_rows (table);
  FgSortKey *keys = g_new (FgSortKey, n_rows + 1);
  g_autofree const char **texts = g_new0 (const char *, n_rows + 1);
  guint64 flip = ascending ? 0 : G_MAXUINT64;
  guint n_texts = 0;
  guint n_numbers = 0;

  /* Finite numbers leave the lowest and the two highest keys free. */
  for (guint i = 0; i < n_rows; i++)
    {
      FgCell cell = fg_table_get_cell (table, i, column);

      keys[i] = (FgSortKey){ G_MAXUINT64, i };
      if (cell.text != NULL)
        {
          texts[i] = cell.text;
          keys[i].key = ascending ? G_MAXUINT64 - 1 : 0;
          n_texts++;
        }
      else if (!isnan (cell.number))
        {
          keys[i].key = fg_sort_key_of_number (cell.number) ^ flip;
          n_numbers++;
        }
    }
  fg_sort_keys (keys, n_rows);
  fg_sort_keys_by_text (keys + (ascending ? n_numbers : 0), n_texts, ascending, get_text,
                        (gconstpointer) texts);
  return keys;
}

/* Returns: (transfer full) (array): each row's parent + 1, which is 0 at the top. */
static guint32 *
find_parents (const FgTable *table)
{
  guint n_rows = fg_table_get_n_rows (table);
  guint32 *parents = g_new0 (guint32, n_rows + 1);
  g_autofree guint32 *path = g_new0 (guint32, n_rows + 2);

  for (guint i = 0; i < n_rows; i++)
    {
      guint32 depth = fg_table_describe_row (table, i).depth;

      parents[i] = path[depth];
      path[depth + 1] = i + 1;
    }
  return parents;
}

/* Orders siblings by @column, stably. Numbers ascend before text, and empty cells come last either way.
 * Returns: (transfer full) (array): the row for each position, depth first. */
guint32 *
fg_table_find_order (const FgTable *table, guint column, gboolean ascending)
{
  guint n_rows = fg_table_get_n_rows (table);
  g_autofree FgSortKey *keys = sort_cells (table, column, ascending);
  g_autofree guint32 *parents = find_parents (table);
  /* These hold rows + 1, and are indexed by them. */
  g_autofree guint32 *first_child = g_new0 (guint32, n_rows + 1);
  g_autofree guint32 *next_sibling = g_new0 (guint32, n_rows + 1);
  guint32 *order = g_new (guint32, n_rows + 1);

  for (guint i = n_rows; i-- > 0;)
    {
      guint32 row = keys[i].item;

      next_sibling[row + 1] = first_child[parents[row]];
      first_child[parents[row]] = row + 1;
    }
  for (guint32 position = 0, at = 0; position < n_rows; position++)
    {
      guint32 next = first_child[at];

      for (; next == 0; at = parents[at - 1])
        next = next_sibling[at];
      at = next;
      order[position] = at - 1;
    }
  return order;
}
