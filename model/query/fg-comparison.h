/* The two sides of a comparison. Each has one or more runs, or ranges of one run. */
#pragma once

#include "fg-scope.h"

/* All zeros is no comparison. The arrays are never changed once they are here, so threads share them. */
typedef struct
{
  GPtrArray *base; /* (nullable) (element-type FgScope) */
  GPtrArray *next; /* (nullable) (element-type FgScope) */
} FgComparison;

typedef enum
{
  FG_SIDE_BASE,
  FG_SIDE_NEW,
} FgSide;

FgComparison fg_comparison_copy (const FgComparison *self);
FgComparison fg_comparison_around (const FgComparison *others, const FgScope *scope);
FgComparison fg_comparison_without_repeats (const FgComparison *self);
gboolean fg_scope_is_same_run (const FgScope *self, const FgScope *other);
void fg_comparison_clear (FgComparison *self);
void fg_comparison_add (FgComparison *self, FgSide side, const FgScope *scope);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgComparison, fg_comparison_clear)
