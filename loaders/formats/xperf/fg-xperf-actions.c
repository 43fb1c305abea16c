/* The small outputs: marks, tracestats, profile -util, process -thread, and the dump's summary line. */
#include "fg-xperf-trace.h"

/* Only names are decoded, because checking every line of a dump would slow it down.
 * Returns: (transfer full): valid UTF-8 */
char *
fg_xperf_dup_name (FgXperfTrace *trace, FgText bytes)
{
  GString *name = g_string_new_len (bytes.data, (gssize) bytes.length);

  if (fg_decode_fields (name))
    trace->has_legacy_text = TRUE;
  return g_string_free (name, FALSE);
}

/* @id: as in FgEtwThread. Returns: the builder's thread. */
guint32
fg_xperf_get_thread (FgXperfTrace *trace, const FgXperfProcess *process, guint32 id)
{
  guint32 thread = fg_pair_map_lookup (&trace->threads, process->pid, id);

  if (G_LIKELY (thread != FG_NONE))
    return thread;

  g_autofree char *program = fg_xperf_dup_name (trace, process->name);
  return fg_pair_map_intern (&trace->threads, process->pid, id,
                             fg_etw_get_thread (&trace->etw, &(FgEtwThread){ program, process->pid, id }));
}

void
fg_xperf_add_mark (FgXperfTrace *trace, gint64 time_ns, FgText label)
{
  g_autofree char *name = fg_xperf_dup_name (trace, label);

  fg_etw_add_mark (&trace->etw, time_ns, name);
}

/* A total that two of xperf's outputs both give is counted once. */
static void
state_total (double *total, FgText value)
{
  gint64 number = fg_xperf_parse_number (value);

  if (number >= 0)
    *total = fmax (*total, (double) number);
}

static void
read_summary (FgXperfTrace *trace, FgText line)
{
  while (line.length > 0)
    {
      FgText value = fg_xperf_cut (&line);
      FgText key = fg_xperf_cut_at (&value, ':');

      value = fg_xperf_trim_text (value);
      if (fg_xperf_is (key, "Events Lost"))
        state_total (&trace->etw.lost_events, value);
      else if (fg_xperf_is (key, "Buffers lost"))
        state_total (&trace->etw.lost_buffers, value);
      else if (fg_xperf_is (key, "Trace Start"))
        fg_etw_set_start (&trace->etw, fg_xperf_parse_number (value));
    }
}

/* Reads small numbers that end in each of @separators, then a fraction of seven digits. */
static gboolean
parse_clock (FgText text, const char *separators, gint *parts, gint64 *fraction_ns)
{
  for (gsize i = 0; separators[i] != '\0'; i++)
    {
      gint64 part = fg_xperf_parse_number (fg_xperf_cut_at (&text, separators[i]));

      if (part < 0 || part > 9999)
        return FALSE;
      parts[i] = (gint) part;
    }
  *fraction_ns = text.length >= 7 ? fg_xperf_parse_number ((FgText){ text.data, 7 }) * 100 : -1;
  return *fraction_ns >= 0;
}

/* 2026/01/31:23:59:59.0000000 */
static void
read_start (FgXperfTrace *trace, FgText value)
{
  gint parts[6];
  gint64 fraction_ns = 0;

  if (!parse_clock (value, "//:::.", parts, &fraction_ns))
    return;

  g_autoptr (GDateTime) start =
      g_date_time_new_utc (parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]);
  if (start != NULL)
    fg_builder_set_wall_clock (trace->etw.builder,
                               g_date_time_to_unix (start) * G_USEC_PER_SEC + fraction_ns / FG_US);
}

/* A date, then (+ days:hours:minutes:seconds.0000000) */
static void
read_length (FgXperfTrace *trace, FgText value)
{
  gint parts[4];
  gint64 fraction_ns = 0;

  fg_xperf_cut_at (&value, '+');
  if (parse_clock (value, ":::.", parts, &fraction_ns))
    trace->etw.end_ns = MAX (
        trace->etw.end_ns,
        ((((gint64) parts[0] * 24 + parts[1]) * 60 + parts[2]) * 60 + parts[3]) * FG_SECOND + fraction_ns);
}

static gboolean
opens_tracestats (FgText line)
{
  FgText key = fg_xperf_cut_at (&line, ':');

  return (fg_xperf_is (key, "Number of Processors") || fg_xperf_starts (key, "Total # Lost "))
         && fg_xperf_parse_number (fg_xperf_trim_text (line)) >= 0;
}

static gboolean
read_tracestat (FgXperfTrace *trace, FgText line)
{
  FgText value = line;
  FgText key = fg_xperf_cut_at (&value, ':');

  if (key.length == line.length || memchr (key.data, ',', key.length) != NULL || fg_xperf_is (key, "Error"))
    return FALSE;
  value = fg_xperf_trim_text (value);
  if (fg_xperf_is (key, "Number of Processors"))
    state_total (&trace->etw.processors, value);
  else if (fg_xperf_is (key, "Total # Lost Events"))
    state_total (&trace->etw.lost_events, value);
  else if (fg_xperf_is (key, "Total # Lost Buffers"))
    state_total (&trace->etw.lost_buffers, value);
  else if (fg_xperf_is (key, "Start time (UTC)"))
    read_start (trace, value);
  else if (fg_xperf_is (key, "End time (UTC)"))
    read_length (trace, value);
  return TRUE;
}

