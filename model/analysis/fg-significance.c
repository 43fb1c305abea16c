#include "fg-significance.h"

#include "fg-order-stats.h"

#define T_95_FOR_BATCHES 2.26 /* Student's t for FG_N_BATCHES - 1 degrees of freedom */
#define MAX_CORRELATION 0.8

/* Integrates cos^(freedom - 1) from 0 to @angle by Simpson's rule. */
static double
integrate_cosine (double angle, double freedom)
{
  const guint n_steps = 128;
  double sum = 0;

  for (guint i = 0; i <= n_steps; i++)
    {
      double weight = i == 0 || i == n_steps ? 1 : 2 + 2 * (i % 2);

      sum += weight * pow (fmax (0, cos (angle * i / n_steps)), freedom - 1);
    }
  return sum * angle / n_steps / 3;
}

/* With t = √freedom · tan(angle), Student's density becomes a power of the cosine on a finite range. That
 * serves Welch's fractional degrees of freedom too. @freedom: at least 1. Returns: both tails. */
double
fg_student_p_value (double t, double freedom)
{
  if (t == 0)
    return 1;

  double inside = integrate_cosine (atan (fabs (t) / sqrt (freedom)), freedom);

  return fmax (0, 1 - inside / integrate_cosine (G_PI_2, freedom));
}

static double
find_t_95 (double freedom)
{
  double whole = integrate_cosine (G_PI_2, freedom);
  double angle = 0;

  /* Newton's method, which on this concave curve closes in from below. */
  for (guint i = 0; i < 8; i++)
    angle += (0.95 * whole - integrate_cosine (angle, freedom)) / pow (cos (angle), freedom - 1);
  return sqrt (freedom) * tan (angle);
}

/* @variance: (out): of the sample, with n - 1. Returns: the mean. */
static double
measure (const double *values, gsize count, double *variance)
{
  double mean = 0;

  for (gsize i = 0; i < count; i++)
    mean += values[i];
  mean /= (double) count;
  *variance = 0;
  for (gsize i = 0; i < count; i++)
    *variance += (values[i] - mean) * (values[i] - mean) / (double) (count - 1);
  return mean;
}

/* A paired t-test of FG_N_BATCHES values a side, widened for the correlation of neighbouring batches. */
FgEvidence
fg_test_batches (const double *base, const double *next)
{
  double changes[FG_N_BATCHES];
  double variance = 0;
  double covariance = 0;

  for (guint i = 0; i < FG_N_BATCHES; i++)
    changes[i] = next[i] - base[i];

  double mean = measure (changes, FG_N_BATCHES, &variance);
  if (variance == 0)
    return (FgEvidence){ 0, mean == 0 };
  for (guint i = 1; i < FG_N_BATCHES; i++)
    covariance += (changes[i] - mean) * (changes[i - 1] - mean) / (FG_N_BATCHES - 1);

  double correlation = CLAMP (covariance / variance, 0, MAX_CORRELATION);
  double error = sqrt (variance / FG_N_BATCHES * (1 + correlation) / (1 - correlation));
  return (FgEvidence){ T_95_FOR_BATCHES * error, fg_student_p_value (mean / error, FG_N_BATCHES - 1) };
}

/* @noise: as fg_test_batches() gives it, or wider. */
double
fg_batches_p_value (double change, double noise)
{
  return noise > 0 ? fg_student_p_value (T_95_FOR_BATCHES * change / noise, FG_N_BATCHES - 1) : change == 0;
}

/* Welch's t-test, of two or more values a side. */
FgEvidence
fg_test_runs (const double *base, gsize n_base, const double *next, gsize n_next)
{
  double base_variance = 0;
  double next_variance = 0;
  double change = measure (next, n_next, &next_variance) - measure (base, n_base, &base_variance);
  double variance = base_variance / (double) n_base + next_variance / (double) n_next;

  if (!isfinite (variance))
    return (FgEvidence){ NAN, NAN };
  if (variance == 0)
    return (FgEvidence){ 0, change == 0 };

  double share = base_variance / (double) n_base / variance;
  double freedom = fmax (
      1, 1 / (share * share / (double) (n_base - 1) + (1 - share) * (1 - share) / (double) (n_next - 1)));
  return (FgEvidence){ find_t_95 (freedom) * sqrt (variance),
                       fg_student_p_value (change / sqrt (variance), freedom) };
}

/* Benjamini and Hochberg's rule. It sorts @p_values.
 * Returns: the largest of them that passes at the false discovery @rate; -1 if none does. */
double
fg_find_discovery_limit (double *p_values, gsize count, double rate)
{
  fg_sort_doubles (p_values, count);
  for (gsize rank = count; rank > 0; rank--)
    if (p_values[rank - 1] <= rate * (double) rank / (double) count)
      return p_values[rank - 1];
  return -1;
}

/* Returns: the probability of @least successes or more in @n_trials that each have this @chance. */
double
fg_binomial_tail (guint least, guint n_trials, double chance)
{
  if (least == 0 || chance >= 1)
    return 1;

  double log_term = n_trials * log1p (-chance);
  double tail = 0;
  for (guint count = 1; count <= n_trials; count++)
    {
      log_term += log ((double) (n_trials - count + 1) / count * chance / (1 - chance));
      if (count >= least)
        tail += exp (log_term);
    }
  return fmin (tail, 1);
}
