/* Track events, which Chromium and the SDK write: slices, instants, counters' values and flows. Chromium also
 * wraps events of Chrome JSON in them, as "legacy events". */
#include "fg-perfetto-trace.h"

#define MAX_CATEGORY_BYTES 256

enum
{
  EVENT_CATEGORY_IIDS = 3,
  EVENT_ARGS = 4,
  EVENT_LEGACY = 6,
  EVENT_TYPE = 9,
  EVENT_NAME_IID = 10,
  EVENT_TRACK = 11,
  EVENT_EXTRA_VALUES = 12,
  EVENT_CATEGORY = 22,
  EVENT_NAME = 23,
  EVENT_VALUE = 30,
  EVENT_EXTRA_COUNTERS = 31,
  EVENT_OLD_FLOWS = 36,
  EVENT_OLD_ENDING_FLOWS = 42,
  EVENT_DOUBLE_VALUE = 44,
  EVENT_EXTRA_DOUBLE_COUNTERS = 45,
  EVENT_EXTRA_DOUBLE_VALUES = 46,
  EVENT_FLOWS = 47,
  EVENT_ENDING_FLOWS = 48,

  TYPE_NONE = 0,
  TYPE_BEGIN = 1,
  TYPE_END = 2,
  TYPE_INSTANT = 3,
  TYPE_COUNTER = 4,

  LEGACY_NAME_IID = 1,
  LEGACY_PHASE = 2,
  LEGACY_DURATION_US = 3,
  LEGACY_THREAD_DURATION_US = 4,
  LEGACY_ID = 6,
  LEGACY_ID_SCOPE = 7,
  LEGACY_BIND_ID = 8,
  LEGACY_LOCAL_ID = 10,
  LEGACY_GLOBAL_ID = 11,
  LEGACY_BINDS_TO_ENCLOSING = 12,
  LEGACY_FLOW_DIRECTION = 13,
  LEGACY_PID = 18,
  LEGACY_TID = 19,

  DIRECTION_IN = 1 << 0,
  DIRECTION_OUT = 1 << 1,
};

typedef struct
{
  FgPerfettoTrace *trace;
  const FgPerfettoSequence *sequence;
  FgPerfettoEvent event;
  FgPerfettoTrack *track;
  guint64 type;
  double value;
  gboolean has_lists; /* the trace's lists of flows and extra counters are this event's */
} Reading;

/* Joins categories with commas, as Chrome JSON has them. */
static void
add_category (Reading *self, guint32 category)
{
  FgChromeTrace *chrome = &self->trace->chrome;
  guint32 before = self->event.chrome.category;

  if (G_LIKELY (before == FG_STRING_ID_EMPTY))
    {
      self->event.chrome.category = category;
      return;
    }

  guint32 joined = fg_pair_map_lookup (&self->trace->joined_categories, before, category);
  if (joined == FG_NONE)
    {
      g_autofree char *text =
          g_strconcat (fg_chrome_get_text (chrome, before), ",", fg_chrome_get_text (chrome, category), NULL);

      joined =
          strlen (text) <= MAX_CATEGORY_BYTES ? fg_string_ids_add_string (&chrome->string_ids, text) : before;
      fg_pair_map_intern (&self->trace->joined_categories, before, category, joined);
    }
  self->event.chrome.category = joined;
}

static void
read_category_ids (Reading *self, const FgProtobuf *field)
{
  FgVector *ids = &self->trace->lists[FG_PERFETTO_LIST_IDS];

  ids->len = 0;
  fg_protobuf_collect (field, FG_WIRE_VARINT, ids);
  for (gsize i = 0; i < ids->len && fg_perfetto_take_step (self->trace); i++)
    add_category (self, fg_perfetto_look_up (self->trace, self->sequence, FG_PERFETTO_CATEGORY,
                                             FG_VECTOR_AT (ids, guint64, i)));
}

/* Returns: -1, which the Chrome loader reports, for a length that is out of range. */
static gint64
convert_length (guint64 length_us)
{
  return length_us <= FG_TIME_LIMIT_NS / FG_US ? (gint64) length_us * FG_US : -1;
}

