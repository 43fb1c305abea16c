/* A call tree under construction. */
#pragma once

#include "fg-call-tree.h"

typedef struct
{
  FgVector nodes;        /* FgCallTreeNode, parents first */
  FgFigureArray figures; /* by node */

  /*< private >*/
  guint32 *slots; /* a hash table of nodes + 1, by their id; it holds no keys, as the nodes have them */
  gsize n_slots;
} FgCallTreeDraft;

FgCallTreeDraft fg_call_tree_draft_make (FgFigureSets sets);
guint32 fg_call_tree_draft_add (FgCallTreeDraft *self, guint32 parent, guint32 symbol, guint32 track);
guint32 fg_call_tree_draft_append (FgCallTreeDraft *self, guint32 parent, guint32 symbol, guint32 track,
                                   const FgFigures *figures);
void fg_call_tree_draft_clear (FgCallTreeDraft *self);
FgCallTree *fg_call_tree_draft_finish (FgCallTreeDraft *self, FgProfile *profile,
                                       FgDenominators denominators);

static inline FgCallTreeNode *
fg_call_tree_draft_get (const FgCallTreeDraft *self, guint32 node)
{
  return &FG_VECTOR_AT (&self->nodes, FgCallTreeNode, node);
}
