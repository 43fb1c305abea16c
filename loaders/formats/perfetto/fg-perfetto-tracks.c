/* Tracks, and where their events go: a thread's own track holds its slices, and any other holds async spans.
 * A track may be described after its events, which then wait. */
#include "fg-perfetto-trace.h"

/* Parents may form a loop. */
#define MAX_ANCESTORS 64

enum
{
  TRACK_UUID = 1,
  TRACK_NAME = 2,
  TRACK_PROCESS = 3,
  TRACK_THREAD = 4,
  TRACK_PARENT = 5,
  TRACK_COUNTER = 8,
  TRACK_STATIC_NAME = 10,
  TRACK_ATRACE_NAME = 13,
};

typedef struct
{
  FgPerfettoEvent event;
  gsize args_offset; /* in the trace's waiting arguments */
  gsize args_length;
} Waiting;

/* Track 0 is the whole trace's, and needs no description. Returns: (transfer none) */
FgPerfettoTrack *
fg_perfetto_get_track (FgPerfettoTrace *self, guint64 uuid)
{
  guint32 index = fg_pair_map_number (&self->track_ids, (guint32) (uuid >> 32), (guint32) uuid);

  if (G_UNLIKELY (index == self->tracks->len))
    {
      FgPerfettoTrack *track = g_new (FgPerfettoTrack, 1);

      *track =
          (FgPerfettoTrack){ .uuid = uuid, .is_described = uuid == 0, .waiting = FG_VECTOR_INIT (Waiting) };
      fg_perfetto_counter_init (&track->counter);
      g_ptr_array_add (self->tracks, track);
    }
  return g_ptr_array_index (self->tracks, index);
}

void
fg_perfetto_track_free (gpointer track)
{
  fg_vector_clear (&((FgPerfettoTrack *) track)->waiting);
  fg_vector_clear (&((FgPerfettoTrack *) track)->counter.points);
  g_free (track);
}

/* Returns: (transfer none): the track itself or the nearest above it that is a thread's or a process's; else
 * the topmost that is known. */
const FgPerfettoTrack *
fg_perfetto_find_owner (const FgPerfettoTrack *track)
{
  for (guint i = 0; i < MAX_ANCESTORS && track->pid == FG_STRING_ID_EMPTY && track->parent != NULL; i++)
    track = track->parent;
  return track;
}

static void
read_track_field (FgPerfettoTrace *self, FgPerfettoTrack *track, const FgProtobuf *field)
{
  switch (field->number)
    {
    case TRACK_NAME:
    case TRACK_STATIC_NAME:
    case TRACK_ATRACE_NAME:
      track->name = fg_perfetto_add_text (self, fg_perfetto_get_text (field));
      break;
    case TRACK_PARENT:
      track->parent = field->value != 0 ? fg_perfetto_get_track (self, field->value) : NULL;
      break;
    case TRACK_PROCESS:
      track->pid = fg_perfetto_read_process (self, field);
      break;
    case TRACK_THREAD:
      track->thread = fg_perfetto_read_thread (self, field);
      track->pid = track->thread->pid;
      break;
    case TRACK_COUNTER:
      fg_perfetto_read_counter (self, &track->counter, field);
      break;
    default:
      break;
    }
}

void
fg_perfetto_read_track (FgPerfettoTrace *self, const FgProtobuf *descriptor)
{
  guint64 uuid = 0;

  for (FgProtobuf field = fg_protobuf_enter (descriptor); fg_protobuf_next (&field);)
    if (field.number == TRACK_UUID)
      uuid = field.value;
  if (*descriptor->is_damaged)
    return;

  FgPerfettoTrack *track = fg_perfetto_get_track (self, uuid);
  for (FgProtobuf field = fg_protobuf_enter (descriptor); fg_protobuf_next (&field);)
    read_track_field (self, track, &field);
  if (track->thread != NULL && track->thread->name == FG_NONE && track->name != FG_STRING_ID_EMPTY)
    track->thread->name = track->name;
  track->is_described = TRUE;
  track->side = NULL;
}

