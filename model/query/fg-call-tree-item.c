#include "fg-call-tree-item.h"

struct _FgCallTreeItem
{
  GObject parent_instance;

  FgCallTree *tree;
  guint32 node;
};

G_DEFINE_FINAL_TYPE (FgCallTreeItem, fg_call_tree_item, G_TYPE_OBJECT)

typedef enum
{
  PROP_NAME = 1,
  PROP_FILE,
  PROP_LINE,
  PROP_GROUP,
  PROP_THREAD,
  PROP_SELF_NS,
  PROP_TOTAL_NS,
  PROP_CALLS,
  PROP_CHILDREN,
  N_PROPERTIES,
} Property;

/* The list of one item's children. */
G_DECLARE_FINAL_TYPE (FgCallTreeChildren, fg_call_tree_children, FG, CALL_TREE_CHILDREN, GObject)

struct _FgCallTreeChildren
{
  GObject parent_instance;

  FgCallTree *tree;
  GArray *nodes; /* guint32 */
};

static GType
get_child_type (GListModel *model)
{
  return FG_TYPE_CALL_TREE_ITEM;
}

static guint
count_children (GListModel *model)
{
  return FG_CALL_TREE_CHILDREN (model)->nodes->len;
}

static gpointer
get_child (GListModel *model, guint position)
{
  FgCallTreeChildren *self = FG_CALL_TREE_CHILDREN (model);

  if (position >= self->nodes->len)
    return NULL;
  return fg_call_tree_dup_item (self->tree, g_array_index (self->nodes, guint32, position));
}

static void
children_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_child_type;
  iface->get_n_items = count_children;
  iface->get_item = get_child;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (FgCallTreeChildren, fg_call_tree_children, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, children_model_init))

static void
fg_call_tree_children_finalize (GObject *object)
{
  FgCallTreeChildren *self = FG_CALL_TREE_CHILDREN (object);

  g_array_unref (self->nodes);
  g_object_unref (self->tree);
  G_OBJECT_CLASS (fg_call_tree_children_parent_class)->finalize (object);
}

static void
fg_call_tree_children_class_init (FgCallTreeChildrenClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fg_call_tree_children_finalize;
}

static void
fg_call_tree_children_init (FgCallTreeChildren *self)
{
}

/* Returns: (transfer full) (nullable): the item of @node; NULL for FG_NONE. */
FgCallTreeItem *
fg_call_tree_dup_item (FgCallTree *tree, guint32 node)
{
  g_return_val_if_fail (FG_IS_CALL_TREE (tree), NULL);
  g_return_val_if_fail (node == FG_NONE || node < tree->n_nodes, NULL);

  if (node == FG_NONE)
    return NULL;
  if (tree->items == NULL)
    tree->items = g_hash_table_new (NULL, NULL);

  FgCallTreeItem *item = g_hash_table_lookup (tree->items, GUINT_TO_POINTER (node));
  if (item != NULL)
    return g_object_ref (item);
  item = g_object_new (FG_TYPE_CALL_TREE_ITEM, NULL);
  item->tree = g_object_ref (tree);
  item->node = node;
  g_hash_table_insert (tree->items, GUINT_TO_POINTER (node), item);
  return item;
}

/* Returns: (transfer full) (nullable) */
FgCallTreeItem *
fg_call_tree_dup_item_by_id (FgCallTree *tree, guint64 id)
{
  g_return_val_if_fail (FG_IS_CALL_TREE (tree), NULL);

  for (guint32 i = 0; i < tree->n_nodes; i++)
    if (tree->nodes[i].id == id)
      return fg_call_tree_dup_item (tree, i);
  return NULL;
}

static gboolean
have_same_path (const FgCallTree *tree, guint32 node, FgCallTreeItem *other)
{
  guint32 other_node = other->node;

  if (tree->nodes[node].depth != other->tree->nodes[other_node].depth)
    return FALSE;
  for (; node != FG_NONE; node = tree->nodes[node].parent, other_node = other->tree->nodes[other_node].parent)
    if (tree->nodes[node].symbol != other->tree->nodes[other_node].symbol)
      return FALSE;
  return TRUE;
}

/* Finds the call path of @other, which may be of another tree of the same run. Where several threads ran that
 * path, the one that spent most time in it is taken. Returns: (transfer full) (nullable) */
FgCallTreeItem *
fg_call_tree_dup_same_path (FgCallTree *tree, FgCallTreeItem *other)
{
  g_return_val_if_fail (FG_IS_CALL_TREE (tree), NULL);
  g_return_val_if_fail (FG_IS_CALL_TREE_ITEM (other), NULL);

  guint32 widest = FG_NONE;

  if (other->tree == tree)
    return g_object_ref (other);
  for (guint32 i = 0; i < tree->n_nodes; i++)
    if (have_same_path (tree, i, other)
        && (widest == FG_NONE || tree->nodes[i].width > tree->nodes[widest].width))
      widest = i;
  return fg_call_tree_dup_item (tree, widest);
}

