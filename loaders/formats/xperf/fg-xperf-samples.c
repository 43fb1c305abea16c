/* Samples, and the stacks that later lines give them. */
#include <glib/gi18n.h>

#include "fg-xperf-trace.h"

#define DEFAULT_INTERVAL_NS FG_MS
/* A sample's detail while it has no stack; its node is then its function's symbol. */
#define AWAITS_STACK 1

typedef struct
{
  guint32 pid;
  guint32 track; /* or FG_NONE */
} Thread;

typedef struct
{
  gint64 second;
  guint64 n_all;
  guint64 n_busy;
} Tally;

struct _FgXperfSamples
{
  FgXperfTrace *trace;
  FgStringIds functions;
  FgVector symbols;     /* guint32, by function */
  FgPairMap thread_ids; /* (0, thread id), or (1, CPU) for the idle threads, which share an id */
  FgVector threads;     /* Thread: the last to bear each id */
  FgVector tracks;      /* guint32 */
  FgPairMap tally_ids;
  FgVector tallies;   /* Tally */
  gint64 interval_ns; /* 0 until stated */
  gint64 first_interval_ns;
  gboolean has_idle;

  /* The stack being read */
  gint64 stack_ns;
  guint32 stack_tid;
  guint32 stack_track; /* FG_NONE if it is no sample's */
  gsize stack_span;
  FgVector frames; /* guint32: symbols, innermost first */
};

/* Returns: (transfer full) */
FgXperfSamples *
fg_xperf_samples_new (FgXperfTrace *trace)
{
  FgXperfSamples *self = g_new (FgXperfSamples, 1);

  *self = (FgXperfSamples){ .trace = trace,
                            .symbols = FG_VECTOR_INIT (guint32),
                            .threads = FG_VECTOR_INIT (Thread),
                            .tracks = FG_VECTOR_INIT (guint32),
                            .tallies = FG_VECTOR_INIT (Tally),
                            .stack_track = FG_NONE,
                            .frames = FG_VECTOR_INIT (guint32) };
  fg_string_ids_init (&self->functions);
  return self;
}

void
fg_xperf_samples_free (FgXperfSamples *self)
{
  fg_string_ids_clear (&self->functions);
  fg_vector_clear (&self->symbols);
  fg_pair_map_clear (&self->thread_ids);
  fg_vector_clear (&self->threads);
  fg_vector_clear (&self->tracks);
  fg_pair_map_clear (&self->tally_ids);
  fg_vector_clear (&self->tallies);
  fg_vector_clear (&self->frames);
  g_free (self);
}

/* The interval applies to the samples that follow. The first interval also applies to earlier samples. */
void
fg_xperf_samples_set_interval (FgXperfSamples *self, gint64 interval_ns)
{
  self->interval_ns = interval_ns;
  if (self->first_interval_ns == 0)
    self->first_interval_ns = interval_ns;
}

static guint32
get_symbol (FgXperfSamples *self, FgText function)
{
  guint32 string_id = fg_string_ids_add (&self->functions, function);

  while (G_UNLIKELY (self->symbols.len <= string_id))
    FG_VECTOR_PUSH (&self->symbols, guint32) = FG_NONE;

  guint32 *symbol = &FG_VECTOR_AT (&self->symbols, guint32, string_id);
  if (G_UNLIKELY (*symbol == FG_NONE))
    {
      g_autofree char *name = fg_xperf_dup_name (self->trace, function);
      const char *mark = strchr (name, '!');
      g_autofree char *module = mark != NULL ? g_strndup (name, (gsize) (mark - name)) : NULL;

      *symbol = fg_builder_add_symbol (self->trace->builder, &(FgSymbol){ .name = name, .group = module });
    }
  return *symbol;
}

static guint32
add_track (FgXperfSamples *self, const FgXperfProcess *process, guint32 id)
{
  FgBuilder *builder = self->trace->builder;
  gboolean is_idle = process->pid == 0;
  g_autofree char *program = fg_xperf_dup_name (self->trace, process->name);
  g_autofree char *owner = g_strdup_printf ("%s (%d)", program, (gint) process->pid);
  const char *id_prefix = is_idle ? "CPU " : "";
  g_autofree char *name =
      id == FG_NONE ? g_strdup (program) : g_strdup_printf ("%s %s%u", program, id_prefix, id);
  guint32 thread = fg_builder_add_thread (builder, name);
  guint32 track = fg_builder_add_track (builder, thread, FG_LAYER_SAMPLES, FG_TRACK_TIMED);

  fg_builder_set_thread (builder, thread, &(FgThread){ name, owner, is_idle ? G_MAXINT64 : process->pid });
  FG_VECTOR_PUSH (&self->tracks, guint32) = track;
  return track;
}

/* Returns: (transfer none): valid until the next call. */
static Thread *
get_thread (FgXperfSamples *self, gboolean is_idle, guint32 id)
{
  guint32 index = fg_pair_map_intern (&self->thread_ids, is_idle ? 1 : 0, id, (guint32) self->threads.len);

  if (index == self->threads.len)
    FG_VECTOR_PUSH (&self->threads, Thread) = (Thread){ FG_NONE, FG_NONE };
  return &FG_VECTOR_AT (&self->threads, Thread, index);
}

static void
tally (FgXperfSamples *self, gint64 time_ns, gboolean is_idle)
{
  gint64 second = time_ns / FG_SECOND;
  guint32 index = fg_pair_map_intern (&self->tally_ids, 0, (guint32) second, (guint32) self->tallies.len);

  if (index == self->tallies.len)
    FG_VECTOR_PUSH (&self->tallies, Tally) = (Tally){ second, 0, 0 };
  FG_VECTOR_AT (&self->tallies, Tally, index).n_all++;
  FG_VECTOR_AT (&self->tallies, Tally, index).n_busy += !is_idle;
  self->has_idle |= is_idle;
}

