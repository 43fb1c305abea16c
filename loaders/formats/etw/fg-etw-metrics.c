/* Turns a trace's events into the chart's series and the rows of the statistics. */
#include <glib/gi18n.h>

#include "fg-etw-measures.h"
#include "fg-etw-trace.h"

#define PER_MIB (1.0 / (1 << 20))
/* A longer run of quiet seconds becomes one point, so that a far timestamp costs nothing. */
#define MAX_QUIET_SECONDS 600
#define MAX_DENSE_POINTS 100000

static const struct
{
  const char *name;
  FgEtwSeries series;
  gboolean is_never_quiet; /* a running system always has some */
} charted[] = {
  { N_ ("Context switches"), FG_ETW_SWITCHES, TRUE },
  { N_ ("Ready threads"), FG_ETW_WAKEUPS, TRUE },
  { N_ ("DPCs"), FG_ETW_DPCS, TRUE },
  { N_ ("Interrupts"), FG_ETW_INTERRUPTS, TRUE },
  { N_ ("Hard faults"), FG_ETW_HARD_FAULTS, FALSE },
  { N_ ("Read from disk"), FG_ETW_READS, FALSE },
  { N_ ("Written to disk"), FG_ETW_WRITES, FALSE },
};

static const struct
{
  const char *key;
  const char *title;
  const char *unit;
  FgMetricFunc measure;
  FgEtwSeries series;
  double scale;
} figures[] = {
  { "context_switches", N_ ("Context switches"), "", fg_etw_event_count, FG_ETW_SWITCHES, 1 },
  { "context_switches_per_s", N_ ("Context switch rate"), "/s", fg_etw_event_rate, FG_ETW_SWITCHES, 1 },
  { "wakeups", N_ ("Ready threads"), "", fg_etw_event_count, FG_ETW_WAKEUPS, 1 },
  { "wakeups_per_s", N_ ("Ready thread rate"), "/s", fg_etw_event_rate, FG_ETW_WAKEUPS, 1 },
  { "dpcs", N_ ("DPCs"), "", fg_etw_event_count, FG_ETW_DPCS, 1 },
  { "dpcs_per_s", N_ ("DPC rate"), "/s", fg_etw_event_rate, FG_ETW_DPCS, 1 },
  { "interrupts", N_ ("Interrupts"), "", fg_etw_event_count, FG_ETW_INTERRUPTS, 1 },
  { "interrupts_per_s", N_ ("Interrupt rate"), "/s", fg_etw_event_rate, FG_ETW_INTERRUPTS, 1 },
  { "hard_faults", N_ ("Hard faults"), "", fg_etw_event_count, FG_ETW_HARD_FAULTS, 1 },
  { "hard_faults_per_s", N_ ("Hard fault rate"), "/s", fg_etw_event_rate, FG_ETW_HARD_FAULTS, 1 },
  { "disk_reads", N_ ("Disk reads"), "", fg_etw_event_count, FG_ETW_READS, 1 },
  { "disk_writes", N_ ("Disk writes"), "", fg_etw_event_count, FG_ETW_WRITES, 1 },
  { "disk_read_mib", N_ ("Read from disk"), "MiB", fg_etw_event_sum, FG_ETW_READS, PER_MIB },
  { "disk_write_mib", N_ ("Written to disk"), "MiB", fg_etw_event_sum, FG_ETW_WRITES, PER_MIB },
  { "recorder_write_mib", N_ ("Written by the recorder"), "MiB", fg_etw_event_sum, FG_ETW_RECORDER_WRITES,
    PER_MIB },
  { "processes_started", N_ ("Processes started"), "", fg_etw_event_count, FG_ETW_PROCESS_STARTS, 1 },
  { "threads_started", N_ ("Threads started"), "", fg_etw_event_count, FG_ETW_THREAD_STARTS, 1 },
  { "processes_at_end", N_ ("Processes at the end"), "", fg_etw_event_balance, FG_ETW_PROCESSES, 1 },
  { "threads_at_end", N_ ("Threads at the end"), "", fg_etw_event_balance, FG_ETW_THREADS, 1 },
  { "working_set_mib", N_ ("Working set at rundown"), "MiB", fg_etw_later_sum, FG_ETW_WORKING_SET, PER_MIB },
  { "commit_mib", N_ ("Commit at rundown"), "MiB", fg_etw_later_sum, FG_ETW_COMMIT, PER_MIB },
  { "handles", N_ ("Handles at rundown"), "", fg_etw_later_sum, FG_ETW_HANDLES, 1 },
  { "rundown_first_s", N_ ("Rundown began after"), "s", fg_etw_later_first, FG_ETW_HANDLES, 1 },
  { "rundown_last_s", N_ ("Rundown ended after"), "s", fg_etw_later_last, FG_ETW_HANDLES, 1 },
};

