/* A call tree with functions hidden, collapsed or merged. */
#pragma once

#include "fg-flat-profile.h"

typedef struct
{
  const char *const *hidden;    /* (nullable): functions, groups or families */
  const char *const *collapsed; /* (nullable): families that become one function each */
  gboolean merges_tracks;       /* the same path on several tracks becomes one node */
  gboolean folds_recursion;     /* a function that calls itself directly becomes one node */
} FgShape;

gboolean fg_symbol_is_named (const FgSymbol *symbol, const char *const *names);
FgCallTree *fg_call_tree_reshape (const FgCallTree *self, const FgShape *shape);
