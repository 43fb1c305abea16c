/* The events of `-a dumper`, a line each. */
#include <glib/gi18n.h>

#include "fg-xperf-header.h"

typedef struct
{
  FgXperfProcess process;
  FgXperfProcess next_process;
  FgText fields[FG_XPERF_N_COLUMNS + 1];
  FgText rest;
} Event;

struct _FgXperfDumper
{
  FgXperfTrace *trace;
  FgXperfSamples *samples;
  FgStringIds kind_names;
  FgVector kinds; /* FgXperfKind, by the number of its name */
  FgStringIds driver_names;
  FgVector drivers; /* guint32: symbols, by the number of their name */
  gboolean is_in_header;
  guint n_headers;
  guint64 n_unused;
};

/* Returns: (transfer full) */
FgXperfDumper *
fg_xperf_dumper_new (FgXperfTrace *trace)
{
  FgXperfDumper *self = g_new (FgXperfDumper, 1);

  *self = (FgXperfDumper){ .trace = trace,
                           .samples = fg_xperf_samples_new (trace),
                           .kinds = FG_VECTOR_INIT (FgXperfKind),
                           .drivers = FG_VECTOR_INIT (guint32) };
  fg_string_ids_init (&self->driver_names);
  fg_string_ids_init (&self->kind_names);
  FG_VECTOR_PUSH (&self->kinds, FgXperfKind) = (FgXperfKind){ .use = FG_XPERF_USE_NONE };
  /* The marks action heads its lines with another name, and a dump may not declare them. */
  fg_string_ids_add_string (&self->kind_names, "Mark");
  FG_VECTOR_PUSH (&self->kinds, FgXperfKind) = (FgXperfKind){ .use = FG_XPERF_USE_MARK };
  return self;
}

void
fg_xperf_dumper_free (FgXperfDumper *self)
{
  fg_xperf_samples_free (self->samples);
  fg_string_ids_clear (&self->kind_names);
  fg_vector_clear (&self->kinds);
  fg_string_ids_clear (&self->driver_names);
  fg_vector_clear (&self->drivers);
  g_free (self);
}

guint
fg_xperf_dumper_count_headers (const FgXperfDumper *self)
{
  return self->n_headers;
}

static void
declare (FgXperfDumper *self, FgText name, FgText names)
{
  gboolean *is_stated = self->trace->etw.is_stated;
  const char *unreadable = NULL;
  FgXperfKind kind = fg_xperf_header_read_kind (name, names, &unreadable);

  if (unreadable != NULL)
    fg_builder_warn (self->trace->etw.builder, 1,
                     _ ("The header of %s lacks a needed column, so these events were left out"), unreadable);
  if (fg_xperf_use_is_counted (kind.use) || kind.use == FG_XPERF_USE_DISK)
    is_stated[kind.series] = TRUE;
  if (kind.use == FG_XPERF_USE_START)
    is_stated[fg_etw_get_starts (kind.series)] = TRUE;

  guint32 word = fg_string_ids_add (&self->kind_names, name);
  if (word == self->kinds.len)
    fg_vector_extend (&self->kinds, 1);
  FG_VECTOR_AT (&self->kinds, FgXperfKind, word) = kind;
}

/* Returns: (transfer none) (nullable) */
static const FgXperfKind *
find_kind (const FgXperfDumper *self, FgText name)
{
  guint32 word = fg_string_ids_find_quickly (&self->kind_names, name);

  if (word == FG_NONE || word == FG_STRING_ID_EMPTY)
    return NULL;
  return &FG_VECTOR_AT (&self->kinds, FgXperfKind, word);
}

static gboolean
cut_columns (const FgXperfKind *kind, Event *event)
{
  for (guint i = 0; i < kind->n_cut; i++)
    if (kind->columns[i] != FG_XPERF_COLUMN_PROCESS && kind->columns[i] != FG_XPERF_COLUMN_NEXT_PROCESS)
      event->fields[kind->columns[i]] = fg_xperf_cut (&event->rest);
    else if (!fg_xperf_cut_process (&event->rest, kind->columns[i] == FG_XPERF_COLUMN_PROCESS
                                                      ? &event->process
                                                      : &event->next_process))
      return FALSE;
  return TRUE;
}

static gboolean
holds_text (FgText text, const char *part)
{
  for (gsize i = 0; i < text.length; i++)
    if ((text.data[i] | 0x20) == part[0]
        && fg_xperf_starts ((FgText){ text.data + i, text.length - i }, part))
      return TRUE;
  return FALSE;
}