/* @cpu: or FG_NONE */
void
fg_xperf_samples_add (FgXperfSamples *self, gint64 time_ns, const FgXperfProcess *process, guint32 tid,
                      guint32 cpu, FgText function)
{
  FgBuilder *builder = self->trace->builder;
  gboolean is_idle = process->pid == 0;
  Thread *thread = get_thread (self, is_idle, is_idle ? cpu : tid);

  tally (self, time_ns, is_idle);
  if (cpu != FG_NONE)
    self->trace->n_sampled_cpus = MAX (self->trace->n_sampled_cpus, cpu + 1);
  if (thread->track == FG_NONE || thread->pid != process->pid)
    *thread = (Thread){ process->pid, add_track (self, process, is_idle ? cpu : tid) };
  FG_VECTOR_PUSH (fg_builder_get_spans (builder, thread->track), FgSpan) =
      is_idle ? (FgSpan){ time_ns, self->interval_ns, fg_builder_get_root (builder, thread->track), 0 }
              : (FgSpan){ time_ns, self->interval_ns, get_symbol (self, function), AWAITS_STACK };
}

static void
end_stack (FgXperfSamples *self)
{
  FgBuilder *builder = self->trace->builder;

  if (self->stack_track == FG_NONE)
    return;

  FgSpan *span = &FG_VECTOR_AT (fg_builder_get_spans (builder, self->stack_track), FgSpan, self->stack_span);
  span->detail = 0;
  span->node = fg_builder_get_root (builder, self->stack_track);
  while (self->frames.len > 0)
    span->node =
        fg_builder_add_node (builder, span->node, FG_VECTOR_AT (&self->frames, guint32, --self->frames.len));
  self->stack_track = FG_NONE;
}

/* Returns: the index of the sample at @time_ns that has no stack yet, or G_MAXSIZE. */
static gsize
find_sample (const FgVector *spans, gint64 time_ns)
{
  const FgSpan *all = spans->data;
  gsize low = all[spans->len - 1].start_ns == time_ns ? spans->len - 1 : 0;
  gsize high = spans->len - 1;

  while (low < high && all[high].start_ns >= time_ns)
    {
      gsize middle = low + (high - low) / 2;

      if (all[middle].start_ns < time_ns)
        low = middle + 1;
      else
        high = middle;
    }
  return all[low].start_ns == time_ns && all[low].detail == AWAITS_STACK ? low : G_MAXSIZE;
}

static void
begin_stack (FgXperfSamples *self, gint64 time_ns, guint32 tid)
{
  guint32 track = get_thread (self, FALSE, tid)->track;

  self->stack_ns = time_ns;
  self->stack_tid = tid;
  if (track == FG_NONE)
    return;
  self->stack_span = find_sample (fg_builder_get_spans (self->trace->builder, track), time_ns);
  if (self->stack_span != G_MAXSIZE)
    self->stack_track = track;
}

/* Frames come innermost first. The stacks of other events than samples are skipped. */
void
fg_xperf_samples_add_frame (FgXperfSamples *self, gint64 time_ns, guint32 tid, gboolean is_innermost,
                            FgText function)
{
  if (is_innermost || time_ns != self->stack_ns || tid != self->stack_tid)
    {
      end_stack (self);
      begin_stack (self, time_ns, tid);
    }
  if (self->stack_track != FG_NONE)
    FG_VECTOR_PUSH (&self->frames, guint32) = get_symbol (self, function);
}

/* A thread runs in one place at a time, so a sample ends at the next at the latest. */
static void
finish_track (FgXperfSamples *self, guint32 track)
{
  FgBuilder *builder = self->trace->builder;
  const FgVector *spans = fg_builder_get_spans (builder, track);
  FgSpan *all = spans->data;

  fg_builder_sort_samples (builder, track);
  for (gsize i = 0; i < spans->len; i++)
    {
      if (all[i].detail == AWAITS_STACK)
        all[i].node = fg_builder_add_node (builder, fg_builder_get_root (builder, track), all[i].node);
      all[i].detail = 0;
      if (all[i].length_ns == 0)
        all[i].length_ns = self->first_interval_ns;
      if (i + 1 < spans->len)
        all[i].length_ns = MIN (all[i].length_ns, all[i + 1].start_ns - all[i].start_ns);
      self->trace->end_ns = MAX (self->trace->end_ns, fg_span_end_ns (&all[i]));
    }
}

void
fg_xperf_samples_finish (FgXperfSamples *self)
{
  FgXperfTrace *trace = self->trace;

  end_stack (self);
  if (self->tracks.len > 0 && self->first_interval_ns == 0)
    {
      self->first_interval_ns = DEFAULT_INTERVAL_NS;
      fg_builder_note (trace->builder, _ ("The trace states no sampling interval, so 1 ms is assumed"));
    }
  for (gsize i = 0; i < self->tracks.len; i++)
    finish_track (self, FG_VECTOR_AT (&self->tracks, guint32, i));

  /* A trace with no idle samples has probably had them filtered out, so it gives no estimate of CPU use. */
  for (gsize i = 0; self->has_idle && i < self->tallies.len; i++)
    {
      const Tally *second = &FG_VECTOR_AT (&self->tallies, Tally, i);
      gint64 start_ns = second->second * FG_SECOND;

      FG_VECTOR_PUSH (&trace->cpu_estimates, FgPoint) =
          (FgPoint){ start_ns, MIN (FG_SECOND, trace->end_ns - start_ns),
                     100 * (double) second->n_busy / (double) second->n_all };
    }
}
