#include "fg-perf-event.h"

#include <glib/gi18n.h>

#include "fg-string-ids.h"

#define UNKNOWN "[unknown]"
/* In typical gaps between samples. In a longer one, the thread was not running. */
#define LONGEST_GAP 10
/* Each thread repeats its process's name, for which Linux allows 15 bytes. */
#define MAX_PROCESS_NAME_BYTES 256

typedef struct
{
  guint32 name; /* this and the next two are string ids */
  guint32 pid;
  guint32 tid;
  guint32 track;
  FgVector entries; /* FgBucketEntry, where samples have no times */
} Thread;

struct _FgPerfEvent
{
  FgBuilder *builder;
  gboolean has_times;
  gboolean has_lengths; /* the event is a clock, and every sample so far had its period */
  gint64 first_ns;
  guint64 n_samples;

  FgStringIds strings;
  FgPairMap frame_ids;  /* symbol's and image's strings → an index into @symbols */
  FgVector symbols;     /* guint32 */
  FgPairMap thread_ids; /* tid's string, or else the name's → an index into @threads */
  FgVector threads;     /* Thread, as the builder numbers them */
  FgPairMap entry_ids;  /* node → an index into its thread's entries */

  /* The sample that is being read */
  guint32 thread;
  gint64 time_ns;
  gint64 period;
  guint32 lone_symbol;
  FgVector stack; /* guint32: symbols, innermost first */
};

/* Eight bytes must be readable past each text of every heading and frame. Returns: (transfer full) */
FgPerfEvent *
fg_perf_event_new (FgBuilder *builder, const FgPerfHeading *first)
{
  FgPerfEvent *self = g_new (FgPerfEvent, 1);
  g_autofree char *name = g_strndup (first->event.data, first->event.length);

  *self = (FgPerfEvent){
    .builder = builder,
    .has_times = first->time_ns != FG_NO_TIME,
    .has_lengths = g_str_has_prefix (name, "cpu-clock") || g_str_has_prefix (name, "task-clock"),
    .first_ns = FG_TIME_LIMIT_NS,
    .symbols = FG_VECTOR_INIT (guint32),
    .threads = FG_VECTOR_INIT (Thread),
    .stack = FG_VECTOR_INIT (guint32),
  };
  fg_string_ids_init (&self->strings);
  fg_builder_set_group_title (builder, _ ("Module"));
  fg_builder_set_stream_id (builder, name);
  if (name[0] != '\0')
    fg_builder_set_label (builder, name);
  if (self->has_times && name[0] != '\0' && !self->has_lengths && strstr (name, "cycles") == NULL)
    fg_builder_note (builder, _ ("The event “%s” is no clock, so go by counts of samples and not by times"),
                     name);
  return self;
}

void
fg_perf_event_free (FgPerfEvent *self)
{
  for (gsize i = 0; i < self->threads.len; i++)
    fg_vector_clear (&FG_VECTOR_AT (&self->threads, Thread, i).entries);
  fg_string_ids_clear (&self->strings);
  fg_pair_map_clear (&self->frame_ids);
  fg_pair_map_clear (&self->thread_ids);
  fg_pair_map_clear (&self->entry_ids);
  fg_vector_clear (&self->symbols);
  fg_vector_clear (&self->threads);
  fg_vector_clear (&self->stack);
  g_free (self);
}

/* Returns: (transfer none) */
FgBuilder *
fg_perf_event_get_builder (const FgPerfEvent *self)
{
  return self->builder;
}

guint64
fg_perf_event_count_samples (const FgPerfEvent *self)
{
  return self->n_samples;
}

/* A function with no name takes its image's. */
static guint32
add_symbol (FgBuilder *builder, const char *name, const char *image)
{
  gboolean has_name = name[0] != '\0' && !g_str_equal (name, UNKNOWN);
  gboolean has_image = image[0] != '\0' && !g_str_equal (image, UNKNOWN) && !g_str_equal (image, "inlined");
  g_autofree char *bracketed =
      has_image ? g_strdup_printf (image[0] == '[' ? "%s" : "[%s]", image) : g_strdup (UNKNOWN);

  return fg_builder_add_symbol (
      builder, &(FgSymbol){ .name = has_name ? name : bracketed, .group = has_image ? image : NULL });
}