static gboolean
read_disk (FgXperfDumper *self, const FgXperfKind *kind, gint64 time_ns, const Event *event, FgText line)
{
  gint64 size = fg_xperf_parse_number (event->fields[FG_XPERF_COLUMN_SIZE]);

  if (size < 0)
    return FALSE;
  fg_event_log_add_amount (&self->trace->etw.logs[kind->series], time_ns, (double) size);
  if (kind->series == FG_ETW_WRITES && holds_text (line, FG_ETW_RECORDER_FILE))
    fg_event_log_add_amount (&self->trace->etw.logs[FG_ETW_RECORDER_WRITES], time_ns, (double) size);
  return TRUE;
}

static gboolean
read_life (FgXperfDumper *self, const FgXperfKind *kind, gint64 time_ns, const Event *event)
{
  gboolean is_thread = kind->series == FG_ETW_THREADS;
  guint32 tid = is_thread ? fg_xperf_parse_id (event->fields[FG_XPERF_COLUMN_THREAD]) : FG_NONE;
  FgEtwLifeEvent what = FG_ETW_IS_THERE;

  if (is_thread && tid == FG_NONE)
    return FALSE;
  if (kind->use != FG_XPERF_USE_PRESENCE)
    what = kind->use == FG_XPERF_USE_START ? FG_ETW_STARTS : FG_ETW_ENDS;
  fg_etw_add_life_event (&self->trace->etw, time_ns, what, event->process.pid, tid);
  return TRUE;
}

static gboolean
read_rundown (FgXperfDumper *self, gint64 time_ns, const Event *event)
{
  double figures[FG_ETW_N_RUNDOWN_FIGURES];

  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      figures[i] = (double) fg_xperf_parse_number (event->fields[FG_XPERF_COLUMN_WORKING_SET + i]);
      if (figures[i] < 0)
        return FALSE;
    }
  fg_etw_add_rundown (&self->trace->etw, time_ns, event->process.pid, figures);
  return TRUE;
}

static gboolean
read_interval (FgXperfDumper *self, const Event *event)
{
  gint64 ticks = fg_xperf_parse_number (event->fields[FG_XPERF_COLUMN_INTERVAL]);

  if (ticks <= 0 || ticks > G_MAXUINT32)
    return FALSE;
  fg_etw_set_interval (&self->trace->etw, ticks * 100);
  return TRUE;
}

static gboolean
names_module (FgText field)
{
  const char *mark = memchr (field.data, '!', field.length);

  return mark != NULL && !(mark - field.data >= 8 && memcmp (mark - 8, "operator", 8) == 0);
}

/* A function's name may hold commas, so it runs until the next field that names a module. */
static FgText
cut_function (FgText *rest)
{
  const char *start = rest->data;

  fg_xperf_cut (rest);
  for (FgText ahead = *rest; ahead.length > 0 && !names_module (fg_xperf_cut (&ahead));)
    *rest = ahead;
  return fg_xperf_trim (start, rest->length > 0 ? rest->data - 1 : rest->data);
}

static FgText
find_function (const FgXperfKind *kind, FgText rest)
{
  for (guint n_passed = 0; n_passed < kind->n_trailing && rest.length > 0;)
    n_passed += rest.data[--rest.length] == ',';
  if (kind->has_start_function)
    {
      FgText both = rest;

      cut_function (&rest);
      if (rest.length == 0)
        {
          rest = both;
          fg_xperf_cut (&rest);
        }
    }
  return fg_xperf_trim_text (rest);
}

/* @threads: (out): the event's own and the next, as the builder takes them. Returns: whether both have ids.
 */
static gboolean
read_two_threads (FgXperfDumper *self, const Event *event, guint32 threads[2])
{
  const FgXperfProcess *processes[] = { &event->process, &event->next_process };
  const FgText tids[] = { event->fields[FG_XPERF_COLUMN_THREAD], event->fields[FG_XPERF_COLUMN_NEXT_THREAD] };

  for (gsize i = 0; i < G_N_ELEMENTS (tids); i++)
    {
      guint32 tid = fg_xperf_parse_id (tids[i]);

      if (tid == FG_NONE && !fg_xperf_is (tids[i], "-1"))
        return FALSE;
      if (processes[i]->pid == 0)
        threads[i] = FG_NONE;
      else
        threads[i] =
            tid != FG_NONE ? fg_xperf_get_thread (self->trace, processes[i], tid) : FG_UNNAMED_THREAD;
    }
  return TRUE;
}

