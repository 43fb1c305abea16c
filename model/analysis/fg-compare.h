/* What changed between two sets of runs, and whether it is more than noise. Each side is an array of one
 * or more FgScope, which are only read; so two ranges of one profile can be compared too. */
#pragma once

#include "fg-scope.h"

FgTable *fg_compare_functions (const GPtrArray *base, const GPtrArray *next, double *worst_rise_pct);
FgTable *fg_compare_stats (const GPtrArray *base, const GPtrArray *next);
double fg_compare_mean_cost (const GPtrArray *base, const GPtrArray *next);
gboolean fg_compare_has_stacks (const GPtrArray *base, const GPtrArray *next);