static guint32
find_symbol (FgPerfEvent *self, const FgPerfFrame *frame)
{
  guint32 name = fg_string_ids_add (&self->strings, frame->symbol);
  guint32 image = fg_string_ids_add (&self->strings, frame->image);
  guint32 index = fg_pair_map_number (&self->frame_ids, name, image);

  if (index == self->symbols.len)
    FG_VECTOR_PUSH (&self->symbols, guint32) = add_symbol (
        self->builder, fg_string_ids_get (&self->strings, name), fg_string_ids_get (&self->strings, image));
  return FG_VECTOR_AT (&self->symbols, guint32, index);
}

static guint32
find_thread (FgPerfEvent *self, const FgPerfHeading *heading)
{
  guint32 name = fg_string_ids_add (&self->strings, heading->name);
  guint32 tid = fg_string_ids_add (&self->strings, heading->tid);
  guint32 index = fg_pair_map_number (&self->thread_ids, tid, heading->tid.length == 0 ? name : 0);

  if (index == self->threads.len)
    FG_VECTOR_PUSH (&self->threads, Thread) = (Thread){
      .pid = fg_string_ids_add (&self->strings, heading->pid),
      .tid = tid,
      .track = fg_builder_add_track (self->builder, fg_builder_add_thread (self->builder, ""),
                                     FG_LAYER_SAMPLES, self->has_times ? FG_TRACK_TIMED : FG_TRACK_SUMMARY),
      .entries = FG_VECTOR_INIT (FgBucketEntry),
    };
  /* A thread that starts a program takes that program's name. */
  FG_VECTOR_AT (&self->threads, Thread, index).name = name;
  return index;
}

/* Returns: FALSE if the heading lacks the time that the event's first had. A sample that is begun and never
 * ended is left out. */
gboolean
fg_perf_event_begin_sample (FgPerfEvent *self, const FgPerfHeading *heading)
{
  FgPerfFrame frame;

  if (self->has_times && heading->time_ns == FG_NO_TIME)
    return FALSE;
  self->thread = find_thread (self, heading);
  self->time_ns = heading->time_ns;
  self->period = heading->period;
  self->lone_symbol = fg_perf_find_lone_frame (heading, &frame) ? find_symbol (self, &frame) : FG_NONE;
  self->stack.len = 0;
  return TRUE;
}

void
fg_perf_event_add_frame (FgPerfEvent *self, const FgPerfFrame *frame)
{
  FG_VECTOR_PUSH (&self->stack, guint32) = find_symbol (self, frame);
}

static guint32
add_stack (FgPerfEvent *self, guint32 node)
{
  if (self->stack.len == 0)
    return fg_builder_add_node (self->builder, node,
                                self->lone_symbol != FG_NONE ? self->lone_symbol
                                                             : add_symbol (self->builder, "", ""));
  for (gsize i = self->stack.len; i-- > 0;)
    node = fg_builder_add_node (self->builder, node, FG_VECTOR_AT (&self->stack, guint32, i));
  return node;
}

static void
count_sample (FgPerfEvent *self, Thread *thread, guint32 node)
{
  guint32 index = fg_pair_map_intern (&self->entry_ids, node, 0, (guint32) thread->entries.len);

  if (index == thread->entries.len)
    FG_VECTOR_PUSH (&thread->entries, FgBucketEntry) = FG_BUCKET_ENTRY_INIT (node);

  FgBucketEntry *entry = &FG_VECTOR_AT (&thread->entries, FgBucketEntry, index);
  entry->samples = fg_add_known (entry->samples, 1);
}

