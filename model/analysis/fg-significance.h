/* Telling a change from noise. */
#pragma once

#include "fg-types.h"

#define FG_N_BATCHES 10

typedef struct
{
  double noise; /* half the width of the change's 95% interval */
  double p_value;
} FgEvidence;

double fg_student_p_value (double t, double freedom);
FgEvidence fg_test_batches (const double *base, const double *next);
double fg_batches_p_value (double change, double noise);
FgEvidence fg_test_runs (const double *base, gsize n_base, const double *next, gsize n_next);
double fg_binomial_tail (guint least, guint n_trials, double chance);
double fg_find_discovery_limit (double *p_values, gsize count, double rate);