/* Returns: how many CPUs a `profile -util` heading names; 0 if @line is none. */
static gsize
count_cpu_columns (FgText line)
{
  gsize count = 0;

  if (!fg_xperf_is (fg_xperf_cut (&line), "StartTime") || !fg_xperf_is (fg_xperf_cut (&line), "EndTime"))
    return 0;
  while (fg_xperf_starts (fg_xperf_cut (&line), "Cpu"))
    count++;
  return count;
}

static double
parse_percentage (FgText text)
{
  char copy[32] = { 0 };
  char *end = NULL;

  if (text.length == 0 || text.length >= sizeof copy || !g_ascii_isdigit (text.data[0]))
    return NAN;
  memcpy (copy, text.data, text.length);

  double value = g_ascii_strtod (copy, &end);
  return end == copy + text.length ? value : (double) NAN;
}

static gboolean
read_cpu_row (FgXperfTrace *trace, FgText line)
{
  gint64 start_ns = fg_xperf_parse_time (fg_xperf_cut (&line));
  gint64 end_ns = fg_xperf_parse_time (fg_xperf_cut (&line));
  double sum = 0;

  if (trace->n_cpu_columns == 0 || start_ns < 0 || end_ns <= start_ns)
    return FALSE;
  for (gsize i = 0; i < trace->n_cpu_columns && isfinite (sum); i++)
    sum += parse_percentage (fg_xperf_cut (&line));
  if (!isfinite (sum) || line.length > 0)
    return FALSE;
  FG_VECTOR_PUSH (&trace->etw.cpu_rows, FgPoint) =
      (FgPoint){ start_ns, end_ns - start_ns, sum / (double) trace->n_cpu_columns };
  trace->etw.end_ns = MAX (trace->etw.end_ns, end_ns);
  return TRUE;
}

typedef struct
{
  gint64 start_ns;
  gint64 end_ns; /* G_MAXINT64 if it outlives the trace */
  FgEtwSeries series;
  FgXperfProcess process;
} Lifetime;

static gboolean
parse_lifetime (FgText line, Lifetime *life)
{
  FgText start = fg_xperf_cut (&line);
  FgText end = fg_xperf_cut (&line);
  FgText kind = fg_xperf_cut (&line);

  life->start_ns = fg_xperf_is (start, "MIN") ? 0 : fg_xperf_parse_time (start);
  life->end_ns = fg_xperf_is (end, "MAX") ? G_MAXINT64 : fg_xperf_parse_time (end);
  life->series = fg_xperf_is (kind, "Thread") ? FG_ETW_LISTED_THREADS : FG_ETW_LISTED_PROCESSES;
  return life->start_ns >= 0 && life->end_ns >= life->start_ns
         && (fg_xperf_is (kind, "Thread") || fg_xperf_is (kind, "Process"))
         && fg_xperf_starts (fg_xperf_cut (&line), "0x") && fg_xperf_cut_process (&line, &life->process);
}

static gboolean
read_lifetime (FgXperfTrace *trace, FgText line)
{
  Lifetime life;

  if (!parse_lifetime (line, &life))
    return FALSE;
  trace->etw.is_stated[life.series] = TRUE;
  trace->etw.end_ns = MAX (trace->etw.end_ns, life.end_ns != G_MAXINT64 ? life.end_ns : life.start_ns);
  if (life.process.pid == 0 || !g_hash_table_add (trace->lifetimes, g_strndup (line.data, line.length)))
    return TRUE;
  fg_event_log_add_amount (&trace->etw.logs[life.series], life.start_ns, 1);
  if (life.end_ns != G_MAXINT64)
    fg_event_log_add_amount (&trace->etw.logs[life.series], life.end_ns, -1);
  return TRUE;
}

static gboolean
is_lifetime_heading (FgText line)
{
  return fg_xperf_is (fg_xperf_cut (&line), "Start Time") && fg_xperf_is (fg_xperf_cut (&line), "End Time");
}

/* Returns: whether @line could only be from one of these actions. */
gboolean
fg_xperf_actions_know (FgText line)
{
  Lifetime life;

  return opens_tracestats (line) || count_cpu_columns (line) > 0 || parse_lifetime (line, &life);
}

/* Returns: whether @line was understood. */
gboolean
fg_xperf_actions_read (FgXperfTrace *trace, FgText line)
{
  gsize n_cpus = count_cpu_columns (line);

  if (n_cpus > 0)
    {
      trace->n_cpu_columns = n_cpus;
      if (isnan (trace->etw.processors))
        trace->etw.processors = (double) n_cpus;
      return TRUE;
    }
  if (fg_xperf_starts (line, "OS Version:") && memchr (line.data, ',', line.length) != NULL)
    {
      read_summary (trace, line);
      trace->is_in_tracestats = FALSE;
      return TRUE;
    }
  trace->is_in_tracestats = trace->is_in_tracestats || opens_tracestats (line);
  return read_cpu_row (trace, line) || read_lifetime (trace, line) || is_lifetime_heading (line)
         || (trace->is_in_tracestats && read_tracestat (trace, line));
}
