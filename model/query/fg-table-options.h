/* How the figures of a scope are arranged in a table, a tree or a flame graph. */
#pragma once

#include "fg-call-tree.h"

typedef enum
{
  FG_TOP_DOWN,
  FG_BOTTOM_UP, /* from where time was spent, to the callers */
  FG_CALLERS,   /* of one function */
  FG_CALLEES,
} FgDirection;

/* All zeros is the default. It owns its strings. */
typedef struct
{
  char *filter;  /* (nullable) */
  char *sort_id; /* (nullable): a column's id; NULL for the table's own order */
  gboolean sort_ascending;
  char *extra_name; /* (nullable): which of the format's other tables */
  FgDirection direction;
  char *function; /* (nullable): whose callers, callees or calls are shown */
  gboolean folds_recursion;
} FgTableOptions;

FgTableOptions fg_table_options_copy (const FgTableOptions *self);
void fg_table_options_clear (FgTableOptions *self);
FgCallTree *fg_table_options_shape_tree (const FgTableOptions *self, FgCallTree *tree,
                                         gboolean merges_tracks);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgTableOptions, fg_table_options_clear)