static void
read_legacy_field (Reading *self, const FgProtobuf *field)
{
  FgChromeEvent *event = &self->event.chrome;

  switch (field->number)
    {
    case LEGACY_NAME_IID:
      event->name = fg_perfetto_look_up (self->trace, self->sequence, FG_PERFETTO_EVENT_NAME, field->value);
      break;
    case LEGACY_PHASE:
      event->phase = (char) (field->value < 0x80 ? field->value : '?');
      break;
    case LEGACY_DURATION_US:
      event->length_ns = convert_length (field->value);
      break;
    case LEGACY_THREAD_DURATION_US:
      event->cpu_length_ns = convert_length (field->value);
      event->flags |= FG_CHROME_HAS_CPU_LENGTH;
      break;
    case LEGACY_ID:
    case LEGACY_LOCAL_ID:
    case LEGACY_GLOBAL_ID:
      self->event.id = field->value;
      event->has_id = TRUE;
      event->id_is_local = field->number == LEGACY_LOCAL_ID;
      break;
    case LEGACY_ID_SCOPE:
      event->scope = fg_perfetto_add_text (self->trace, fg_perfetto_get_text (field));
      break;
    case LEGACY_BIND_ID:
      event->bind_id = fg_perfetto_add_number (self->trace, (gint64) field->value);
      break;
    case LEGACY_BINDS_TO_ENCLOSING:
      event->flags |= field->value != 0 ? FG_CHROME_BINDS_TO_ENCLOSING : 0;
      break;
    case LEGACY_FLOW_DIRECTION:
      event->flags |= (field->value & DIRECTION_IN) != 0 ? FG_CHROME_FLOW_IN : 0;
      event->flags |= (field->value & DIRECTION_OUT) != 0 ? FG_CHROME_FLOW_OUT : 0;
      break;
    default:
      break;
    }
}

/* It may speak for another thread or process than its writer's. */
static void
read_legacy_event (Reading *self, const FgProtobuf *legacy)
{
  guint32 pid = FG_NONE;
  gint64 tid = -1;

  for (FgProtobuf field = fg_protobuf_enter (legacy); fg_protobuf_next (&field);)
    if (field.number == LEGACY_PID)
      pid = fg_perfetto_add_number (self->trace, (gint32) field.value);
    else if (field.number == LEGACY_TID)
      tid = (gint32) field.value;
    else
      read_legacy_field (self, &field);
  if (tid >= 0)
    self->event.chrome.thread =
        fg_perfetto_get_thread_in (self->trace, pid != FG_NONE ? pid : self->event.writer->pid, tid);
  else if (pid != FG_NONE)
    self->event.chrome.thread = fg_chrome_get_side_thread (&self->trace->chrome, pid, "Async");
}

static void
collect (Reading *self, const FgProtobuf *field, FgWireType type, FgPerfettoList list)
{
  for (gsize i = 0; !self->has_lists && i < FG_PERFETTO_N_LISTS; i++)
    self->trace->lists[i].len = 0;
  self->has_lists = TRUE;
  fg_protobuf_collect (field, type, &self->trace->lists[list]);
}

static void
read_rare_field (Reading *self, const FgProtobuf *field)
{
  switch (field->number)
    {
    case EVENT_NAME:
      self->event.chrome.name = fg_perfetto_add_text (self->trace, fg_perfetto_get_text (field));
      break;
    case EVENT_CATEGORY:
      add_category (self, fg_perfetto_add_text (self->trace, fg_perfetto_get_text (field)));
      break;
    case EVENT_CATEGORY_IIDS:
      read_category_ids (self, field);
      break;
    case EVENT_TRACK:
      self->track = fg_perfetto_get_track (self->trace, field->value);
      break;
    case EVENT_ARGS:
      self->event.chrome.has_args = TRUE;
      break;
    case EVENT_LEGACY:
      read_legacy_event (self, field);
      break;
    case EVENT_VALUE:
      self->value = (double) (gint64) field->value;
      break;
    case EVENT_DOUBLE_VALUE:
      self->value = fg_protobuf_to_double (field->value);
      break;
    case EVENT_EXTRA_COUNTERS:
      collect (self, field, FG_WIRE_VARINT, FG_PERFETTO_LIST_COUNTERS);
      break;
    case EVENT_EXTRA_VALUES:
      collect (self, field, FG_WIRE_VARINT, FG_PERFETTO_LIST_VALUES);
      break;
    case EVENT_EXTRA_DOUBLE_COUNTERS:
      collect (self, field, FG_WIRE_VARINT, FG_PERFETTO_LIST_DOUBLE_COUNTERS);
      break;
    case EVENT_EXTRA_DOUBLE_VALUES:
      collect (self, field, FG_WIRE_FIXED64, FG_PERFETTO_LIST_DOUBLE_VALUES);
      break;
    case EVENT_FLOWS:
    case EVENT_OLD_FLOWS:
      collect (self, field, field->number == EVENT_FLOWS ? FG_WIRE_FIXED64 : FG_WIRE_VARINT,
               FG_PERFETTO_LIST_FLOWS);
      break;
    case EVENT_ENDING_FLOWS:
    case EVENT_OLD_ENDING_FLOWS:
      collect (self, field, field->number == EVENT_ENDING_FLOWS ? FG_WIRE_FIXED64 : FG_WIRE_VARINT,
               FG_PERFETTO_LIST_ENDING_FLOWS);
      break;
    default:
      break;
    }
}

