/* Counter tracks. One kind is a thread's CPU time, which is not charted but tells how long its slices ran. */
#include <glib/gi18n.h>

#include "fg-perfetto-trace.h"

enum
{
  COUNTER_TYPE = 1,
  COUNTER_UNIT = 3,
  COUNTER_MULTIPLIER = 4,
  COUNTER_IS_INCREMENTAL = 5,
  COUNTER_UNIT_NAME = 6,

  TYPE_THREAD_TIME = 1,
  TYPE_THREAD_INSTRUCTIONS = 2,
  UNIT_NANOSECONDS = 1,
  UNIT_BYTES = 3,
};

typedef struct
{
  gint64 time_ns;
  double value;
  guint64 generation;
} Point;

void
fg_perfetto_counter_init (FgPerfettoCounter *self)
{
  *self = (FgPerfettoCounter){ .multiplier = 1, .points = FG_VECTOR_INIT (Point) };
}

void
fg_perfetto_read_counter (FgPerfettoTrace *self, FgPerfettoCounter *counter, const FgProtobuf *descriptor)
{
  counter->is_counter = TRUE;
  for (FgProtobuf field = fg_protobuf_enter (descriptor); fg_protobuf_next (&field);)
    if (field.number == COUNTER_TYPE)
      {
        counter->is_thread_time = field.value == TYPE_THREAD_TIME;
        counter->is_instruction_count = field.value == TYPE_THREAD_INSTRUCTIONS;
      }
    else if (field.number == COUNTER_UNIT && (field.value == UNIT_BYTES || field.value == UNIT_NANOSECONDS))
      counter->unit =
          fg_string_ids_add_string (&self->chrome.string_ids, field.value == UNIT_BYTES ? "bytes" : "ns");
    else if (field.number == COUNTER_UNIT_NAME)
      counter->unit = fg_perfetto_add_text (self, fg_perfetto_get_text (&field));
    else if (field.number == COUNTER_MULTIPLIER && field.value != 0)
      counter->multiplier = (double) (gint64) field.value;
    else if (field.number == COUNTER_IS_INCREMENTAL)
      counter->is_incremental = field.value != 0;
}

/* Differences are summed from 0 again after each reset of the sequence. Returns: the counter's value. */
static double
advance (FgPerfettoCounter *self, Point point)
{
  self->sum = point.value + (self->is_incremental && self->generation == point.generation ? self->sum : 0);
  self->generation = point.generation;
  return self->sum * self->multiplier;
}

/* @event gives the point's time, and gets it if it is a thread's CPU time. */
void
fg_perfetto_add_point (FgPerfettoTrack *track, const FgPerfettoSequence *sequence, FgChromeEvent *event,
                       double value)
{
  FgPerfettoCounter *counter = &track->counter;
  Point point = { event->time_ns, value, sequence->generation };

  if (counter->is_thread_time)
    {
      double clock_ns = advance (counter, point);

      if (clock_ns >= 0 && clock_ns < (double) FG_TIME_LIMIT_NS)
        {
          event->cpu_clock_ns = (gint64) clock_ns;
          event->flags |= FG_CHROME_HAS_CPU_CLOCK;
        }
    }
  else if (!counter->is_instruction_count)
    FG_VECTOR_PUSH (&counter->points, Point) = point;
}

static guint32
add_counter (FgPerfettoTrace *self, const FgPerfettoTrack *track)
{
  FgChromeTrace *chrome = &self->chrome;
  const FgPerfettoTrack *owner = fg_perfetto_find_owner (track);
  FgCounter counter = { .name = track->name != FG_STRING_ID_EMPTY ? fg_chrome_get_text (chrome, track->name)
                                                                  : "(unnamed)",
                        .unit = fg_chrome_get_text (chrome, track->counter.unit) };

  if (owner->thread != NULL)
    return fg_chrome_add_counter (chrome, &counter, "thread", owner->thread->tid);
  if (owner->pid != FG_STRING_ID_EMPTY)
    return fg_chrome_add_counter (chrome, &counter, "process", owner->pid);
  if (owner != track && owner->name != FG_STRING_ID_EMPTY)
    return fg_chrome_add_counter (chrome, &counter, "track", owner->name);
  return fg_chrome_add_counter (chrome, &counter, "track",
                                fg_perfetto_add_number (self, (gint64) track->uuid));
}

void
fg_perfetto_finish_counter (FgPerfettoTrace *self, FgPerfettoTrack *track)
{
  FgPerfettoCounter *counter = &track->counter;

  if (counter->points.len == 0 || counter->is_thread_time || counter->is_instruction_count)
    return;
  /* With no descriptor, nothing says whether the values are levels or differences. */
  if (!counter->is_counter)
    {
      fg_builder_warn (self->chrome.builder, 1,
                       _ ("A counter that the trace does not describe was left out"));
      return;
    }

  guint32 id = add_counter (self, track);
  for (gsize i = 0; i < counter->points.len; i++)
    {
      Point point = FG_VECTOR_AT (&counter->points, Point, i);

      fg_builder_add_point (self->chrome.builder, id, point.time_ns, 0, advance (counter, point));
      fg_perfetto_cover (self, point.time_ns);
    }
  fg_vector_clear (&counter->points);
}