static FgThreadState
parse_state (FgText state)
{
  if (fg_xperf_starts (state, "Wait") || fg_xperf_is (state, "Transition")
      || fg_xperf_starts (state, "GateWait"))
    return FG_THREAD_BLOCKED;
  if (fg_xperf_is (state, "Ready") || fg_xperf_is (state, "Standby") || fg_xperf_is (state, "Running")
      || fg_xperf_starts (state, "Deferred"))
    return FG_THREAD_READY;
  return FG_THREAD_UNKNOWN;
}

static gboolean
read_switch (FgXperfDumper *self, gint64 time_ns, const Event *event)
{
  guint32 cpu = fg_xperf_parse_id (event->fields[FG_XPERF_COLUMN_CPU]);
  guint32 threads[2];

  if (cpu == FG_NONE || !read_two_threads (self, event, threads))
    return FALSE;
  fg_event_log_add (&self->trace->etw.logs[FG_ETW_SWITCHES], time_ns);
  fg_builder_add_switch (self->trace->etw.builder,
                         &(FgSwitch){ time_ns, cpu, threads[0],
                                      parse_state (event->fields[FG_XPERF_COLUMN_OLD_STATE]), threads[1] });
  return TRUE;
}

static gboolean
read_wakeup (FgXperfDumper *self, gint64 time_ns, const Event *event)
{
  FgText in_dpc = event->fields[FG_XPERF_COLUMN_IN_DPC];
  gboolean is_by_thread = in_dpc.length == 0 || fg_xperf_is (in_dpc, "0");
  guint32 threads[2];

  if (!read_two_threads (self, event, threads))
    return FALSE;
  fg_event_log_add (&self->trace->etw.logs[FG_ETW_WAKEUPS], time_ns);
  fg_builder_add_wakeup (self->trace->etw.builder,
                         &(FgWakeup){ time_ns, threads[1], is_by_thread ? threads[0] : FG_NONE, FG_NONE });
  return TRUE;
}

static guint32
get_driver (FgXperfDumper *self, FgText module)
{
  guint32 name = fg_string_ids_add (&self->driver_names, module);

  while (G_UNLIKELY (self->drivers.len <= name))
    FG_VECTOR_PUSH (&self->drivers, guint32) = FG_NONE;

  guint32 *symbol = &FG_VECTOR_AT (&self->drivers, guint32, name);
  if (G_UNLIKELY (*symbol == FG_NONE))
    {
      g_autofree char *file_name = fg_xperf_dup_name (self->trace, module);

      *symbol = fg_etw_get_module (&self->trace->etw, module.length > 0 ? file_name : NULL);
    }
  return *symbol;
}

/* A DPC or an interrupt counts even if its line does not say how long it took. */
static void
read_driver_call (FgXperfDumper *self, const FgXperfKind *kind, gint64 time_ns, const Event *event)
{
  gint64 length_ns = fg_xperf_parse_time (event->fields[FG_XPERF_COLUMN_ELAPSED]);
  FgText function = find_function (kind, event->rest);

  fg_event_log_add (&self->trace->etw.logs[kind->series], time_ns);
  if (length_ns >= 0)
    fg_builder_add_driver_call (self->trace->etw.builder,
                                &(FgDriverCall){ time_ns, length_ns,
                                                 get_driver (self, fg_xperf_cut_at (&function, '!')),
                                                 kind->series == FG_ETW_INTERRUPTS });
}

static gboolean
read_sample (FgXperfDumper *self, const FgXperfKind *kind, gint64 time_ns, const Event *event)
{
  guint32 tid = fg_xperf_parse_id (event->fields[FG_XPERF_COLUMN_THREAD]);
  FgText function = find_function (kind, event->rest);

  if (tid == FG_NONE || function.length == 0)
    return FALSE;
  fg_xperf_samples_add (self->samples, time_ns, &event->process, tid,
                        fg_xperf_parse_id (event->fields[FG_XPERF_COLUMN_CPU]), function);
  return TRUE;
}

