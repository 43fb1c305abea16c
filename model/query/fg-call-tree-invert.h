/* A call tree inverted, or rooted at one function. */
#pragma once

#include "fg-call-tree.h"

/* Every node walks up through its callers, which on a very deep stack would take quadratic time. */
#define FG_MAX_CALLERS 256

FgCallTree *fg_call_tree_invert (const FgCallTree *self);
FgCallTree *fg_call_tree_callers (const FgCallTree *self, const char *name);
FgCallTree *fg_call_tree_callees (const FgCallTree *self, const char *name);
guint32 *fg_call_tree_find_subtree_ends (const FgCallTree *self);
double fg_call_tree_get_own_width (const FgCallTree *tree, guint32 node);
guint8 *fg_mark_named (const FgProfile *profile, const char *name);
