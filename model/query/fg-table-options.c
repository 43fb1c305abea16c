#include "fg-table-options.h"

#include "fg-call-tree-filter.h"
#include "fg-call-tree-invert.h"

/* Returns: (transfer full) */
FgTableOptions
fg_table_options_copy (const FgTableOptions *self)
{
  FgTableOptions copy = *self;

  copy.filter = g_strdup (self->filter);
  copy.sort_id = g_strdup (self->sort_id);
  copy.extra_name = g_strdup (self->extra_name);
  copy.function = g_strdup (self->function);
  return copy;
}

void
fg_table_options_clear (FgTableOptions *self)
{
  g_free (self->filter);
  g_free (self->sort_id);
  g_free (self->extra_name);
  g_free (self->function);
  *self = (FgTableOptions){ 0 };
}

/* Returns: (transfer full): @tree in the chosen direction, with recursion folded if that is asked for. */
FgCallTree *
fg_table_options_shape_tree (const FgTableOptions *self, FgCallTree *tree, gboolean merges_tracks)
{
  FgShape shape = { .merges_tracks = merges_tracks, .folds_recursion = self->folds_recursion };
  g_autoptr (FgCallTree) shaped =
      merges_tracks || self->folds_recursion ? fg_call_tree_reshape (tree, &shape) : g_object_ref (tree);

  switch (self->direction)
    {
    case FG_BOTTOM_UP:
      return fg_call_tree_invert (shaped);
    case FG_CALLERS:
      return fg_call_tree_callers (shaped, self->function);
    case FG_CALLEES:
      return fg_call_tree_callees (shaped, self->function);
    default:
      return g_steal_pointer (&shaped);
    }
}
