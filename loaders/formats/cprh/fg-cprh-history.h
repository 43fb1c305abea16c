/* A whole file in memory: its units can only be inferred once every interval has been seen. */
#pragma once

#include "fg-loader.h"
#include "fg-pair-map.h"

typedef enum
{
  FG_CPRH_SYSTEM_IDLE,
  FG_CPRH_SYSTEM_KERNEL, /* includes idle */
  FG_CPRH_SYSTEM_USER,
  FG_CPRH_PROCESS_KERNEL,
  FG_CPRH_PROCESS_USER,
  FG_CPRH_N_CPU_TIMES,
} FgCprhCpuTime;

/* One node of one interval's tree. Times are in ticks. */
typedef struct
{
  const char *name; /* interned, like all text here */
  guint32 symbol;
  guint32 node;
  guint32 depth; /* 0 for the root */
  gint32 sort_order;
  guint32 count;
  guint32 total;
  guint32 min;
  guint32 max;
  guint32 self; /* what its children leave of its total, or 0 */
} FgCprhRange;

typedef struct
{
  /* As in the file */
  guint32 elapsed;
  guint64 date;
  gint32 sample_rate;
  gint32 buffer_size;
  gint32 buffer_count;
  guint64 working_set;
  guint64 memory_use;
  guint32 total_page_faults;
  guint64 cpu_times[FG_CPRH_N_CPU_TIMES];
  guint32 page_faults;
  const char *song;
  const char *state;
  gint32 objects;
  gint32 zombies;
  gint32 running_racks;
  gint32 loaded_racks;
  gint32 queue_use;
  gsize first_range; /* its root; the rest follow, depth first */
  gsize n_ranges;

  /* Worked out */
  const FgCprhRange *cycle; /* (nullable): the root, or what stands in for it; none if nothing was counted */
  FgFrame frame;
} FgCprhInterval;

typedef struct
{
  FgBuilder *builder;
  guint32 track;
  gint64 factor_numerator;
  gint64 factor_denominator;
  gint32 queue_size;
  FgVector intervals; /* FgCprhInterval */
  FgVector ranges;    /* FgCprhRange */
  double tick_ns;
  GHashTable *parts; /* see fg_cprh_find_parts() */
} FgCprhHistory;

#define FG_CPRH_FOR_EACH(history, interval)                                                                  \
  for (FgCprhInterval * (interval) = (history)->intervals.data;                                              \
       (interval) != NULL                                                                                    \
       && (interval) < (FgCprhInterval *) (history)->intervals.data + (history)->intervals.len;              \
       (interval)++)

static inline gboolean
fg_cprh_is_stop (const FgCprhInterval *interval)
{
  return interval->sample_rate <= 0 || interval->buffer_size <= 0 || interval->cycle == NULL;
}

/* Returns: how long one buffer plays; NAN for a stop. */
static inline double
fg_cprh_get_budget_ns (const FgCprhInterval *interval)
{
  return fg_cprh_is_stop (interval) ? (double) NAN : 1e9 * interval->buffer_size / interval->sample_rate;
}

/* Returns: the worst cycle as a share of the buffer; NAN for a stop. */
static inline double
fg_cprh_get_load_pct (const FgCprhHistory *history, const FgCprhInterval *interval)
{
  if (fg_cprh_is_stop (interval))
    return NAN;
  return 100 * history->tick_ns * interval->cycle->max / fg_cprh_get_budget_ns (interval);
}

/* Returns: whether the engine stood still between @interval and the one after it, which must exist. */
static inline gboolean
fg_cprh_is_before_gap (const FgCprhInterval *interval)
{
  return interval[1].frame.start_ns - interval->frame.end_ns > FG_SECOND;
}

extern const FgAudience fg_cprh_audience;

GHashTable *fg_cprh_find_parts (const FgCprhHistory *self);
gboolean fg_cprh_parse (FgCprhHistory *self, FgReader *reader, GError **error);
void fg_cprh_choose_tick (FgCprhHistory *self, double given_tick_ns);
void fg_cprh_place_intervals (FgCprhHistory *self);
gint64 fg_cprh_date_to_unix_ns (guint64 date);
void fg_cprh_add_counters (const FgCprhHistory *self);
void fg_cprh_add_songs (const FgCprhHistory *self);
void fg_cprh_add_raw_tables (const FgCprhHistory *self);
