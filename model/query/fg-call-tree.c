#include "fg-call-tree.h"

#include "fg-call-tree-item.h"

/* @parent: a node, or FG_NONE for the top level. Returns: (transfer full) (element-type guint32) */
GArray *
fg_call_tree_list_children (const FgCallTree *self, guint32 parent)
{
  GArray *children = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 first = parent != FG_NONE ? parent + 1 : 0;
  guint32 depth = parent != FG_NONE ? self->nodes[parent].depth + 1 : 0;

  for (guint32 i = first; i < self->n_nodes && self->nodes[i].depth >= depth; i++)
    if (self->nodes[i].depth == depth)
      g_array_append_val (children, i);
  return children;
}

static GType
get_item_type (GListModel *model)
{
  return FG_TYPE_CALL_TREE_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  FgCallTree *self = FG_CALL_TREE (model);

  if (self->top_nodes == NULL)
    self->top_nodes = fg_call_tree_list_children (self, FG_NONE);
  return self->top_nodes->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  FgCallTree *self = FG_CALL_TREE (model);

  if (position >= get_n_items (model))
    return NULL;
  return fg_call_tree_dup_item (self, g_array_index (self->top_nodes, guint32, position));
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (FgCallTree, fg_call_tree, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
fg_call_tree_finalize (GObject *object)
{
  FgCallTree *self = FG_CALL_TREE (object);

  g_clear_pointer (&self->items, g_hash_table_unref);
  g_clear_pointer (&self->top_nodes, g_array_unref);
  g_object_unref (self->profile);
  g_free (self->nodes);
  fg_vector_clear (&self->figures.items);
  G_OBJECT_CLASS (fg_call_tree_parent_class)->finalize (object);
}

static void
fg_call_tree_class_init (FgCallTreeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fg_call_tree_finalize;
}

static void
fg_call_tree_init (FgCallTree *self)
{
}

/* Returns: the figures of @node that are not copies of its children's. A container has only its total. */
FgFigures
fg_call_tree_get_own_figures (const FgCallTree *tree, const FgCallTreeNode *node)
{
  FgFigures figures = fg_call_tree_get_figures (tree, node);

  if (!tree->profile->has_containers || !fg_symbol_is_container (&tree->profile->symbols[node->symbol]))
    return figures;

  FgFigures own = FG_FIGURES_INIT;
  own.total_ns = figures.total_ns;
  return own;
}
