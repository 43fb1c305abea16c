/* What a selection would have cost, had its frames been usual ones. */
#pragma once

#include "fg-scope.h"

const FgCallTree *fg_scope_get_typical_tree (FgScope *self, double *scale);
double *fg_call_tree_match (const FgCallTree *tree, const FgCallTree *base, double scale, gboolean by_self);
