/* Calls as stretches of time, in slices and in samples alike. */
#pragma once

#include "fg-function-roles.h"
#include "fg-hitch.h"

FgCall fg_find_longest_call (FgFunctionRoles *roles, guint32 track, guint32 node, FgRange range);
FgCall fg_find_longest_gap (const FgProfile *profile, guint32 track, guint32 within, FgRange range);
GArray *fg_list_long_calls (FgFunctionRoles *roles, gint64 shortest_ns);

static inline gint64
fg_call_get_length_ns (const FgCall *self)
{
  return self->range.end_ns - self->range.start_ns;
}
