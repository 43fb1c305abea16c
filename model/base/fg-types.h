/* Small values that the whole model shares. */
#pragma once

#include <glib.h>
#include <math.h>

/* No symbol, node, thread or row. */
#define FG_NONE G_MAXUINT32
/* A time that the format does not have. Figures held as doubles use NAN. */
#define FG_NO_TIME G_MININT64
/* Loaders keep every instant within ± this, so that no difference of two can overflow. */
#define FG_TIME_LIMIT_NS G_GINT64_CONSTANT (4000000000000000000)

#define FG_US G_GINT64_CONSTANT (1000)
#define FG_MS G_GINT64_CONSTANT (1000000)
#define FG_SECOND G_GINT64_CONSTANT (1000000000)

/* Half-open: [start_ns, end_ns). */
typedef struct
{
  gint64 start_ns;
  gint64 end_ns;
} FgRange;

#define FG_RANGE_ALL ((FgRange){ -FG_TIME_LIMIT_NS, G_MAXINT64 })

/* -1, 0 or 1, for sorting. */
#define FG_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline gint64
fg_range_overlap_ns (FgRange range, gint64 start_ns, gint64 end_ns)
{
  gint64 from_ns = MAX (range.start_ns, start_ns);
  gint64 to_ns = MIN (range.end_ns, end_ns);

  return to_ns > from_ns ? to_ns - from_ns : 0;
}

/* Whether an interval has time in @range or, having no length, lies in it. */
static inline gboolean
fg_range_touches (FgRange range, gint64 start_ns, gint64 end_ns)
{
  return start_ns < range.end_ns && (end_ns > range.start_ns || start_ns >= range.start_ns);
}

/* @range lies in a profile. The margin is cut short where it would overflow. */
static inline FgRange
fg_range_widen (FgRange range, gint64 margin_ns)
{
  margin_ns = MIN (margin_ns, FG_TIME_LIMIT_NS / 8);
  return (FgRange){ range.start_ns - margin_ns, range.end_ns + margin_ns };
}

static inline double
fg_time_to_ms (gint64 time_ns)
{
  return time_ns == FG_NO_TIME ? (double) NAN : (double) time_ns / 1e6;
}

/* Adds two figures, treating NAN as missing. The sum is NAN only if both are. */
static inline double
fg_add_known (double a, double b)
{
  if (isnan (a))
    return b;
  return isnan (b) ? a : a + b;
}

/* NAN where there is nothing to divide by. */
static inline double
fg_ratio (double dividend, double divisor)
{
  return divisor > 0 ? dividend / divisor : (double) NAN;
}