static gboolean
read_stack (FgXperfDumper *self, const FgXperfKind *kind, gint64 time_ns, const Event *event, FgText line)
{
  guint32 tid = fg_xperf_parse_id (event->fields[FG_XPERF_COLUMN_THREAD]);
  gint64 depth = fg_xperf_parse_number (event->fields[FG_XPERF_COLUMN_DEPTH]);

  if (tid == FG_NONE)
    return FALSE;
  if (G_LIKELY (depth >= 0))
    {
      FgText function = find_function (kind, event->rest);

      if (function.length > 0)
        fg_xperf_samples_add_frame (self->samples, time_ns, tid, depth == 1, function);
      return function.length > 0;
    }
  if (!names_module (event->fields[FG_XPERF_COLUMN_DEPTH]))
    return FALSE;

  /* A whole stack on one line. */
  const char *first = event->fields[FG_XPERF_COLUMN_DEPTH].data;
  FgText rest = { first, (gsize) (line.data + line.length - first) };
  for (gboolean is_innermost = TRUE; rest.length > 0; is_innermost = FALSE)
    fg_xperf_samples_add_frame (self->samples, time_ns, tid, is_innermost, cut_function (&rest));
  return TRUE;
}

static gboolean
read_event (FgXperfDumper *self, const FgXperfKind *kind, gint64 time_ns, FgText rest, FgText line)
{
  Event event;

  event.rest = rest;
  event.process = (FgXperfProcess){ { "", 0 }, FG_NONE };
  event.fields[FG_XPERF_COLUMN_CPU] = event.fields[FG_XPERF_COLUMN_IN_DPC] = (FgText){ "", 0 };
  if (kind->use != FG_XPERF_USE_NONE && !cut_columns (kind, &event))
    return FALSE;
  switch (kind->use)
    {
    case FG_XPERF_USE_NONE:
      self->n_unused++;
      return TRUE;
    case FG_XPERF_USE_COUNT:
      fg_event_log_add (&self->trace->etw.logs[kind->series], time_ns);
      return TRUE;
    case FG_XPERF_USE_SWITCH:
      return read_switch (self, time_ns, &event);
    case FG_XPERF_USE_WAKEUP:
      return read_wakeup (self, time_ns, &event);
    case FG_XPERF_USE_DRIVER:
      read_driver_call (self, kind, time_ns, &event);
      return TRUE;
    case FG_XPERF_USE_DISK:
      return read_disk (self, kind, time_ns, &event, line);
    case FG_XPERF_USE_START:
    case FG_XPERF_USE_END:
    case FG_XPERF_USE_PRESENCE:
      return read_life (self, kind, time_ns, &event);
    case FG_XPERF_USE_RUNDOWN:
      return read_rundown (self, time_ns, &event);
    case FG_XPERF_USE_MARK:
      fg_xperf_add_mark (self->trace, time_ns, fg_xperf_trim_text (rest));
      return TRUE;
    case FG_XPERF_USE_INTERVAL:
      return read_interval (self, &event);
    case FG_XPERF_USE_SAMPLE:
      return read_sample (self, kind, time_ns, &event);
    case FG_XPERF_USE_STACK:
      return read_stack (self, kind, time_ns, &event, line);
    default:
      g_assert_not_reached ();
    }
}

static gboolean
has_all_columns (const FgXperfKind *kind, FgText rest)
{
  guint count = 0;

  for (; rest.length > 0 && count < kind->n_columns; count++)
    fg_xperf_cut (&rest);
  return count == kind->n_columns;
}

/* @line: trimmed, with readable bytes after it. Returns: whether it was understood. */
gboolean
fg_xperf_dumper_read (FgXperfDumper *self, FgText line, gboolean has_end)
{
  FgText rest = line;
  FgText name = fg_xperf_cut (&rest);
  FgText time = fg_xperf_cut (&rest);
  gint64 time_ns = fg_xperf_parse_time (time);

  if (G_LIKELY (time_ns >= 0))
    {
      const FgXperfKind *kind = find_kind (self, name);

      self->is_in_header = FALSE;
      if (kind == NULL || (!has_end && !has_all_columns (kind, rest))
          || !read_event (self, kind, time_ns, rest, line))
        return FALSE;
      self->trace->etw.end_ns = MAX (self->trace->etw.end_ns, time_ns);
      return TRUE;
    }
  if (fg_xperf_is (time, "TimeStamp"))
    declare (self, name, rest);
  else if (fg_xperf_is (line, "BeginHeader"))
    {
      self->is_in_header = TRUE;
      self->n_headers++;
    }
  else if (fg_xperf_is (line, "EndHeader"))
    self->is_in_header = FALSE;
  else
    return self->is_in_header;
  return TRUE;
}

void
fg_xperf_dumper_finish (FgXperfDumper *self)
{
  fg_xperf_samples_finish (self->samples);
  if (self->n_unused > 0)
    fg_builder_note (self->trace->etw.builder, _ ("Events of kinds that are not shown: %llu"),
                     (unsigned long long) self->n_unused);
}