void
fg_perf_event_end_sample (FgPerfEvent *self)
{
  Thread *thread = &FG_VECTOR_AT (&self->threads, Thread, self->thread);
  gboolean is_idle = g_str_equal (fg_string_ids_get (&self->strings, thread->tid), "0");
  guint32 root = fg_builder_get_root (self->builder, thread->track);
  guint32 node = is_idle ? root : add_stack (self, root);

  self->n_samples++;
  if (!self->has_times)
    {
      if (!is_idle)
        count_sample (self, thread, node);
      return;
    }
  self->has_lengths &= self->period > 0;
  self->first_ns = MIN (self->first_ns, self->time_ns);
  FG_VECTOR_PUSH (fg_builder_get_spans (self->builder, thread->track), FgSpan) =
      (FgSpan){ self->time_ns, MIN (self->period, FG_TIME_LIMIT_NS - self->time_ns), node, 0 };
}

/* A sample of a clock lasts its period, or until its thread's next if that is sooner. */
static void
clip_samples (FgBuilder *builder, guint32 track)
{
  FgVector *spans = fg_builder_get_spans (builder, track);

  fg_builder_sort_samples (builder, track);

  FgSpan *all = spans->data;
  for (gsize i = 1; i < spans->len; i++)
    all[i - 1].length_ns = MIN (all[i - 1].length_ns, all[i].start_ns - all[i - 1].start_ns);
}

static void
measure_samples (FgPerfEvent *self)
{
  g_autofree guint32 *tracks = g_new (guint32, self->threads.len + 1);

  for (gsize i = 0; i < self->threads.len; i++)
    tracks[i] = FG_VECTOR_AT (&self->threads, Thread, i).track;

  gint64 typical_ns =
      self->has_lengths ? 0 : fg_builder_get_median_gap (self->builder, tracks, self->threads.len);
  for (gsize i = 0; i < self->threads.len; i++)
    if (self->has_lengths)
      clip_samples (self->builder, tracks[i]);
    else
      fg_builder_measure_samples (self->builder, tracks[i],
                                  MIN (typical_ns, G_MAXINT64 / LONGEST_GAP) * LONGEST_GAP, typical_ns);
  if (!self->has_lengths)
    fg_builder_note (self->builder,
                     _ ("The samples state no length, so it is estimated from the gaps between them"));
}

/* Returns: (transfer full) (nullable): the main thread's name, if it has samples, and the pid. */
static char *
dup_process_name (FgPerfEvent *self, const Thread *thread)
{
  if (thread->pid == FG_STRING_ID_EMPTY)
    return NULL;

  const char *pid = fg_string_ids_get (&self->strings, thread->pid);
  guint32 main_plus_one = fg_pair_map_probe (&self->thread_ids, (guint64) thread->pid << 32)->value_plus_one;
  if (main_plus_one == 0)
    return g_strdup (pid);
  return g_strdup_printf (
      "%.*s (%s)", MAX_PROCESS_NAME_BYTES,
      fg_string_ids_get (&self->strings, FG_VECTOR_AT (&self->threads, Thread, main_plus_one - 1).name), pid);
}

void
fg_perf_event_finish (FgPerfEvent *self)
{
  for (guint32 i = 0; i < self->threads.len; i++)
    {
      const Thread *thread = &FG_VECTOR_AT (&self->threads, Thread, i);
      const char *name =
          fg_string_ids_get (&self->strings, thread->name != FG_STRING_ID_EMPTY ? thread->name : thread->tid);
      g_autofree char *process = dup_process_name (self, thread);

      fg_builder_set_thread (
          self->builder, i,
          &(FgThread){ .name = name[0] != '\0' ? name : NC_ ("name", "Stacks"), .process = process });
      if (thread->entries.len > 0)
        fg_builder_add_bucket (self->builder, thread->track, &(FgBucket){ .n_entries = thread->entries.len },
                               thread->entries.data);
    }
  if (!self->has_times)
    {
      fg_builder_note (self->builder, _ ("The samples have no times, so they are only counted"));
      return;
    }
  measure_samples (self);
  fg_builder_set_origin (self->builder, self->first_ns);
}
