/* A call tree with functions hidden, collapsed or merged, and the flat profile of a tree. */
#pragma once

#include "fg-call-tree.h"

typedef enum
{
  FG_BY_FUNCTION,
  FG_BY_GROUP,
  FG_BY_FILE,
} FgGrouping;

/* A function, group or file, wherever it stands in the tree. */
typedef struct
{
  guint32 symbol; /* the function; for a group or file, one of its functions */
  FgFigures figures;
} FgFlatRow;

typedef struct
{
  const char *const *hidden;    /* (nullable): functions, groups or families */
  const char *const *collapsed; /* (nullable): families that become one function each */
  gboolean merges_tracks;       /* the same path on several tracks becomes one node */
  gboolean folds_recursion;     /* a function that calls itself directly becomes one node */
} FgShape;

gboolean fg_symbol_is_named (const FgSymbol *symbol, const char *const *names);
FgCallTree *fg_call_tree_reshape (const FgCallTree *self, const FgShape *shape);
GArray *fg_call_tree_flatten (const FgCallTree *self, FgGrouping grouping);
