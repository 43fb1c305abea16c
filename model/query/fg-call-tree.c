#include "fg-call-tree.h"

#include <stdlib.h>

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

/* Pass FALSE for @with_total where the time of @more is already within the total of @sum. */
void
fg_figures_add (FgFigures *sum, const FgFigures *more, gboolean with_total)
{
  sum->self_ns = fg_add_known (sum->self_ns, more->self_ns);
  sum->calls = fg_add_known (sum->calls, more->calls);
  sum->self_samples = fg_add_known (sum->self_samples, more->self_samples);
  sum->length_ns = fg_add_known (sum->length_ns, more->length_ns);
  sum->main_ns = fg_add_known (sum->main_ns, more->main_ns);
  sum->worker_ns = fg_add_known (sum->worker_ns, more->worker_ns);
  sum->load_sum = fg_add_known (sum->load_sum, more->load_sum);
  sum->min_load = fmin (sum->min_load, more->min_load);
  sum->max_load = fmax (sum->max_load, more->max_load);
  sum->min_ns = fmin (sum->min_ns, more->min_ns);
  sum->max_ns = fmax (sum->max_ns, more->max_ns);
  /* Two stated means cannot be merged without their counts; a table shows infinity as empty. */
  if (!isnan (more->stated_mean_ns))
    sum->stated_mean_ns = isnan (sum->stated_mean_ns) ? more->stated_mean_ns : (double) INFINITY;
  if (with_total)
    {
      sum->total_ns = fg_add_known (sum->total_ns, more->total_ns);
      sum->total_samples = fg_add_known (sum->total_samples, more->total_samples);
    }
}

double
fg_figures_get_mean_ns (const FgFigures *self)
{
  return self->calls > 0 && !isnan (self->length_ns) ? self->length_ns / self->calls : self->stated_mean_ns;
}

/* Returns: the figures of @node that are not copies of its children's. A container has only its total. */
FgFigures
fg_call_tree_get_own_figures (const FgCallTree *tree, const FgCallTreeNode *node)
{
  FgFigures own = FG_FIGURES_INIT;

  if (!fg_symbol_is_container (&tree->profile->symbols[node->symbol]))
    return node->figures;
  own.total_ns = node->figures.total_ns;
  return own;
}

/* Returns: the child of @parent for @symbol, made with no figures if it is new. At the top, where
 * @parent is FG_NONE, each @track has nodes of its own. */
guint32
fg_call_tree_draft_add (FgCallTreeDraft *self, guint32 parent, guint32 symbol, guint32 track)
{
  guint32 above = parent != FG_NONE ? parent : FG_NONE - 1 - track;
  guint32 node = fg_pair_map_intern (&self->children, above, symbol, (guint32) self->nodes.len);

  if (node == self->nodes.len)
    {
      guint64 id = parent != FG_NONE ? fg_call_tree_draft_get (self, parent)->id : track;
      guint32 depth = parent != FG_NONE ? fg_call_tree_draft_get (self, parent)->depth + 1 : 0;

      id = ((id ^ (id >> 31)) + G_GUINT64_CONSTANT (0x9e3779b97f4a7c15))
               * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9)
           + symbol;
      FG_VECTOR_PUSH (&self->nodes, FgCallTreeNode) =
          (FgCallTreeNode){ parent, symbol, track, depth, id, NAN, FG_FIGURES_INIT };
    }
  return node;
}

/* Works out the widths that were not set, and gives containers the figures of what they hold. */
static double
compute_widths (FgCallTreeDraft *self, const FgProfile *profile)
{
  g_autofree double *below = g_new0 (double, self->nodes.len + 1);
  double width = 0;

  for (guint32 i = (guint32) self->nodes.len; i-- > 0;)
    {
      FgCallTreeNode *node = fg_call_tree_draft_get (self, i);
      double own = isnan (node->figures.self_ns) ? node->figures.self_samples : node->figures.self_ns;

      if (fg_symbol_is_container (&profile->symbols[node->symbol]))
        {
          own = 0;
          node->figures.length_ns = NAN; /* it would be a sum of inclusive times */
        }
      if (isnan (node->width))
        node->width = fg_add_known (own, below[i]);
      if (node->parent != FG_NONE)
        below[node->parent] += node->width;
      else
        width += node->width;
      if (node->parent != FG_NONE && isnan (fg_call_tree_draft_get (self, node->parent)->width)
          && fg_symbol_is_container (&profile->symbols[fg_call_tree_draft_get (self, node->parent)->symbol]))
        fg_figures_add (&fg_call_tree_draft_get (self, node->parent)->figures, &node->figures, FALSE);
    }
  return width;
}

typedef struct
{
  guint32 parent_plus_one;
  guint32 track;
  double width;
  guint32 node;
} Sibling;

static int
compare_siblings (const void *first, const void *second)
{
  const Sibling *a = first;
  const Sibling *b = second;

  if (a->parent_plus_one != b->parent_plus_one)
    return FG_COMPARE (a->parent_plus_one, b->parent_plus_one);
  if (a->track != b->track)
    return FG_COMPARE (a->track, b->track);
  return a->width != b->width ? FG_COMPARE (b->width, a->width) : FG_COMPARE (a->node, b->node);
}

static FgCallTreeNode *
order_depth_first (const FgCallTreeDraft *self)
{
  guint32 count = (guint32) self->nodes.len;
  FgCallTreeNode *ordered = g_new (FgCallTreeNode, count + 1);
  g_autofree Sibling *siblings = g_new (Sibling, count + 1);
  g_autofree guint32 *sizes = g_new0 (guint32, count + 1);
  g_autofree guint32 *places = g_new0 (guint32, count + 1);

  for (guint32 i = count; i-- > 0;)
    {
      const FgCallTreeNode *node = fg_call_tree_draft_get (self, i);

      siblings[i] = (Sibling){ node->parent + 1, node->track, node->width, i };
      sizes[i]++;
      if (node->parent != FG_NONE)
        sizes[node->parent] += sizes[i];
    }
  qsort (siblings, count, sizeof *siblings, compare_siblings);

  /* A parent has a lower index than its children, so it is placed before them. */
  guint32 next = 0;
  for (guint32 i = 0; i < count; i++)
    {
      FgCallTreeNode node = *fg_call_tree_draft_get (self, siblings[i].node);

      if (node.parent != FG_NONE)
        node.parent = places[node.parent];
      if (i > 0 && siblings[i].parent_plus_one != siblings[i - 1].parent_plus_one)
        next = node.parent + 1;
      places[siblings[i].node] = next;
      ordered[next] = node;
      next += sizes[siblings[i].node];
    }
  return ordered;
}

/* Returns: (transfer full): the tree. The draft is cleared. */
FgCallTree *
fg_call_tree_draft_finish (FgCallTreeDraft *self, FgProfile *profile, FgDenominators denominators)
{
  FgCallTree *tree = g_object_new (FG_TYPE_CALL_TREE, NULL);

  fg_pair_map_clear (&self->children);
  tree->profile = g_object_ref (profile);
  tree->denominators = denominators;
  tree->width = compute_widths (self, profile);
  tree->n_nodes = (guint32) self->nodes.len;
  tree->nodes = order_depth_first (self);
  fg_vector_clear (&self->nodes);
  return tree;
}
