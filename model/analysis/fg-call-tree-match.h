/* Finds the nodes of one call tree in another, to show what changed between them. */
#pragma once

#include "fg-call-tree.h"

guint64 fg_symbol_hash_identity (const FgSymbol *symbol, guint64 seed);
/* A call path's times in another tree. */
typedef struct
{
  double self_ns;
  double total_ns;
} FgMatchedTimes;

double *fg_call_tree_match_widths (const FgCallTree *tree, const FgCallTree *base, double scale);
FgMatchedTimes *fg_call_tree_match_times (const FgCallTree *tree, const FgCallTree *base, double scale);
