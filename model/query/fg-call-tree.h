/* A call tree with its figures: what aggregating a selection gives. The nodes are one flat, immutable array,
 * which any thread may read. On the main thread the tree is also a GListModel of its top-level
 * FgCallTreeItems; see fg-call-tree-item.h. */
#pragma once

#include <gio/gio.h>

#include "fg-figures.h"
#include "fg-pair-map.h"
#include "fg-profile.h"
#include "fg-vector.h"

typedef struct
{
  guint32 parent; /* FG_NONE at the top */
  guint32 symbol;
  guint32 track; /* FG_NONE where tracks are merged */
  guint32 depth; /* from 0 */
  guint64 id;    /* a hash of its path, so the same in every range */
  double width;  /* in a flame graph: its own time, or samples, and its children's widths */
} FgCallTreeNode;

/* Denominators for percentages. They stay the same when a tree is reshaped. */
typedef struct
{
  double busy_ns;     /* the sum of self times */
  double capacity_ns; /* the budgets of all the buckets' cycles; 0 if they have none */
  double samples;     /* the denominator where there are no times */
} FgDenominators;

#define FG_TYPE_CALL_TREE (fg_call_tree_get_type ())
G_DECLARE_FINAL_TYPE (FgCallTree, fg_call_tree, FG, CALL_TREE, GObject)

struct _FgCallTree
{
  GObject parent_instance;

  FgProfile *profile;
  FgCallTreeNode *nodes; /* depth first, the widest child first */
  guint32 n_nodes;
  FgFigureArray figures; /* by node */
  double width;          /* of all the top nodes */
  FgDenominators denominators;
  guint32 max_callers; /* the depth at which a tree of callers stops; 0 for any other */

  /*< private >*/
  /* Made on first use, on the main thread. */
  GArray *top_nodes; /* guint32 */
  GHashTable *items; /* node → FgCallTreeItem, for as long as something else holds the item */
};

GArray *fg_call_tree_list_children (const FgCallTree *self, guint32 parent);
FgFigures fg_call_tree_get_own_figures (const FgCallTree *tree, const FgCallTreeNode *node);

static inline FgFigures
fg_call_tree_get_figures (const FgCallTree *tree, const FgCallTreeNode *node)
{
  return fg_figure_array_get (&tree->figures, (gsize) (node - tree->nodes));
}

/* Returns: where to start looking for a node's @id in a hash table. @n_slots: a power of two */
static inline gsize
fg_path_id_to_slot (guint64 id, gsize n_slots)
{
  return (gsize) (id * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 32) & (n_slots - 1);
}

static inline gboolean
fg_symbol_is_container (const FgSymbol *symbol)
{
  return (symbol->flags & FG_SYMBOL_CONTAINER) != 0;
}
