/* A call tree seen from elsewhere than its top. */
#pragma once

#include "fg-call-tree.h"

/* Every node walks up through its callers, which on a very deep stack would take quadratic time. */
#define FG_MAX_CALLERS 256

typedef enum
{
  FG_TOP_DOWN,
  FG_BOTTOM_UP, /* from where time was spent, to the callers */
  FG_CALLERS,   /* of one function */
  FG_CALLEES,
} FgDirection;

FgCallTree *fg_call_tree_walk_from (const FgCallTree *self, FgDirection direction, const char *name);
