/* Why each hitch happened, and hitches grouped by that. */
#pragma once

#include "fg-hitches.h"

typedef struct
{
  GArray *hitches; /* FgHitch, in order */
  double excess_ns;
  guint worst; /* an index into @hitches */
} FgCauseGroup;

void fg_hitches_explain (const FgScope *scope, GArray *hitches);
GArray *fg_hitches_group (const FgProfile *profile, const GArray *hitches);
guint32 fg_hitch_get_symbol (const FgHitch *hitch, const FgProfile *profile);
const char *fg_cause_kind_to_string (FgCauseKind kind);
const char *fg_hitch_get_cause_name (const FgHitch *hitch, const FgProfile *profile);
const char *fg_hitch_get_cause_title (const FgHitch *hitch, const FgProfile *profile);