/* Returns: (transfer none) */
const FgCallTreeNode *
fg_call_tree_item_get_node (FgCallTreeItem *self)
{
  return &self->tree->nodes[self->node];
}

/* Returns: (transfer none) */
const FgSymbol *
fg_call_tree_item_get_symbol (FgCallTreeItem *self)
{
  return &self->tree->profile->symbols[fg_call_tree_item_get_node (self)->symbol];
}

/* Returns: (transfer full) (nullable): NULL at the top level. */
FgCallTreeItem *
fg_call_tree_item_dup_parent (FgCallTreeItem *self)
{
  g_return_val_if_fail (FG_IS_CALL_TREE_ITEM (self), NULL);

  return fg_call_tree_dup_item (self->tree, fg_call_tree_item_get_node (self)->parent);
}

/* Returns: (transfer full): a list of FgCallTreeItem, the widest first. */
GListModel *
fg_call_tree_item_dup_children (FgCallTreeItem *self)
{
  g_return_val_if_fail (FG_IS_CALL_TREE_ITEM (self), NULL);

  FgCallTreeChildren *children = g_object_new (fg_call_tree_children_get_type (), NULL);

  children->tree = g_object_ref (self->tree);
  children->nodes = fg_call_tree_list_children (self->tree, self->node);
  return G_LIST_MODEL (children);
}

/* A double property cannot hold NAN. */
static void
set_figure (GValue *value, double figure)
{
  g_value_set_double (value, isnan (figure) ? -1 : figure);
}

static void
fg_call_tree_item_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  FgCallTreeItem *self = FG_CALL_TREE_ITEM (object);
  const FgCallTreeNode *node = fg_call_tree_item_get_node (self);
  const FgSymbol *symbol = fg_call_tree_item_get_symbol (self);

  switch ((Property) id)
    {
    case PROP_NAME:
      g_value_set_string (value, symbol->name);
      break;
    case PROP_FILE:
      g_value_set_string (value, symbol->file);
      break;
    case PROP_LINE:
      g_value_set_uint (value, symbol->line);
      break;
    case PROP_GROUP:
      g_value_set_string (value, symbol->group);
      break;
    case PROP_THREAD:
      g_value_set_string (value,
                          node->track != FG_NONE ? self->tree->profile->tracks[node->track].name : NULL);
      break;
    case PROP_SELF_NS:
      set_figure (value, fg_call_tree_get_figures (self->tree, node).self_ns);
      break;
    case PROP_TOTAL_NS:
      set_figure (value, fg_call_tree_get_figures (self->tree, node).total_ns);
      break;
    case PROP_CALLS:
      set_figure (value, fg_call_tree_get_figures (self->tree, node).calls);
      break;
    case PROP_CHILDREN:
      g_value_take_object (value, fg_call_tree_item_dup_children (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
fg_call_tree_item_finalize (GObject *object)
{
  FgCallTreeItem *self = FG_CALL_TREE_ITEM (object);

  g_hash_table_remove (self->tree->items, GUINT_TO_POINTER (self->node));
  g_object_unref (self->tree);
  G_OBJECT_CLASS (fg_call_tree_item_parent_class)->finalize (object);
}

static void
fg_call_tree_item_class_init (FgCallTreeItemClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  static GParamSpec *properties[N_PROPERTIES];

  properties[PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, flags);
  properties[PROP_FILE] = g_param_spec_string ("file", NULL, NULL, NULL, flags);
  properties[PROP_LINE] = g_param_spec_uint ("line", NULL, NULL, 0, G_MAXUINT, 0, flags);
  properties[PROP_GROUP] = g_param_spec_string ("group", NULL, NULL, NULL, flags);
  properties[PROP_THREAD] = g_param_spec_string ("thread", NULL, NULL, NULL, flags);
  properties[PROP_SELF_NS] = g_param_spec_double ("self-ns", NULL, NULL, -1, G_MAXDOUBLE, -1, flags);
  properties[PROP_TOTAL_NS] = g_param_spec_double ("total-ns", NULL, NULL, -1, G_MAXDOUBLE, -1, flags);
  properties[PROP_CALLS] = g_param_spec_double ("calls", NULL, NULL, -1, G_MAXDOUBLE, -1, flags);
  properties[PROP_CHILDREN] = g_param_spec_object ("children", NULL, NULL, G_TYPE_LIST_MODEL, flags);
  object_class->get_property = fg_call_tree_item_get_property;
  object_class->finalize = fg_call_tree_item_finalize;
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
}

static void
fg_call_tree_item_init (FgCallTreeItem *self)
{
}
