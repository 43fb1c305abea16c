/* The figures of each function, group or file, wherever it stands in the call tree. */
#pragma once

#include "fg-call-tree.h"
#include "fg-node-sums.h"

typedef enum
{
  FG_BY_FUNCTION,
  FG_BY_GROUP,
  FG_BY_FILE,
} FgGrouping;

typedef struct
{
  guint32 symbol;    /* the function; for a group or file, one of its functions */
  FgFigures figures; /* a total counts only the outermost of nested calls */
} FgFlatRow;

typedef struct
{
  GArray *rows; /* (element-type FgFlatRow): in the order in which the call tree first lists them */
  FgDenominators denominators;
  FgFigureSets sets; /* the other figures are NAN in every row */
} FgFlatProfile;

FgSymbol fg_symbol_for_grouping (const FgSymbol *member, FgGrouping grouping);
GArray *fg_call_tree_flatten (const FgCallTree *self, FgGrouping grouping);
gboolean fg_can_flatten_spans (const FgProfile *profile, const guint8 *tracks);
FgFlatProfile fg_flatten_spans (FgProfile *profile, const FgSelection *selection, const guint8 *tracks,
                                FgDetail detail, FgGrouping grouping);
