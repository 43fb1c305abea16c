/* CPU use: xperf's own rows where there are any, or else an estimate from the samples. */
#include <glib/gi18n.h>
#include <stdlib.h>

#include "fg-etw-measures.h"
#include "fg-etw-trace.h"

#define MINUTE_NS (60 * FG_SECOND)

/* Of rows that start together, the finest comes first. */
static int
compare_rows (const void *first, const void *second)
{
  const FgPoint *a = first;
  const FgPoint *b = second;

  return a->time_ns != b->time_ns ? FG_COMPARE (a->time_ns, b->time_ns)
                                  : FG_COMPARE (a->length_ns, b->length_ns);
}

/* Returns: how many rows were dropped for covering time that another has. */
static gsize
put_in_order (FgVector *rows)
{
  FgPoint *all = rows->data;
  gsize n_all = rows->len;

  if (n_all == 0)
    return 0;
  qsort (all, n_all, sizeof *all, compare_rows);
  rows->len = 1;
  for (gsize i = 1; i < n_all; i++)
    if (all[i].time_ns >= all[rows->len - 1].time_ns + all[rows->len - 1].length_ns)
      all[rows->len++] = all[i];
  return n_all - rows->len;
}

static void
add_minute_table (FgBuilder *builder, const FgVector *rows, gboolean is_estimate)
{
  static const FgColumn columns[] = {
    { "minute", N_ ("Minute"), "", FG_COLUMN_ID },
    { "seconds", N_ ("Measured"), "s", FG_COLUMN_NUMBER },
    { "cpu_pct", N_ ("CPU Use"), "%", FG_COLUMN_NUMBER },
    { "cpu_peak_pct", N_ ("Peak"), "%", FG_COLUMN_NUMBER },
  };
  g_autoptr (FgTable) table = fg_table_new (columns, G_N_ELEMENTS (columns));
  const FgPoint *all = rows->data;

  for (gsize i = 0; i < rows->len;)
    {
      gint64 minute = all[i].time_ns / MINUTE_NS;
      FgRow *row = fg_table_add_row (table);
      double sum = 0;
      double length_ns = 0;
      double peak = 0;

      row->id = (guint64) minute;
      row->range.start_ns = all[i].time_ns;
      for (; i < rows->len && all[i].time_ns / MINUTE_NS == minute; i++)
        {
          sum += all[i].value * (double) all[i].length_ns;
          length_ns += (double) all[i].length_ns;
          peak = fmax (peak, all[i].value);
          row->range.end_ns = all[i].time_ns + all[i].length_ns;
        }
      fg_table_put_number (table, (double) minute + 1);
      fg_table_put_number (table, length_ns / 1e9);
      fg_table_put_number (table, fg_ratio (sum, length_ns));
      fg_table_put_number (table, peak);
    }
  if (is_estimate)
    fg_table_add_remark (table, _ ("Estimated from the share of samples that are not idle"));
  fg_builder_add_extra (builder, NC_ ("name", "cpu_by_minute"), table);
}

static void
add_metric (FgBuilder *builder, FgMetric metric, gboolean is_estimate)
{
  /* Translators: %s is the name of a figure, such as "CPU use" */
  g_autofree char *estimated = g_strdup_printf (_ ("%s (estimate)"), metric.title);

  if (is_estimate)
    metric.title = estimated;
  fg_builder_add_metric (builder, &metric);
}

static void
add_metrics (const FgEtwTrace *trace, guint32 counter, gboolean is_estimate)
{
  static const char *const minutes[] = { N_ ("CPU use in minute 1"), N_ ("CPU use in minute 2"),
                                         N_ ("CPU use in minute 3"), N_ ("CPU use in minute 4"),
                                         N_ ("CPU use from minute 5 on") };
  double processors = trace->processors > 0 ? trace->processors : trace->n_sampled_cpus;
  const FgMetric metrics[] = {
    { "cpu_pct", _ ("CPU use"), "%", fg_etw_time_mean, .counter = counter },
    { "cpu_peak_pct", _ ("Peak CPU use"), "%", fg_metric_max, .counter = counter },
    { "core_seconds", _ ("Core time"), "s", fg_etw_time_total, .counter = processors > 0 ? counter : FG_NONE,
      .scale = processors / 100 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (metrics); i++)
    add_metric (trace->builder, metrics[i], is_estimate);
  for (guint i = 0; i < G_N_ELEMENTS (minutes); i++)
    {
      g_autofree char *key = g_strdup_printf ("cpu_pct_minute_%u", i + 1);
      FgRange period = { i * MINUTE_NS, i + 1 < G_N_ELEMENTS (minutes) ? (i + 1) * MINUTE_NS : G_MAXINT64 };

      add_metric (trace->builder,
                  (FgMetric){ key, _ (minutes[i]), "%", fg_etw_period_mean, .counter = counter,
                              .data = &period, .data_size = sizeof period },
                  is_estimate);
    }
}

void
fg_etw_add_cpu_use (FgEtwTrace *trace)
{
  FgBuilder *builder = trace->builder;
  gboolean is_estimate = trace->cpu_rows.len == 0 && trace->cpu_estimates.len > 0;
  FgVector *rows = is_estimate ? &trace->cpu_estimates : &trace->cpu_rows;
  const char *name = is_estimate ? N_ ("CPU use (estimate)") : N_ ("CPU use");
  guint32 counter = fg_builder_add_counter (
      builder,
      &(FgCounter){ .name = name, .unit = "%", .role = FG_ROLE_CPU, .is_featured = TRUE, .title = _ (name) });

  fg_builder_warn (builder, put_in_order (rows), _ ("Left out a row of CPU use that overlaps another"));
  for (gsize i = 0; i < rows->len; i++)
    {
      const FgPoint *row = &FG_VECTOR_AT (rows, FgPoint, i);

      fg_builder_add_point (builder, counter, row->time_ns, row->length_ns, row->value);
    }
  if (is_estimate)
    fg_builder_note (builder, _ ("CPU use is an estimate: each second’s share of samples that are not idle"));
  if (is_estimate && (gint64) rows->len + 1 < (trace->end_ns - trace->first_data_ns) / FG_SECOND)
    fg_builder_warn (
        builder, 1,
        _ ("Some seconds have no samples; estimated CPU use and core time take them to be like the rest"));
  if (rows->len > 0)
    add_minute_table (builder, rows, is_estimate);
  add_metrics (trace, counter, is_estimate);
}
