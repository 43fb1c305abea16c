#include "fg-call-tree-draft.h"

#include "fg-interrupt.h"
#include "fg-key-sort.h"

#define FEWEST_SLOTS 256

/* Returns: (transfer full): an empty draft, which keeps the figures of @sets. */
FgCallTreeDraft
fg_call_tree_draft_make (FgFigureSets sets)
{
  return (FgCallTreeDraft){ FG_VECTOR_INIT (FgCallTreeNode), fg_figure_array_make (sets) };
}

/* Leaves the draft empty, and fit for further use. */
void
fg_call_tree_draft_clear (FgCallTreeDraft *self)
{
  fg_vector_clear (&self->nodes);
  fg_vector_clear (&self->figures.items);
  g_clear_pointer (&self->slots, g_free);
  self->n_slots = 0;
}

static inline guint64
hash_path (const FgCallTreeDraft *self, guint32 parent, guint32 symbol, guint32 track)
{
  guint64 above = parent != FG_NONE ? fg_call_tree_draft_get (self, parent)->id : track;

  return ((above ^ (above >> 31)) + G_GUINT64_CONSTANT (0x9e3779b97f4a7c15))
             * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9)
         + symbol;
}

/* As fg_call_tree_draft_add(), for a caller that knows the node to be new. A draft takes its nodes from only
 * one of the two. */
guint32
fg_call_tree_draft_append (FgCallTreeDraft *self, guint32 parent, guint32 symbol, guint32 track,
                           const FgFigures *figures)
{
  guint32 depth = parent != FG_NONE ? fg_call_tree_draft_get (self, parent)->depth + 1 : 0;
  FgCallTreeNode node = { parent, symbol, track, depth, hash_path (self, parent, symbol, track), NAN };

  FG_VECTOR_PUSH (&self->nodes, FgCallTreeNode) = node;
  fg_figure_array_append (&self->figures, figures);
  return (guint32) self->nodes.len - 1;
}

static void
grow_slots (FgCallTreeDraft *self)
{
  g_free (self->slots);
  self->n_slots = MAX (FEWEST_SLOTS, 2 * self->n_slots);
  self->slots = g_new0 (guint32, self->n_slots);
  for (guint32 i = 0; i < self->nodes.len; i++)
    {
      gsize at = fg_path_id_to_slot (fg_call_tree_draft_get (self, i)->id, self->n_slots);

      while (self->slots[at] != 0)
        at = (at + 1) & (self->n_slots - 1);
      self->slots[at] = i + 1;
    }
}

/* Returns: the child of @parent for @symbol, made with no figures if it is new. At the top, where
 * @parent is FG_NONE, each @track has nodes of its own. */
guint32
fg_call_tree_draft_add (FgCallTreeDraft *self, guint32 parent, guint32 symbol, guint32 track)
{
  if (G_UNLIKELY (2 * self->nodes.len >= self->n_slots))
    grow_slots (self);

  gsize at = fg_path_id_to_slot (hash_path (self, parent, symbol, track), self->n_slots);
  for (; self->slots[at] != 0; at = (at + 1) & (self->n_slots - 1))
    {
      const FgCallTreeNode *node = fg_call_tree_draft_get (self, self->slots[at] - 1);

      if (node->parent == parent && node->symbol == symbol && (parent != FG_NONE || node->track == track))
        return self->slots[at] - 1;
    }
  self->slots[at] = fg_call_tree_draft_append (self, parent, symbol, track, &FG_FIGURES_INIT) + 1;
  return self->slots[at] - 1;
}

/* Works out the widths that were not set, and gives containers the figures of what they hold. */
static double
compute_widths (FgCallTreeDraft *self, const FgProfile *profile)
{
  g_autofree double *below = g_new0 (double, self->nodes.len + 1);
  FgCallTreeNode *nodes = self->nodes.data;
  gboolean has_containers = profile->has_containers;
  double width = 0;

  for (guint32 i = (guint32) self->nodes.len; i-- > 0;)
    {
      FgCallTreeNode *node = &nodes[i];
      FgFigures figures = fg_figure_array_get (&self->figures, i);
      double own = isnan (figures.self_ns) ? figures.self_samples : figures.self_ns;

      if (has_containers && fg_symbol_is_container (&profile->symbols[node->symbol]))
        {
          own = 0;
          figures.length_ns = NAN; /* it would be a sum of inclusive times */
          fg_figure_array_set (&self->figures, i, &figures);
        }
      if (isnan (node->width))
        node->width = fg_add_known (own, below[i]);
      if (node->parent != FG_NONE)
        below[node->parent] += node->width;
      else
        width += node->width;
      if (has_containers && node->parent != FG_NONE && isnan (nodes[node->parent].width)
          && fg_symbol_is_container (&profile->symbols[nodes[node->parent].symbol]))
        fg_figure_array_add (&self->figures, node->parent, &figures, FALSE);
    }
  return width;
}

