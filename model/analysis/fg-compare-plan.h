/* What the comparisons of functions and of statistics share: how runs are cut up, tested and judged. */
#pragma once

#include "fg-comparison.h"
#include "fg-significance.h"

#define FG_COMPARE_MIN_FRAMES 100
#define FG_COMPARE_ERROR_RATE 0.05

typedef enum
{
  FG_TEST_NONE,
  FG_TEST_BATCHES, /* compares batches of frames within the runs */
  FG_TEST_RUNS,    /* compares whole runs, given two or more on each side */
} FgTest;

typedef struct
{
  GPtrArray *runs; /* (element-type FgScope): the base's, then the new ones */
  guint n_base;
  FgTest test;
  char *obstacle; /* (nullable): why there is no test */
} FgComparePlan;

typedef enum
{
  FG_VERDICT_NONE,
  FG_VERDICT_SAME,
  FG_VERDICT_SLOWER,
  FG_VERDICT_FASTER,
} FgVerdict;

typedef struct
{
  double base;
  double next;
  FgEvidence evidence; /* NAN with no test */
  FgVerdict verdict;
} FgDifference;

FgComparePlan fg_compare_plan_make (const FgComparison *sides);
void fg_compare_plan_clear (FgComparePlan *self);
void fg_compare_plan_forgo_test (FgComparePlan *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void fg_compare_plan_require_frames (FgComparePlan *self, const FgScope *run);
FgDifference fg_compare_plan_measure (const FgComparePlan *self, const double *per_run,
                                      const double *batches);
FgScope *fg_scope_new_batch (const FgScope *run, guint batch);

void fg_difference_judge (FgDifference *self, double p_limit, double smallest);
double fg_difference_get_rise_pct (const FgDifference *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgComparePlan, fg_compare_plan_clear)
