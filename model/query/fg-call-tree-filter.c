#include "fg-call-tree-filter.h"

/* Returns: whether the function, its group or its family is among @names: (nullable). */
gboolean
fg_symbol_is_named (const FgSymbol *symbol, const char *const *names)
{
  return names != NULL
         && (g_strv_contains (names, symbol->name)
             || (symbol->group != NULL && g_strv_contains (names, symbol->group))
             || (symbol->family != NULL && g_strv_contains (names, symbol->family)));
}

/* Returns: the symbol that stands for the whole of @family, or FG_NONE. */
static guint32
find_family_symbol (const FgProfile *profile, const char *family)
{
  for (guint32 i = 0; i < profile->n_symbols; i++)
    if ((profile->symbols[i].flags & FG_SYMBOL_FAMILY) != 0 && profile->symbols[i].name == family)
      return i;
  return FG_NONE;
}

/* Returns: (transfer full) (array): what each symbol becomes; FG_NONE if it is hidden. */
static guint32 *
map_symbols (const FgProfile *profile, const FgShape *shape)
{
  guint32 *map = g_new (guint32, profile->n_symbols + 1);

  for (guint32 i = 0; i < profile->n_symbols; i++)
    {
      const FgSymbol *symbol = &profile->symbols[i];
      gboolean collapses = shape->collapsed != NULL && symbol->family != NULL
                           && g_strv_contains (shape->collapsed, symbol->family);

      map[i] = collapses ? find_family_symbol (profile, symbol->family) : i;
      if (fg_symbol_is_named (symbol, shape->hidden))
        map[i] = FG_NONE;
    }
  return map;
}

/**
 * fg_call_tree_reshape:
 *
 * The callees of a hidden function move up to its caller, and every other figure stays as it was.
 *
 * Returns: (transfer full)
 */
FgCallTree *
fg_call_tree_reshape (const FgCallTree *self, const FgShape *shape)
{
  FgCallTreeDraft draft = FG_CALL_TREE_DRAFT_INIT;
  g_autofree guint32 *moved_to = g_new (guint32, self->n_nodes + 1);
  g_autofree guint32 *map = map_symbols (self->profile, shape);

  for (guint32 i = 0; i < self->n_nodes; i++)
    {
      const FgCallTreeNode *node = &self->nodes[i];
      guint32 symbol = map[node->symbol];
      guint32 parent = node->parent != FG_NONE ? moved_to[node->parent] : FG_NONE;
      FgFigures own = fg_call_tree_get_own_figures (self, node);

      moved_to[i] = parent;
      if (symbol == FG_NONE)
        continue;

      gboolean is_collapsed = symbol != node->symbol;
      gboolean folds = (is_collapsed || shape->folds_recursion) && parent != FG_NONE
                       && fg_call_tree_draft_get (&draft, parent)->symbol == symbol;
      if (!folds)
        moved_to[i] =
            fg_call_tree_draft_add (&draft, parent, symbol, shape->merges_tracks ? FG_NONE : node->track);
      if (is_collapsed)
        own.total_ns = own.length_ns = NAN; /* stated inclusive times overlap, and cannot be added */
      fg_figures_add (&fg_call_tree_draft_get (&draft, moved_to[i])->figures, &own, !folds);
    }
  return fg_call_tree_draft_finish (&draft, self->profile, self->denominators);
}

/* Gives each interned string, NULL included, a number from 1. */
static guint32
number_text (GHashTable *numbers, const char *text)
{
  guint32 number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, text));

  if (number == 0)
    {
      number = g_hash_table_size (numbers) + 1;
      g_hash_table_insert (numbers, (gpointer) text, GUINT_TO_POINTER (number));
    }
  return number;
}

typedef struct
{
  const FgProfile *profile;
  FgGrouping grouping;
  GArray *rows;
  guint32 *row_of; /* by symbol: its row + 1, once known */
  GHashTable *text_numbers;
  FgPairMap rows_by_key;
} Flattener;

static guint32
find_row (Flattener *self, guint32 id)
{
  const FgSymbol *symbol = &self->profile->symbols[id];
  guint32 row = self->rows->len;

  if (self->row_of[id] != 0)
    return self->row_of[id] - 1;
  if (fg_symbol_is_container (symbol)
      && (self->grouping == FG_BY_FUNCTION || (self->grouping == FG_BY_FILE && symbol->file == NULL)))
    return FG_NONE;
  /* Two mods may each have an init.lua, but one source file may hold several packages' code. */
  if (self->grouping != FG_BY_FUNCTION)
    {
      gboolean tells_groups_apart = self->grouping == FG_BY_GROUP || symbol->family != NULL;
      guint32 group = tells_groups_apart ? number_text (self->text_numbers, symbol->group) : 0;
      guint32 file = self->grouping == FG_BY_FILE ? number_text (self->text_numbers, symbol->file) : 0;

      row = fg_pair_map_intern (&self->rows_by_key, group, file, row);
    }
  if (row == self->rows->len)
    {
      FgFlatRow fresh = { id, FG_FIGURES_INIT };

      g_array_append_val (self->rows, fresh);
    }
  self->row_of[id] = row + 1;
  return row;
}

/* Returns: (transfer full) (element-type FgFlatRow): a total counts only the outermost of nested calls. */
GArray *
fg_call_tree_flatten (const FgCallTree *self, FgGrouping grouping)
{
  g_autofree guint32 *row_of = g_new0 (guint32, self->profile->n_symbols + 1);
  g_autofree guint32 *path = g_new (guint32, self->n_nodes + 1);
  g_autofree guint32 *times_on_path = g_new0 (guint32, self->n_nodes + 1);
  g_autofree guint8 *is_container = g_new0 (guint8, self->n_nodes + 1);
  g_autoptr (GHashTable) text_numbers = g_hash_table_new (NULL, NULL);
  Flattener flattener = { self->profile, grouping,     g_array_new (FALSE, FALSE, sizeof (FgFlatRow)),
                          row_of,        text_numbers, { 0 } };
  guint32 path_length = 0;

  for (guint32 i = 0; i < self->n_nodes; i++)
    {
      const FgCallTreeNode *node = &self->nodes[i];
      guint32 row = find_row (&flattener, node->symbol);

      while (path_length > node->depth)
        if (path[--path_length] != FG_NONE)
          times_on_path[path[path_length]]--;
      path[path_length++] = row;
      if (row == FG_NONE)
        continue;

      FgFigures own = fg_call_tree_get_own_figures (self, node);
      FgFigures *sum = &g_array_index (flattener.rows, FgFlatRow, row).figures;
      fg_figures_add (sum, &own, times_on_path[row]++ == 0);
      is_container[row] |= (guint8) fg_symbol_is_container (&self->profile->symbols[node->symbol]);
      if (is_container[row])
        sum->length_ns = NAN; /* stated inclusive times overlap, so they give no mean */
    }
  fg_pair_map_clear (&flattener.rows_by_key);
  return flattener.rows;
}