typedef struct
{
  const FgCallTreeNode *nodes;
  guint32 *sizes;        /* of each node's subtree, until the node is placed; then its place */
  guint32 *first_child;  /* by node + 1, with the top at 0. A link is a node + 1, or 0 for none */
  guint32 *next_sibling; /* by node */
  FgVector siblings;     /* FgSortKey */
} Placer;

/* The widest child comes first, and at the top each track's nodes stay together. */
static void
place_children (Placer *self, guint32 parent, guint32 place)
{
  self->siblings.len = 0;
  for (guint32 link = self->first_child[parent + 1]; link != 0; link = self->next_sibling[link - 1])
    FG_VECTOR_PUSH (&self->siblings, FgSortKey) =
        (FgSortKey){ ~fg_sort_key_of_number (self->nodes[link - 1].width), link - 1 };

  FgSortKey *siblings = self->siblings.data;
  fg_sort_keys (siblings, self->siblings.len);
  if (parent == FG_NONE)
    {
      for (gsize i = 0; i < self->siblings.len; i++)
        siblings[i].key = self->nodes[siblings[i].item].track;
      fg_sort_keys (siblings, self->siblings.len);
    }
  for (gsize i = 0; i < self->siblings.len; i++)
    {
      guint32 size = self->sizes[siblings[i].item];

      self->sizes[siblings[i].item] = place;
      place += size;
    }
}

/* Returns: (transfer full) (array): each node's index in depth-first order. */
static guint32 *
find_places (const FgCallTreeNode *nodes, guint32 count)
{
  g_autofree guint32 *first_child = g_new0 (guint32, count + 1);
  g_autofree guint32 *next_sibling = g_new (guint32, count + 1);
  Placer self = { nodes, g_new0 (guint32, count + 1), first_child, next_sibling, FG_VECTOR_INIT (FgSortKey) };

  for (guint32 i = count; i-- > 0;)
    {
      guint32 parent = nodes[i].parent;

      self.sizes[i]++;
      if (parent != FG_NONE)
        self.sizes[parent] += self.sizes[i];
      next_sibling[i] = first_child[parent + 1];
      first_child[parent + 1] = i + 1;
    }
  place_children (&self, FG_NONE, 0);
  /* A parent has a lower index than its children, so it is placed before them. */
  for (guint32 i = 0; i < count; i++)
    place_children (&self, i, self.sizes[i] + 1);
  fg_vector_clear (&self.siblings);
  return self.sizes;
}

/* It moves the nodes in place, so that a large tree is never in memory twice. */
static void
order_depth_first (FgCallTreeDraft *self)
{
  FgCallTreeNode *nodes = self->nodes.data;
  guint32 count = (guint32) self->nodes.len;
  g_autofree guint32 *places = find_places (nodes, count);

  for (guint32 i = 0; i < count; i++)
    if (nodes[i].parent != FG_NONE)
      nodes[i].parent = places[nodes[i].parent];
  for (guint32 i = 0; i < count; i++)
    for (guint32 place = places[i]; place != i;)
      {
        FgCallTreeNode displaced = nodes[place];
        guint32 next_place = places[place];

        nodes[place] = nodes[i];
        nodes[i] = displaced;
        fg_figure_array_swap (&self->figures, i, place);
        places[place] = place;
        place = next_place;
      }
}

/* Returns: (transfer full): the tree. It takes all that the draft holds, and is empty if the thread was
 * interrupted. */
FgCallTree *
fg_call_tree_draft_finish (FgCallTreeDraft *self, FgProfile *profile, FgDenominators denominators)
{
  FgCallTree *tree = g_object_new (FG_TYPE_CALL_TREE, NULL);

  if (fg_is_interrupted ())
    fg_call_tree_draft_clear (self);
  g_free (self->slots);
  tree->profile = g_object_ref (profile);
  tree->denominators = denominators;
  tree->width = compute_widths (self, profile);
  order_depth_first (self);
  fg_vector_reserve (&self->nodes, self->nodes.len == 0); /* so that the array is never NULL */
  tree->n_nodes = (guint32) self->nodes.len;
  tree->nodes = self->nodes.data;
  tree->figures = self->figures;
  *self = fg_call_tree_draft_make (self->figures.sets);
  return tree;
}