/* Writes the id as Chrome JSON does, since a counter's name may show it. */
static void
set_id (FgPerfettoTrace *self, guint64 id)
{
  char text[sizeof "0x" + 16];
  char *start = text + sizeof text;

  do
    *--start = "0123456789abcdef"[id & 15];
  while ((id >>= 4) != 0);
  *--start = 'x';
  *--start = '0';
  fg_chrome_keep_text (&self->chrome.id, (FgText){ start, (gsize) (text + sizeof text - start) });
}

static FgChromeThread *
get_side_thread (FgPerfettoTrace *self, FgPerfettoTrack *track)
{
  if (track->side == NULL)
    track->side = fg_chrome_get_side_thread (
        &self->chrome, fg_perfetto_find_owner (track)->pid,
        track->name != FG_STRING_ID_EMPTY ? fg_chrome_get_text (&self->chrome, track->name) : "Async");
  return track->side;
}

/* Returns: (transfer none): the thread that gets @event. Instants and flows stay with the one that wrote
 * them. */
static FgChromeThread *
place_off_thread (FgPerfettoTrace *self, FgPerfettoTrack *track, FgPerfettoEvent *event)
{
  FgChromeEvent *chrome = &event->chrome;

  if (event->is_legacy || (chrome->phase != 'B' && chrome->phase != 'E'))
    return event->writer->thread != NULL ? event->writer->thread : get_side_thread (self, track);

  chrome->phase = chrome->phase == 'B' ? 'b' : 'e';
  chrome->flags = FG_CHROME_PAIRS_BY_ID;
  chrome->track_name = track->name;
  chrome->has_id = TRUE;
  chrome->id_is_local = FALSE;
  chrome->scope = FG_STRING_ID_EMPTY;
  event->id = track->uuid;
  return get_side_thread (self, track);
}

static inline void
add_now (FgPerfettoTrace *self, FgPerfettoTrack *track, FgPerfettoEvent *event)
{
  FgChromeThread *thread = event->chrome.thread;

  if (G_LIKELY (thread == NULL))
    thread = track->thread != NULL ? track->thread : place_off_thread (self, track, event);
  if (event->chrome.has_id)
    set_id (self, event->id);
  fg_perfetto_add_to_thread (self, &event->chrome, thread);
}

static void
add_waiting (FgPerfettoTrace *self, FgPerfettoTrack *track)
{
  for (gsize i = 0; i < track->waiting.len && fg_perfetto_take_step (self); i++)
    {
      Waiting *waiting = &FG_VECTOR_AT (&track->waiting, Waiting, i);

      if (waiting->event.chrome.has_args)
        fg_chrome_keep_text (&self->chrome.args,
                             (FgText){ &FG_VECTOR_AT (&self->waiting_args, char, waiting->args_offset),
                                       waiting->args_length });
      add_now (self, track, &waiting->event);
    }
  fg_vector_clear (&track->waiting);
}

/* Its arguments, if it has any, are in the Chrome trace's buffer. */
void
fg_perfetto_add_to_track (FgPerfettoTrace *self, FgPerfettoTrack *track, FgPerfettoEvent *event)
{
  gboolean is_ready =
      track->thread != NULL || track->side != NULL || fg_perfetto_find_owner (track)->is_described;

  if (G_LIKELY (is_ready && track->waiting.len == 0))
    {
      add_now (self, track, event);
      return;
    }

  Waiting waiting = { *event, self->waiting_args.len, event->chrome.has_args ? self->chrome.args.len : 0 };
  if (waiting.args_length > 0)
    memcpy (fg_vector_extend (&self->waiting_args, waiting.args_length), self->chrome.args.data,
            waiting.args_length);
  FG_VECTOR_PUSH (&track->waiting, Waiting) = waiting;
  if (is_ready)
    add_waiting (self, track);
}

/* A track that was never described is taken for a nameless one. */
void
fg_perfetto_finish_tracks (FgPerfettoTrace *self)
{
  for (guint i = 0; i < self->tracks->len; i++)
    {
      add_waiting (self, g_ptr_array_index (self->tracks, i));
      fg_perfetto_finish_counter (self, g_ptr_array_index (self->tracks, i));
    }
}
