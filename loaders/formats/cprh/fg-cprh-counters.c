/* Loads, memory and counts over time, and the statistics that are made of them. */
#include <glib/gi18n.h>

#include "fg-cprh-history.h"
#include "fg-order-stats.h"

/* 1024 core-seconds in Windows' 100 ns: more than any machine has in one second. */
#define MOST_CPU_TIME_A_SECOND 1.024e10

typedef enum
{
  PROCESS_CPU,
  SYSTEM_CPU,
  WORKING_SET,
  MEMORY_USE,
  TIME_LOAD,
  PAGE_FAULTS,
  TOTAL_PAGE_FAULTS,
  OBJECTS,
  ZOMBIES,
  RUNNING_RACKS,
  LOADED_RACKS,
  QUEUE_USE,
  /* These counters feed the statistics, so they have values while the engine is stopped too. */
  PROCESS_TIME,
  BUSY_TIME,
  SYSTEM_TIME,
  ANY_WORKING_SET,
  ANY_MEMORY_USE,
  ANY_PAGE_FAULTS,
  CYCLE_TIME,
  BUFFER_TIME,
  N_COUNTERS,
} Counter;

#define SHOWN(title, of_unit, of_kind, of_role)                                                              \
  {                                                                                                          \
    .name = (title), .unit = (of_unit), .kind = (of_kind), .role = (of_role)                                 \
  }
#define HIDDEN(id, of_kind)                                                                                  \
  {                                                                                                          \
    .name = (id), .kind = (of_kind), .is_hidden = TRUE                                                       \
  }

static const FgCounter counters[N_COUNTERS] = {
  [PROCESS_CPU] = SHOWN (N_ ("Process CPU"), "%", FG_COUNTER_GAUGE, FG_ROLE_CPU),
  [SYSTEM_CPU] = SHOWN (N_ ("System CPU"), "%", FG_COUNTER_GAUGE, FG_ROLE_CPU),
  [WORKING_SET] = SHOWN (N_ ("Working set"), NC_ ("keyword", "bytes"), FG_COUNTER_GAUGE, FG_ROLE_MEMORY),
  [MEMORY_USE] = SHOWN (N_ ("Memory use"), NC_ ("keyword", "bytes"), FG_COUNTER_GAUGE, FG_ROLE_MEMORY),
  [TIME_LOAD] = SHOWN (N_ ("Time load"), "%", FG_COUNTER_GAUGE, FG_ROLE_OTHER),
  [PAGE_FAULTS] = SHOWN (N_ ("Page faults"), NC_ ("keyword", "faults"), FG_COUNTER_DELTA, FG_ROLE_OTHER),
  [TOTAL_PAGE_FAULTS] =
      SHOWN (N_ ("Page faults so far"), NC_ ("keyword", "faults"), FG_COUNTER_CUMULATIVE, FG_ROLE_OTHER),
  [OBJECTS] = SHOWN (N_ ("Core objects"), NC_ ("keyword", "objects"), FG_COUNTER_GAUGE, FG_ROLE_OTHER),
  [ZOMBIES] = SHOWN (N_ ("Locked zombies"), NC_ ("keyword", "objects"), FG_COUNTER_GAUGE, FG_ROLE_OTHER),
  [RUNNING_RACKS] = SHOWN (N_ ("Running racks"), NC_ ("keyword", "racks"), FG_COUNTER_GAUGE, FG_ROLE_OTHER),
  [LOADED_RACKS] = SHOWN (N_ ("Loaded racks"), NC_ ("keyword", "racks"), FG_COUNTER_GAUGE, FG_ROLE_OTHER),
  [QUEUE_USE] = SHOWN (N_ ("Profiler queue use"), "", FG_COUNTER_GAUGE, FG_ROLE_OTHER),
  [PROCESS_TIME] = HIDDEN ("process_time", FG_COUNTER_DELTA),
  [BUSY_TIME] = HIDDEN ("busy_time", FG_COUNTER_DELTA),
  [SYSTEM_TIME] = HIDDEN ("system_time", FG_COUNTER_DELTA),
  [ANY_WORKING_SET] = HIDDEN ("working_set", FG_COUNTER_GAUGE),
  [ANY_MEMORY_USE] = HIDDEN ("memory_use", FG_COUNTER_GAUGE),
  [ANY_PAGE_FAULTS] = HIDDEN ("page_faults", FG_COUNTER_DELTA),
  [CYCLE_TIME] = HIDDEN ("cycle_time", FG_COUNTER_DELTA),
  [BUFFER_TIME] = HIDDEN ("buffer_time", FG_COUNTER_DELTA),
};

/* The profile has no other counters, so the builder numbers them as Counter does. */
static const FgMetric metrics[] = {
  { "mean_load_pct", N_ ("Mean time load"), "%", fg_metric_ratio, CYCLE_TIME, BUFFER_TIME, 100 },
  { "peak_load_pct", N_ ("Peak time load"), "%", fg_metric_max, TIME_LOAD, FG_NONE, 1 },
  { "process_cpu_pct", N_ ("Process CPU"), "%", fg_metric_ratio, PROCESS_TIME, SYSTEM_TIME, 100 },
  { "system_cpu_pct", N_ ("System CPU"), "%", fg_metric_ratio, BUSY_TIME, SYSTEM_TIME, 100 },
  { "peak_working_set_bytes", N_ ("Peak working set"), NC_ ("keyword", "bytes"), fg_metric_max,
    ANY_WORKING_SET, FG_NONE, 1 },
  { "peak_memory_bytes", N_ ("Peak memory use"), NC_ ("keyword", "bytes"), fg_metric_max, ANY_MEMORY_USE,
    FG_NONE, 1 },
  { "page_faults", N_ ("Page faults"), "", fg_metric_sum, ANY_PAGE_FAULTS, FG_NONE, 1 },
};

