#include "fg-call-tree-filter.h"

#include "fg-call-tree-draft.h"
#include "fg-interrupt.h"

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
  FgCallTreeDraft draft = fg_call_tree_draft_make (self->figures.sets);
  g_autofree guint32 *moved_to = g_new (guint32, self->n_nodes + 1);
  g_autofree guint32 *map = map_symbols (self->profile, shape);

  for (guint32 i = 0; i < self->n_nodes && !fg_is_interrupted_at (i); i++)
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
      fg_figure_array_add (&draft.figures, moved_to[i], &own, !folds);
    }
  return fg_call_tree_draft_finish (&draft, self->profile, self->denominators);
}
