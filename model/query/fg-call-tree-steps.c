#include "fg-call-tree-steps.h"

#include <string.h>

#include "fg-call-tree-draft.h"

/* Returns: the length of @name up to and with the "#" before its closing number; 0 if it has none. */
gsize
fg_step_name_measure_stem (const char *name)
{
  const char *sign = strrchr (name, '#');

  if (sign == NULL || sign == name || sign[1] == '\0' || sign[1 + strspn (sign + 1, "0123456789")] != '\0')
    return 0;
  return (gsize) (sign + 1 - name);
}

/* Samples have no calls, and a number in a sampled function's name tells two functions apart.
 * @has_no_stem: (array): by symbol; it spares reading a name again for each of its nodes */
static gsize
measure_stem (const FgCallTree *tree, const FgCallTreeNode *node, guint8 *has_no_stem)
{
  if (has_no_stem[node->symbol])
    return 0;

  gsize stem = fg_step_name_measure_stem (tree->profile->symbols[node->symbol].name);
  has_no_stem[node->symbol] = stem == 0;
  return stem > 0 && fg_call_tree_get_figures (tree, node).calls >= 1 ? stem : 0;
}

/* Returns: (transfer full): a tree in which the steps under one caller are one node, which has the symbol
 * of the first of them. It is @self if that has no steps. */
FgCallTree *
fg_call_tree_merge_steps (FgCallTree *self)
{
  g_autofree guint8 *has_no_stem = g_new0 (guint8, self->profile->n_symbols + 1);
  guint32 first_step = 0;

  while (first_step < self->n_nodes && measure_stem (self, &self->nodes[first_step], has_no_stem) == 0)
    first_step++;
  if (first_step == self->n_nodes)
    return g_object_ref (self);

  FgCallTreeDraft draft = fg_call_tree_draft_make (self->figures.sets);
  g_autofree guint32 *moved_to = g_new (guint32, self->n_nodes);
  g_autoptr (GHashTable) steps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint32 i = 0; i < self->n_nodes; i++)
    {
      const FgCallTreeNode *node = &self->nodes[i];
      const FgCallTreeNode *named_after = node;
      guint32 parent = node->parent != FG_NONE ? moved_to[node->parent] : FG_NONE;
      FgFigures own = fg_call_tree_get_own_figures (self, node);
      gsize stem = measure_stem (self, node, has_no_stem);

      if (stem > 0)
        {
          char *key =
              g_strdup_printf ("%u %.*s", parent, (int) stem, self->profile->symbols[node->symbol].name);
          const FgCallTreeNode *earlier = g_hash_table_lookup (steps, key);

          named_after = earlier != NULL ? earlier : node;
          g_hash_table_insert (steps, key, (gpointer) named_after);
        }
      moved_to[i] = fg_call_tree_draft_add (&draft, parent, named_after->symbol, node->track);
      fg_figure_array_add (&draft.figures, moved_to[i], &own, TRUE);
    }
  return fg_call_tree_draft_finish (&draft, self->profile, self->denominators);
}
