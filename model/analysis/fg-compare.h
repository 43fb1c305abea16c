/* What changed between the two sides of a comparison, and whether it is more than noise. */
#pragma once

#include "fg-compare-plan.h"
#include "fg-stat-list.h"

typedef struct
{
  const FgSymbol *symbol; /* in the first profile that has the function */
  guint32 new_symbol;     /* its id in the first new run, or FG_NONE */
  FgDifference change;    /* of its self cost */
} FgFunctionChange;

/* It borrows from the compared profiles. */
typedef struct
{
  GArray *changes; /* FgFunctionChange: the largest rise first */
  FgTest test;
  char *obstacle;          /* (nullable): why there are no verdicts */
  gboolean counts_samples; /* costs are samples and not ms, as there are no times */
  gboolean is_per_second;  /* costs are for a second and not for a frame */
  gboolean is_per_run;     /* costs are totals, as a run has no length to divide by */
  double common_change;    /* the share by which all functions changed alike, which verdicts leave out */
  /* The most that a slower function, or the sum of all, rose by; with no stacks, the mean frame cost. It is 0
   * if none is slower, infinite if one is new, and NAN if nothing could get a verdict. */
  double worst_rise_pct;
} FgFunctionChanges;

typedef struct
{
  FgStat stat; /* its value is not used */
  FgDifference change;
} FgStatChange;

typedef struct
{
  GArray *changes; /* FgStatChange: each statistic that either side has, as the mean over its runs */
  FgTest test;
  char *obstacle; /* (nullable): why there are no verdicts */
} FgStatChanges;

FgFunctionChanges fg_compare_functions (const FgComparison *sides);
void fg_function_changes_clear (FgFunctionChanges *self);
FgStatChanges fg_compare_stats (const FgComparison *sides);
void fg_stat_changes_clear (FgStatChanges *self);
double fg_compare_mean_cost (const FgComparison *sides);
gboolean fg_compare_has_stacks (const FgComparison *sides);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgFunctionChanges, fg_function_changes_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgStatChanges, fg_stat_changes_clear)