/* Any event may carry values for other tracks: those that it lists, or else its sequence's. */
static void
add_extra_values (Reading *self, gboolean are_doubles)
{
  const FgVector *lists = self->trace->lists;
  const FgVector *values = &lists[are_doubles ? FG_PERFETTO_LIST_DOUBLE_VALUES : FG_PERFETTO_LIST_VALUES];
  const FgVector *uuids = &lists[are_doubles ? FG_PERFETTO_LIST_DOUBLE_COUNTERS : FG_PERFETTO_LIST_COUNTERS];

  if (uuids->len == 0)
    uuids = are_doubles ? &self->sequence->default_double_counters : &self->sequence->default_counters;
  for (gsize i = 0; i < MIN (values->len, uuids->len) && fg_perfetto_take_step (self->trace); i++)
    {
      guint64 bits = FG_VECTOR_AT (values, guint64, i);

      fg_perfetto_add_point (fg_perfetto_get_track (self->trace, FG_VECTOR_AT (uuids, guint64, i)),
                             self->sequence, &self->event.chrome,
                             are_doubles ? fg_protobuf_to_double (bits) : (double) (gint64) bits);
    }
}

/* Each use of a flow's id is a step from the use before it, until one ends it. */
static void
add_flows (Reading *self, FgPerfettoList list, char phase)
{
  const FgVector *ids = &self->trace->lists[list];

  for (gsize i = 0; i < ids->len && fg_perfetto_take_step (self->trace); i++)
    {
      FgPerfettoEvent step = { .chrome = fg_perfetto_make_event (phase, self->event.chrome.time_ns),
                               .id = FG_VECTOR_AT (ids, guint64, i),
                               .writer = self->event.writer };

      step.chrome.has_id = TRUE;
      step.chrome.flags = FG_CHROME_BINDS_TO_ENCLOSING;
      fg_perfetto_add_to_track (self->trace, self->track, &step);
    }
}

/* Returns: whether the event has a phase for the Chrome loader. */
static inline gboolean
choose_phase (Reading *self)
{
  FgChromeEvent *event = &self->event.chrome;

  switch (self->type)
    {
    case TYPE_BEGIN:
      event->phase = 'B';
      return TRUE;
    case TYPE_END:
      event->phase = 'E';
      event->name = FG_STRING_ID_EMPTY;
      return TRUE;
    case TYPE_INSTANT:
      event->phase = 'i';
      return TRUE;
    case TYPE_COUNTER:
      fg_perfetto_add_point (self->track, self->sequence, event, self->value);
      return FALSE;
    case TYPE_NONE:
      self->event.is_legacy = TRUE;
      return TRUE;
    default:
      self->trace->has_unread_data = TRUE;
      return FALSE;
    }
}

void
fg_perfetto_read_event (FgPerfettoTrace *self, const FgPerfettoSequence *sequence, const FgProtobuf *message,
                        gint64 time_ns)
{
  Reading reading = { .trace = self,
                      .sequence = sequence,
                      .event = { .chrome = fg_perfetto_make_event ('\0', time_ns),
                                 .writer = sequence->default_track },
                      .track = sequence->default_track };

  for (FgProtobuf field = fg_protobuf_enter (message); fg_protobuf_next (&field);)
    if (field.number == EVENT_TYPE)
      reading.type = field.value;
    else if (field.number == EVENT_NAME_IID)
      reading.event.chrome.name = fg_perfetto_look_up (self, sequence, FG_PERFETTO_EVENT_NAME, field.value);
    else if (field.number == EVENT_CATEGORY_IIDS && field.type == FG_WIRE_VARINT)
      add_category (&reading, fg_perfetto_look_up (self, sequence, FG_PERFETTO_CATEGORY, field.value));
    else
      {
        /* A copy lets the compiler keep the loop's own in registers. */
        FgProtobuf rare = field;

        read_rare_field (&reading, &rare);
      }
  if (G_UNLIKELY (*message->is_damaged))
    return;
  if (reading.has_lists)
    {
      add_extra_values (&reading, FALSE);
      add_extra_values (&reading, TRUE);
    }
  if (!choose_phase (&reading))
    return;
  if (reading.event.chrome.has_args)
    fg_perfetto_read_args (self, sequence, message);
  fg_perfetto_add_to_track (self, reading.track, &reading.event);
  if (reading.has_lists)
    {
      add_flows (&reading, FG_PERFETTO_LIST_FLOWS, 't');
      add_flows (&reading, FG_PERFETTO_LIST_ENDING_FLOWS, 'f');
    }
}