/* Returns: the time of all cores, idle or not; 0 in a placeholder. */
static double
get_system_time (const FgCprhInterval *interval)
{
  return (double) interval->cpu_times[FG_CPRH_SYSTEM_KERNEL]
         + (double) interval->cpu_times[FG_CPRH_SYSTEM_USER];
}

static gboolean
has_running_totals (const FgCprhHistory *self)
{
  g_auto (FgVector) times = FG_VECTOR_INIT (double);

  FG_CPRH_FOR_EACH (self, interval)
    {
      double time = get_system_time (interval);

      if (time == 0)
        continue;
      if (times.len > 0 && time < FG_VECTOR_AT (&times, double, times.len - 1))
        return FALSE;
      FG_VECTOR_PUSH (&times, double) = time;
    }
  return times.len > 0 && fg_median (times.data, times.len) > MOST_CPU_TIME_A_SECOND;
}

/* Leaves @values alone if the interval has no CPU times, so that a ratio has both its parts or neither.
 * @base: (nullable): what to take from each time; none if that is not known yet */
static void
measure_cpu (const FgCprhInterval *interval, const guint64 *base, double *values)
{
  double times[FG_CPRH_N_CPU_TIMES];

  for (gsize i = 0; i < FG_CPRH_N_CPU_TIMES; i++)
    {
      if (base == NULL || interval->cpu_times[i] < base[i])
        return;
      times[i] = (double) (interval->cpu_times[i] - base[i]);
    }
  values[SYSTEM_TIME] = times[FG_CPRH_SYSTEM_KERNEL] + times[FG_CPRH_SYSTEM_USER];
  values[PROCESS_TIME] = times[FG_CPRH_PROCESS_KERNEL] + times[FG_CPRH_PROCESS_USER];
  values[BUSY_TIME] = values[SYSTEM_TIME] - times[FG_CPRH_SYSTEM_IDLE];
}

static void
measure (const FgCprhHistory *self, const FgCprhInterval *interval, const guint64 *cpu_base, double *values)
{
  for (gsize i = 0; i < N_COUNTERS; i++)
    values[i] = NAN;
  measure_cpu (interval, cpu_base, values);
  values[ANY_WORKING_SET] = (double) interval->working_set;
  values[ANY_MEMORY_USE] = (double) interval->memory_use;
  values[ANY_PAGE_FAULTS] = interval->page_faults;
  if (fg_cprh_is_stop (interval))
    return;
  values[PROCESS_CPU] = fg_ratio (100 * values[PROCESS_TIME], values[SYSTEM_TIME]);
  values[SYSTEM_CPU] = fg_ratio (100 * values[BUSY_TIME], values[SYSTEM_TIME]);
  values[WORKING_SET] = values[ANY_WORKING_SET];
  values[MEMORY_USE] = values[ANY_MEMORY_USE];
  values[TIME_LOAD] = fg_cprh_get_load_pct (self, interval);
  values[PAGE_FAULTS] = interval->page_faults;
  values[TOTAL_PAGE_FAULTS] = interval->total_page_faults;
  values[OBJECTS] = interval->objects;
  values[ZOMBIES] = interval->zombies;
  values[RUNNING_RACKS] = interval->running_racks;
  values[LOADED_RACKS] = interval->loaded_racks;
  values[QUEUE_USE] = interval->queue_use;
  values[CYCLE_TIME] = interval->cycle->total * self->tick_ns;
  values[BUFFER_TIME] = interval->cycle->count * fg_cprh_get_budget_ns (interval);
}

static void
describe (FgBuilder *builder)
{
  for (gsize i = 0; i < N_COUNTERS; i++)
    {
      FgCounter counter = counters[i];

      counter.title = counter.is_hidden ? NULL : _ (counter.name);
      fg_builder_add_counter (builder, &counter);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (metrics); i++)
    {
      FgMetric metric = metrics[i];

      metric.title = _ (metric.title);
      fg_builder_add_metric (builder, &metric);
    }
}

void
fg_cprh_add_counters (const FgCprhHistory *self)
{
  static const guint64 zeros[FG_CPRH_N_CPU_TIMES] = { 0 };
  gboolean is_running = has_running_totals (self);
  const guint64 *cpu_base = is_running ? NULL : zeros;
  const FgCprhInterval *last = NULL;

  describe (self->builder);
  if (is_running)
    fg_builder_note (self->builder,
                     _ ("CPU times are taken as running totals, so the first interval has no CPU load"));
  FG_CPRH_FOR_EACH (self, interval)
    {
      const FgFrame *frame = &interval->frame;
      double values[N_COUNTERS];

      measure (self, interval, cpu_base, values);
      for (guint32 i = 0; i < N_COUNTERS; i++)
        {
          if (last != NULL && fg_cprh_is_before_gap (last))
            fg_builder_add_point (self->builder, i, last->frame.end_ns, frame->start_ns - last->frame.end_ns,
                                  NAN);
          fg_builder_add_point (self->builder, i, frame->start_ns, frame->end_ns - frame->start_ns,
                                values[i]);
        }
      if (is_running && get_system_time (interval) > 0)
        cpu_base = interval->cpu_times;
      last = interval;
    }
}
