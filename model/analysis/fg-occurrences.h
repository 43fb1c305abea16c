/* When, and for how much, some functions ran. They are given as a mark for each of the profile's symbols. */
#pragma once

#include "fg-call-tree-invert.h"
#include "fg-scope.h"

/* A call, or an unbroken run of samples. */
typedef struct
{
  FgRange range;
  guint32 symbol;
  guint32 track;
} FgOccurrence;

guint8 *fg_mark_matching (const FgProfile *profile, const char *text, gboolean is_pattern, GError **error);
double fg_call_tree_get_marked_share (const FgCallTree *tree, const guint8 *marks, guint *n_functions);
double *fg_measure_marked_by_frame (const FgScope *scope, const guint8 *marks);
GArray *fg_list_calls (const FgScope *scope, const guint8 *marks);
gboolean fg_find_occurrence (const FgScope *scope, const guint8 *marks, gint64 from_ns, int step,
                             FgOccurrence *found);
