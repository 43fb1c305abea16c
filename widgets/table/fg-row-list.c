#include "fg-row-list.h"

struct _FgRowItem
{
  GObject parent_instance;
  guint position;
};

G_DEFINE_FINAL_TYPE (FgRowItem, fg_row_item, G_TYPE_OBJECT)

static void
fg_row_item_class_init (FgRowItemClass *klass)
{
}

static void
fg_row_item_init (FgRowItem *self)
{
}

guint
fg_row_item_get_position (FgRowItem *self)
{
  return self->position;
}

struct _FgRowList
{
  GObject parent_instance;

  FgTable *table;       /* (nullable) */
  GArray *visible_rows; /* guint: the table's row at each position */
  GHashTable *expanded; /* row ids, kept across tables */
  GHashTable *items;    /* position → FgRowItem */
  GArray *formats;      /* FgColumnFormat, by column */
  double frame_divisor;
  guint32 leading_symbol;
  gboolean is_tree;
  gboolean has_symbols;
};

static GType
get_item_type (GListModel *model)
{
  return FG_TYPE_ROW_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  return FG_ROW_LIST (model)->visible_rows->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  FgRowList *self = FG_ROW_LIST (model);
  FgRowItem *item = g_hash_table_lookup (self->items, GUINT_TO_POINTER (position));

  if (position >= self->visible_rows->len)
    return NULL;
  if (item == NULL)
    {
      item = g_object_new (FG_TYPE_ROW_ITEM, NULL);
      item->position = position;
      g_hash_table_insert (self->items, GUINT_TO_POINTER (position), item);
    }
  return g_object_ref (item);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (FgRowList, fg_row_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static guint refreshed_signal;

static void
fg_row_list_finalize (GObject *object)
{
  FgRowList *self = FG_ROW_LIST (object);

  g_clear_object (&self->table);
  g_array_unref (self->visible_rows);
  g_array_unref (self->formats);
  g_hash_table_unref (self->expanded);
  g_hash_table_unref (self->items);
  G_OBJECT_CLASS (fg_row_list_parent_class)->finalize (object);
}

static void
fg_row_list_class_init (FgRowListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fg_row_list_finalize;
  refreshed_signal =
      g_signal_new ("refreshed", FG_TYPE_ROW_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fg_row_list_init (FgRowList *self)
{
  self->visible_rows = g_array_new (FALSE, FALSE, sizeof (guint));
  self->formats = g_array_new (FALSE, FALSE, sizeof (FgColumnFormat));
  self->frame_divisor = 1;
  self->leading_symbol = FG_NONE;
  self->expanded = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->items = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
}

/* Returns: (transfer full): an empty list. */
FgRowList *
fg_row_list_new (void)
{
  return g_object_new (FG_TYPE_ROW_LIST, NULL);
}

static void
refresh (FgRowList *self)
{
  guint old_count = self->visible_rows->len;
  guint32 deepest_open = 0;

  g_array_set_size (self->visible_rows, 0);
  self->is_tree = FALSE;
  self->has_symbols = FALSE;
  for (guint i = 0; self->table != NULL && i < fg_table_get_n_rows (self->table); i++)
    {
      const FgRow *row = fg_table_get_row (self->table, i);

      self->is_tree |= row->depth > 0;
      self->has_symbols |= row->symbol != FG_NONE;
      if (row->depth > deepest_open)
        continue;
      if (row->symbol != FG_NONE && row->symbol == self->leading_symbol)
        g_array_prepend_val (self->visible_rows, i);
      else
        g_array_append_val (self->visible_rows, i);
      deepest_open = row->depth + (g_hash_table_contains (self->expanded, &row->id) ? 1 : 0);
    }

  guint kept = MIN (old_count, self->visible_rows->len);
  if (old_count != self->visible_rows->len)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, old_count - kept, self->visible_rows->len - kept);
  g_signal_emit (self, refreshed_signal, 0);
}

/* Returns: (transfer none) (nullable) */
FgTable *
fg_row_list_get_table (FgRowList *self)
{
  return self->table;
}

/* @table: (nullable). Rows that were expanded stay so, by their id. */
void
fg_row_list_set_table (FgRowList *self, FgTable *table)
{
  g_set_object (&self->table, table);
  g_array_set_size (self->formats, table != NULL ? fg_table_get_n_columns (table) : 0);
  for (guint i = 0; i < self->formats->len; i++)
    g_array_index (self->formats, FgColumnFormat, i) =
        fg_column_format_choose (table, i, self->frame_divisor);
  refresh (self);
}

/* Sets what the sums of the next table are divided by. */
void
fg_row_list_set_frame_divisor (FgRowList *self, double divisor)
{
  self->frame_divisor = divisor;
}

/* Sets the function whose row comes first in the next table, which must be flat; FG_NONE for none. */
void
fg_row_list_set_leading_symbol (FgRowList *self, guint32 symbol)
{
  self->leading_symbol = symbol;
}

/* Returns: (transfer none): valid until the table is replaced. */
const FgColumnFormat *
fg_row_list_get_format (FgRowList *self, guint column)
{
  return &g_array_index (self->formats, FgColumnFormat, column);
}

gboolean
fg_row_list_is_tree (FgRowList *self)
{
  return self->is_tree;
}

/* Returns: whether any row stands for a function of the profile. */
gboolean
fg_row_list_has_symbols (FgRowList *self)
{
  return self->has_symbols;
}

/* Returns: the table's row at @position, or FG_NONE past the end. */
guint
fg_row_list_get_row (FgRowList *self, guint position)
{
  return position < self->visible_rows->len ? g_array_index (self->visible_rows, guint, position) : FG_NONE;
}

static const FgRow *
get_row_at (FgRowList *self, guint position)
{
  return fg_table_get_row (self->table, fg_row_list_get_row (self, position));
}

/* Returns: the position of the row with @id, or FG_NONE if it is not showing. */
guint
fg_row_list_find_id (FgRowList *self, guint64 id)
{
  for (guint i = 0; i < self->visible_rows->len; i++)
    if (get_row_at (self, i)->id == id)
      return i;
  return FG_NONE;
}

static void
remember_expanded (FgRowList *self, const FgRow *row)
{
  g_hash_table_add (self->expanded, g_memdup2 (&row->id, sizeof row->id));
}

/* Expands the rows above the table's @row. Returns: its position. */
guint
fg_row_list_reveal (FgRowList *self, guint row)
{
  guint32 depth = fg_table_get_row (self->table, row)->depth;

  for (guint i = row; depth > 0 && i-- > 0;)
    if (fg_table_get_row (self->table, i)->depth < depth)
      {
        remember_expanded (self, fg_table_get_row (self->table, i));
        depth--;
      }
  refresh (self);
  return fg_row_list_find_id (self, fg_table_get_row (self->table, row)->id);
}

gboolean
fg_row_list_has_children (FgRowList *self, guint position)
{
  guint row = fg_row_list_get_row (self, position);

  return row != FG_NONE && row + 1 < fg_table_get_n_rows (self->table)
         && fg_table_get_row (self->table, row + 1)->depth > get_row_at (self, position)->depth;
}

gboolean
fg_row_list_is_expanded (FgRowList *self, guint position)
{
  return fg_row_list_has_children (self, position)
         && g_hash_table_contains (self->expanded, &get_row_at (self, position)->id);
}

void
fg_row_list_set_expanded (FgRowList *self, guint position, gboolean expanded)
{
  if (!fg_row_list_has_children (self, position))
    return;
  if (expanded)
    remember_expanded (self, get_row_at (self, position));
  else
    g_hash_table_remove (self->expanded, &get_row_at (self, position)->id);
  refresh (self);
}

/* Follows the costliest callee down from @position, or from the top if that is FG_NONE.
 * Returns: the position of the last one, or FG_NONE in an empty list. */
guint
fg_row_list_expand_hottest (FgRowList *self, guint position)
{
  guint n_rows = self->table != NULL ? fg_table_get_n_rows (self->table) : 0;
  guint hottest = fg_row_list_get_row (self, position);
  g_autofree guint *subtree_end = g_new (guint, n_rows + 1);

  for (guint i = n_rows; i-- > 0;)
    {
      guint32 depth = fg_table_get_row (self->table, i)->depth;
      guint next = i + 1;

      while (next < n_rows && fg_table_get_row (self->table, next)->depth > depth)
        next = subtree_end[next];
      subtree_end[i] = next;
    }

  guint end = hottest != FG_NONE ? subtree_end[hottest] : n_rows;

  /* A row's first child is the next row. FG_NONE + 1 wraps to 0, the first top-level row. */
  while (hottest + 1 < end)
    {
      hottest++;
      for (guint child = hottest; child < end; child = subtree_end[child])
        if (fg_table_get_row (self->table, child)->weight > fg_table_get_row (self->table, hottest)->weight)
          hottest = child;
      end = subtree_end[hottest];
    }
  return hottest != FG_NONE ? fg_row_list_reveal (self, hottest) : FG_NONE;
}