/* The trace's last part of a second joins the second before, as a rate over a sliver would be a spike. */
static void
add_counter (const FgEtwTrace *trace, const char *name, const FgEventSeries *series)
{
  gboolean is_bytes = series->amounts != NULL;
  guint32 counter = fg_builder_add_counter (
      trace->builder, &(FgCounter){ .name = name,
                                    .unit = is_bytes ? "bytes" : "/s",
                                    .kind = is_bytes ? FG_COUNTER_DELTA : FG_COUNTER_GAUGE,
                                    .is_featured = TRUE,
                                    .title = _ (name) });
  gint64 last = MAX (trace->end_ns / FG_SECOND - 1, 0);

  for (gint64 second = MIN (trace->first_data_ns / FG_SECOND, last), n_points = 0; second <= last; n_points++)
    {
      gint64 start_ns = second * FG_SECOND;
      gsize next = fg_event_series_find (series, start_ns);
      gint64 n_quiet =
          (next < series->n_events ? MIN (series->times_ns[next] / FG_SECOND, last) : last) - second;

      second += n_quiet > (n_points < MAX_DENSE_POINTS ? MAX_QUIET_SECONDS : 1) ? n_quiet : 1;

      gint64 length_ns = (second > last ? trace->end_ns : second * FG_SECOND) - start_ns;
      double sum = fg_event_series_sum (
          series, (FgRange){ start_ns, second > last ? G_MAXINT64 : second * FG_SECOND });
      fg_builder_add_point (trace->builder, counter, start_ns, length_ns,
                            is_bytes ? sum : fg_ratio (sum, (double) length_ns / 1e9));
    }
}

/* A point for each start and end. */
static void
add_head_count (FgEtwTrace *trace, const char *name, FgEtwSeries series)
{
  FgEventSeries changes = fg_event_log_sort (&trace->logs[series]);
  guint32 counter = fg_builder_add_counter (
      trace->builder, &(FgCounter){ .name = name, .unit = "", .is_featured = TRUE, .title = _ (name) });
  gint64 from_ns = trace->first_data_ns;
  double count = 0;

  for (gsize i = 0; from_ns < trace->end_ns; i++)
    {
      gint64 until_ns = i < changes.n_events ? MIN (changes.times_ns[i], trace->end_ns) : trace->end_ns;

      if (until_ns > from_ns)
        fg_builder_add_point (trace->builder, counter, from_ns, until_ns - from_ns, count);
      from_ns = MAX (from_ns, until_ns);
      count += i < changes.n_events ? changes.amounts[i] : 0;
    }
}

static void
add_counters (FgEtwTrace *trace)
{
  gboolean is_chart_empty = trace->cpu_rows.len == 0 && trace->tallies.len == 0;

  for (gsize i = 0; i < G_N_ELEMENTS (charted); i++)
    {
      FgEventSeries series = fg_event_log_sort (&trace->logs[charted[i].series]);

      is_chart_empty = is_chart_empty && series.n_events == 0;
      if (series.n_events > 0)
        add_counter (trace, charted[i].name, &series);
      else if (charted[i].is_never_quiet && trace->is_stated[charted[i].series])
        fg_builder_note (trace->builder, _ ("%s: the trace holds none, so they were probably not recorded"),
                         _ (charted[i].name));
    }
  if (is_chart_empty && trace->is_stated[FG_ETW_PROCESSES])
    add_head_count (trace, N_ ("Processes"), FG_ETW_PROCESSES);
  if (is_chart_empty && trace->is_stated[FG_ETW_THREADS])
    add_head_count (trace, N_ ("Threads"), FG_ETW_THREADS);
}

static void
add_constant (FgBuilder *builder, const char *key, const char *title, double value)
{
  fg_builder_add_metric (
      builder, &(FgMetric){ key, title, "", fg_etw_constant, .data = &value, .data_size = sizeof value });
}

/* This empties the trace's logs. */
void
fg_etw_add_figures (FgEtwTrace *trace)
{
  FgBuilder *builder = trace->builder;
  guint32 ids[FG_ETW_N_SERIES];

  fg_builder_add_metric (builder, &(FgMetric){ "seconds", _ ("Length"), "s", .measure = fg_etw_seconds });
  fg_etw_add_cpu_use (trace);
  add_counters (trace);
  for (gsize i = 0; i < FG_ETW_N_SERIES; i++)
    ids[i] = trace->is_stated[i] ? fg_builder_take_events (builder, &trace->logs[i]) : FG_NONE;
  if (ids[FG_ETW_LISTED_PROCESSES] != FG_NONE)
    ids[FG_ETW_PROCESSES] = ids[FG_ETW_LISTED_PROCESSES];
  if (ids[FG_ETW_LISTED_THREADS] != FG_NONE)
    ids[FG_ETW_THREADS] = ids[FG_ETW_LISTED_THREADS];
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      FgEtwEventSource source = { ids[figures[i].series], trace->closing_ns };

      fg_builder_add_metric (builder, &(FgMetric){ figures[i].key, _ (figures[i].title), figures[i].unit,
                                                   figures[i].measure, .scale = figures[i].scale,
                                                   .data = &source, .data_size = sizeof source });
    }
  add_constant (builder, "processors", _ ("Processors"), trace->processors);
  add_constant (builder, "lost_events", _ ("Lost events"), trace->lost_events);
  add_constant (builder, "lost_buffers", _ ("Lost buffers"), trace->lost_buffers);
}
