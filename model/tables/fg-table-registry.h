/* The tables that a scope can be asked for, by name. */
#pragma once

#include "fg-scope.h"

typedef struct
{
  const char *id;
  const char *summary; /* marked with N_() */
  FgTable *(*make) (FgScope *scope);
} FgTableKind;

const FgTableKind *fg_table_kinds_get (gsize *count);
const FgTableKind *fg_table_kind_find (const char *id);
FgTable *fg_table_kind_make (const FgTableKind *kind, FgScope *scope, GError **error);
FgTable *fg_table_arrange (FgTable *table, const FgScope *scope, GError **error);
FgTable *fg_table_copy_matching (const FgTable *table, const char *filter);
FgTable *fg_find_extra_table (const FgProfile *profile, const char *name, GError **error);

double fg_remark_on_coverage (FgTable *table, FgScope *scope);

/* Each returns (transfer full) its table, in its own order and with no filter. */
FgTable *fg_make_functions_table (FgScope *scope);
FgTable *fg_make_groups_table (FgScope *scope);
FgTable *fg_make_tree_table (FgScope *scope);
FgTable *fg_make_hitches_table (FgScope *scope);
FgTable *fg_make_causes_table (FgScope *scope);
FgTable *fg_make_calls_table (FgScope *scope);
FgTable *fg_make_info_table (FgScope *scope);
FgTable *fg_make_tracks_table (FgScope *scope);
FgTable *fg_make_frames_table (FgScope *scope);
FgTable *fg_make_stats_table (FgScope *scope);
FgTable *fg_make_counters_table (FgScope *scope);
FgTable *fg_make_leaks_table (FgScope *scope);
FgTable *fg_make_markers_table (FgScope *scope);
FgTable *fg_make_files_table (FgScope *scope);
FgTable *fg_make_lines_table (FgScope *scope);
FgTable *fg_make_extra_table (FgScope *scope);
