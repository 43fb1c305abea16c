/* A call tree with its figures: what aggregating a selection gives. The nodes are one flat, immutable array,
 * which any thread may read. On the main thread the tree is also a GListModel of its top-level
 * FgCallTreeItems; see fg-call-tree-item.h. */
#pragma once

#include <gio/gio.h>

#include "fg-pair-map.h"
#include "fg-profile.h"
#include "fg-vector.h"

/* Times are nanoseconds. NAN is a figure that the format does not have. */
typedef struct
{
  double self_ns;
  double total_ns;
  double calls;
  double self_samples;
  double total_samples;
  double length_ns; /* the whole lengths of the calls, added up */
  double stated_mean_ns;
  double min_ns;
  double max_ns;
  double main_ns;
  double worker_ns;
  /* Shares of each bucket's own budget, which may change within a selection */
  double load_sum;
  double min_load;
  double max_load;
} FgFigures;

#define FG_FIGURES_INIT ((FgFigures){ NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN })

typedef struct
{
  guint32 parent; /* FG_NONE at the top */
  guint32 symbol;
  guint32 track; /* FG_NONE where tracks are merged */
  guint32 depth; /* from 0 */
  guint64 id;    /* a hash of its path, so the same in every range */
  double width;  /* in a flame graph: its own time, or samples, and its children's widths */
  FgFigures figures;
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
  double width; /* of all the top nodes */
  FgDenominators denominators;
  guint32 max_callers; /* the depth at which a tree of callers stops; 0 for any other */

  /*< private >*/
  /* Made on first use, on the main thread. */
  GArray *top_nodes; /* guint32 */
  GHashTable *items; /* node → FgCallTreeItem, for as long as something else holds the item */
};

GArray *fg_call_tree_list_children (const FgCallTree *self, guint32 parent);
void fg_figures_add (FgFigures *sum, const FgFigures *more, gboolean with_total);
FgFigures fg_call_tree_get_own_figures (const FgCallTree *tree, const FgCallTreeNode *node);
double fg_figures_get_mean_ns (const FgFigures *self);

/* A tree under construction. */
typedef struct
{
  FgVector nodes; /* FgCallTreeNode, parents first */
  FgPairMap children;
} FgCallTreeDraft;

#define FG_CALL_TREE_DRAFT_INIT ((FgCallTreeDraft){ .nodes = FG_VECTOR_INIT (FgCallTreeNode) })

guint32 fg_call_tree_draft_add (FgCallTreeDraft *self, guint32 parent, guint32 symbol, guint32 track);
FgCallTree *fg_call_tree_draft_finish (FgCallTreeDraft *self, FgProfile *profile,
                                       FgDenominators denominators);

static inline FgCallTreeNode *
fg_call_tree_draft_get (const FgCallTreeDraft *self, guint32 node)
{
  return &FG_VECTOR_AT (&self->nodes, FgCallTreeNode, node);
}

static inline gboolean
fg_symbol_is_container (const FgSymbol *symbol)
{
  return (symbol->flags & FG_SYMBOL_CONTAINER) != 0;
}
