/* Samples, and the stacks that later lines give them. */
#include "fg-xperf-trace.h"

/* A sample's detail while it has no stack; its node is then its function's symbol. */
#define AWAITS_STACK 1

typedef struct
{
  guint32 pid;
  guint32 track; /* or FG_NONE */
} Thread;

struct _FgXperfSamples
{
  FgXperfTrace *trace;
  FgStringIds functions;
  FgVector symbols;     /* guint32, by function */
  FgPairMap thread_ids; /* (0, thread id), or (1, CPU) for the idle threads, which share an id */
  FgVector threads;     /* Thread: the last to bear each id */
  guint32 n_tracks;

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
  fg_vector_clear (&self->frames);
  g_free (self);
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

      *symbol =
          fg_builder_add_symbol (self->trace->etw.builder, &(FgSymbol){ .name = name, .group = module });
    }
  return *symbol;
}

static guint32
add_track (FgXperfSamples *self, const FgXperfProcess *process, guint32 id)
{
  guint32 track = fg_etw_get_track (&self->trace->etw, fg_xperf_get_thread (self->trace, process, id));

  self->n_tracks = MAX (self->n_tracks, track + 1);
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

/* @cpu: or FG_NONE */
void
fg_xperf_samples_add (FgXperfSamples *self, gint64 time_ns, const FgXperfProcess *process, guint32 tid,
                      guint32 cpu, FgText function)
{
  gboolean is_idle = process->pid == 0;
  Thread *thread = get_thread (self, is_idle, is_idle ? cpu : tid);

  if (thread->track == FG_NONE || thread->pid != process->pid)
    *thread = (Thread){ process->pid, add_track (self, process, is_idle ? cpu : tid) };

  FgSpan *sample = fg_etw_add_sample (&self->trace->etw, thread->track, time_ns, cpu, is_idle);
  if (is_idle)
    return;
  sample->node = get_symbol (self, function);
  sample->detail = AWAITS_STACK;
}

static void
end_stack (FgXperfSamples *self)
{
  FgBuilder *builder = self->trace->etw.builder;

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
  self->stack_span = find_sample (fg_builder_get_spans (self->trace->etw.builder, track), time_ns);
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

/* A sample that got no stack has its function alone. */
static void
finish_track (FgBuilder *builder, guint32 track)
{
  const FgVector *spans = fg_builder_get_spans (builder, track);
  FgSpan *all = spans->data;

  for (gsize i = 0; i < spans->len; i++)
    if (all[i].detail == AWAITS_STACK)
      {
        all[i].node = fg_builder_add_node (builder, fg_builder_get_root (builder, track), all[i].node);
        all[i].detail = 0;
      }
}

void
fg_xperf_samples_finish (FgXperfSamples *self)
{
  end_stack (self);
  for (guint32 i = 0; i < self->n_tracks; i++)
    finish_track (self->trace->etw.builder, i);
}
