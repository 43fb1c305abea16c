/* Finds the nodes of one call tree in another, to show what changed between them. */
#pragma once

#include "fg-call-tree.h"

guint64 fg_symbol_hash_identity (const FgSymbol *symbol, guint64 seed);
double *fg_call_tree_match (const FgCallTree *tree, const FgCallTree *base, double scale, gboolean by_self);
double *fg_call_tree_match_totals (const FgCallTree *tree, const FgCallTree *base, double scale);
