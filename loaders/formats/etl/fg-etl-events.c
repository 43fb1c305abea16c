/* The payloads of the kernel's events. Later versions of Windows append fields, so a payload need only hold
 * the fields that are read. */
#include <glib/gi18n.h>

#include "fg-decode.h"
#include "fg-etl-log.h"

/* About thirty years, which leaves the model room for any length that is added. */
#define MAX_SECONDS 1000000000
/* A program's name is repeated in each of its threads' names. */
#define MAX_NAME_BYTES 1024
#define READIED_IN_DPC 1
#define BATCH_THREADS 16
/* A batch gives a waiting thread's reason, or else its state plus the number of reasons. Each Windows adds
 * reasons, and those past this many are rare. */
#define N_WAIT_REASONS 38

/* The high byte is a group of events, and the low byte one of its members. */
enum
{
  HOOK_GROUP_MASKS = 0x0005,
  HOOK_GROUP_MASKS_AT_END = 0x0020,
  HOOK_DISK_READ = 0x010a,
  HOOK_DISK_WRITE = 0x010b,
  HOOK_HARD_FAULT = 0x0220,
  HOOK_PROCESS_START = 0x0301,
  HOOK_PROCESS_END = 0x0302,
  HOOK_PROCESS_AT_START = 0x0303,
  HOOK_PROCESS_AT_END = 0x0304,
  HOOK_PROCESS_IMAGE_LOAD = 0x030a,
  HOOK_PROCESS_RUNDOWN = 0x0321,
  HOOK_FILE_NAME = 0x0400,
  HOOK_FILE_CREATE = 0x0420,
  HOOK_FILE_DELETE = 0x0423,
  HOOK_FILE_AT_END = 0x0424,
  HOOK_THREAD_START = 0x0501,
  HOOK_THREAD_END = 0x0502,
  HOOK_THREAD_AT_START = 0x0503,
  HOOK_THREAD_AT_END = 0x0504,
  HOOK_SWITCH = 0x0524,
  HOOK_SWITCH_BATCH = 0x0525,
  HOOK_READY_THREAD = 0x0532,
  HOOK_THREAD_RENAME = 0x0548,
  HOOK_MARK = 0x0f22,
  HOOK_SAMPLE = 0x0f2e,
  HOOK_MESSAGE_INTERRUPT = 0x0f32,
  HOOK_THREADED_DPC = 0x0f42,
  HOOK_INTERRUPT = 0x0f43,
  HOOK_DPC = 0x0f44,
  HOOK_TIMER_DPC = 0x0f45,
  HOOK_INTERVAL_SET = 0x0f48,
  HOOK_INTERVAL_AT_START = 0x0f49,
  HOOK_INTERVAL_AT_END = 0x0f4a,
  HOOK_IMAGE_UNLOAD = 0x1402,
  HOOK_IMAGE_AT_START = 0x1403,
  HOOK_IMAGE_AT_END = 0x1404,
  HOOK_IMAGE_LOAD = 0x140a,
  HOOK_STACK = 0x1820,
  HOOK_STACK_KEY_DELETE = 0x1823,
  HOOK_STACK_KEY_AT_END = 0x1824,
  HOOK_KERNEL_STACK_BY_KEY = 0x1825,
  HOOK_USER_STACK_BY_KEY = 0x1826,
};

typedef struct
{
  FgEtlLog *log;
  FgEtlRecord *record;
  FgBinary *in; /* its payload */
  gint64 time_ns;
  guint32 cpu;
} Event;

/* Returns: nanoseconds from time zero, rounded down; FG_NO_TIME, with @self failed, if that cannot be. */
static gint64
convert_time (Event *self, gint64 ticks)
{
  gint64 rate = self->log->ticks_per_second;
  gint64 elapsed = (gint64) ((guint64) ticks - (guint64) self->log->origin_ticks);
  gint64 seconds = elapsed / rate;

  if (seconds > -MAX_SECONDS && seconds < MAX_SECONDS)
    return seconds * FG_SECOND + elapsed % rate * FG_SECOND / rate;
  fg_binary_fail (self->in);
  return FG_NO_TIME;
}

/* Call this when the whole payload has been read. Returns: whether to keep an event at @time_ns. */
static gboolean
accept_at (Event *self, gint64 time_ns)
{
  FgEtlLog *log = self->log;

  if (self->in->has_failed)
    return FALSE;
  if (time_ns < 0)
    {
      log->n_early++;
      return FALSE;
    }
  log->first_event_ns = MIN (log->first_event_ns, time_ns);
  log->last_event_ns = MAX (log->last_event_ns, time_ns);
  return TRUE;
}

static gboolean
accept (Event *self)
{
  return accept_at (self, self->time_ns);
}

static void
count (Event *self, FgEtwSeries series)
{
  if (accept (self))
    fg_event_log_add (&self->log->etw.logs[series], self->time_ns);
}

/* Returns: the number of a text that is in the recording computer's code page, up to a zero byte. */
static guint32
read_narrow_name (Event *self)
{
  const char *bytes = (const char *) self->in->pos;
  gsize length = strnlen (bytes, fg_binary_get_available (self->in));
  g_autoptr (GString) name = g_string_new_len (bytes, (gssize) MIN (length, MAX_NAME_BYTES));

  fg_builder_warn_minor (self->log->etw.builder, length > MAX_NAME_BYTES,
                         _ ("A very long name was shortened"));
  fg_decode_fields (name);
  return fg_string_ids_add_string (&self->log->names, name->str);
}

static void
read_group_masks (Event *self)
{
  static const struct
  {
    guint mask;
    guint32 bit;
    FgEtwSeries series;
  } groups[] = {
    { 0, 0x1, FG_ETW_PROCESS_STARTS }, { 0, 0x2, FG_ETW_THREAD_STARTS },  { 0, 0x100, FG_ETW_READS },
    { 0, 0x100, FG_ETW_WRITES },       { 0, 0x2000, FG_ETW_HARD_FAULTS }, { 1, 0x4, FG_ETW_SWITCHES },
    { 1, 0x80, FG_ETW_DPCS },          { 1, 0x200, FG_ETW_WAKEUPS },      { 1, 0x4000, FG_ETW_INTERRUPTS },
  };
  guint32 masks[2];

  for (gsize i = 0; i < G_N_ELEMENTS (masks); i++)
    masks[i] = fg_binary_u32 (self->in);
  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    if ((masks[groups[i].mask] & groups[i].bit) != 0)
      self->log->etw.is_stated[groups[i].series] = TRUE;
}

static void
read_disk (Event *self, FgEtwSeries series)
{
  fg_etl_skip (self->record, 0, 8);
  guint32 size = fg_binary_u32 (self->in);
  fg_etl_skip (self->record, 0, 12);
  guint64 file = fg_etl_read_pointer (self->record);

  if (!accept (self))
    return;
  fg_event_log_add_amount (&self->log->etw.logs[series], self->time_ns, size);
  if (series == FG_ETW_WRITES)
    FG_VECTOR_PUSH (&self->log->writes, FgEtlWrite) = (FgEtlWrite){ self->time_ns, file, size };
}

static void
read_file_name (Event *self, gboolean is_start)
{
  guint64 file = fg_etl_read_pointer (self->record);
  g_autofree char *path = fg_binary_terminated_utf16 (self->in);
  g_autofree char *lower = g_ascii_strdown (path, -1);

  if (!self->in->has_failed)
    FG_VECTOR_PUSH (&self->log->files, FgEtlMeaning) =
        (FgEtlMeaning){ file, self->time_ns, strstr (lower, FG_ETW_RECORDER_FILE) != NULL, is_start };
}

/* The hooks of a process and of a thread end alike. */
static void
add_life (Event *self, guint32 pid, guint32 tid, guint32 name)
{
  guint member = self->record->id & 0xff;
  FgEtlLife life = { MAX (self->time_ns, 0), pid, tid, name, FG_NONE, FG_ETW_IS_THERE };

  if (self->in->has_failed)
    return;
  if (member == (HOOK_THREAD_START & 0xff) && accept (self))
    life.event = FG_ETW_STARTS;
  if (member == (HOOK_THREAD_END & 0xff))
    life.event = FG_ETW_ENDS;
  life.is_start = member == (HOOK_THREAD_START & 0xff) || member == (HOOK_THREAD_AT_START & 0xff);
  life.is_renaming = self->record->id == HOOK_THREAD_RENAME;
  FG_VECTOR_PUSH (&self->log->lives, FgEtlLife) = life;
}

/* Four zero bytes, or two pointers and a security identifier, whose second byte counts its parts. */
static void
skip_user (Event *self)
{
  FgBinary ahead = *self->in;

  if (fg_binary_u32 (&ahead) == 0)
    {
      *self->in = ahead;
      return;
    }
  fg_etl_skip (self->record, 2, 1);
  fg_etl_skip (self->record, 0, 6 + (gsize) 4 * fg_binary_u8 (self->in));
}

static void
read_process (Event *self)
{
  fg_etl_skip (self->record, 1, 0);
  guint32 pid = fg_binary_u32 (self->in);
  fg_etl_skip (self->record, self->record->version >= 3 ? 1 : 0, self->record->version >= 4 ? 16 : 12);
  skip_user (self);
  add_life (self, pid, FG_NONE, read_narrow_name (self));
}

/* Before Windows 10 a thread has no name. */
static void
read_thread (Event *self)
{
  guint32 pid = fg_binary_u32 (self->in);
  guint32 tid = fg_binary_u32 (self->in);
  FgBinary rest = *self->in;

  if (self->record->id != HOOK_THREAD_RENAME)
    fg_binary_skip (&rest, 7 * self->record->pointer_size + 8);

  g_autofree char *name = fg_binary_terminated_utf16 (&rest);
  if (tid != FG_NONE)
    add_life (self, pid, tid, fg_string_ids_add_string (&self->log->names, name));
}

static void
read_rundown (Event *self)
{
  guint32 pid = fg_binary_u32 (self->in);
  fg_etl_skip (self->record, 0, 4);
  guint32 handles = fg_binary_u32 (self->in);
  fg_etl_skip (self->record, 6, 4);
  guint64 working_set = fg_etl_read_pointer (self->record);
  guint64 commit = fg_etl_read_pointer (self->record);

  if (!self->in->has_failed)
    fg_etw_add_rundown (&self->log->etw, self->time_ns, pid,
                        (const double[]){ (double) working_set, (double) commit, handles });
}

static void
read_image (Event *self, gboolean is_start)
{
  FgEtlImage image = { .time_ns = self->time_ns, .is_start = is_start };

  image.base = fg_etl_read_pointer (self->record);
  image.size = fg_etl_read_pointer (self->record);
  image.pid = fg_binary_u32 (self->in);
  fg_etl_skip (self->record, 1, 28);

  g_autofree char *path = fg_binary_terminated_utf16 (self->in);
  if (!self->in->has_failed)
    fg_etl_images_add (self->log->images, &image, path);
}

/* @state: a KTHREAD_STATE */
static FgThreadState
convert_state (guint state)
{
  static const FgThreadState states[] = {
    FG_THREAD_UNKNOWN, /* Initialized */
    FG_THREAD_READY,   /* Ready */
    FG_THREAD_READY,   /* Running */
    FG_THREAD_READY,   /* Standby */
    FG_THREAD_UNKNOWN, /* Terminated */
    FG_THREAD_BLOCKED, /* Waiting */
    FG_THREAD_BLOCKED, /* Transition */
    FG_THREAD_READY,   /* DeferredReady */
  };

  return state < G_N_ELEMENTS (states) ? states[state] : FG_THREAD_BLOCKED;
}

static void
add_switch (Event *self, const FgEtlSwitch *change)
{
  if (!accept_at (self, change->time_ns))
    return;
  fg_event_log_add (&self->log->etw.logs[FG_ETW_SWITCHES], change->time_ns);
  FG_VECTOR_PUSH (&self->log->switches, FgEtlSwitch) = *change;
}

static void
read_switch (Event *self)
{
  FgEtlSwitch change = { self->time_ns, self->cpu };

  change.new_thread = fg_binary_u32 (self->in);
  change.old_thread = fg_binary_u32 (self->in);
  fg_binary_skip (self->in, 6);
  change.old_state = convert_state (fg_binary_u8 (self->in));
  add_switch (self, &change);
}

/* A batch has a time, a table of threads, their priorities, and a packet for each switch. A packet's low two
 * bits give its form, and its time counts from the packet before. It names only the thread that leaves, which
 * in the first two forms is the idle thread. */
static void
read_switch_batch (Event *self)
{
  static const struct
  {
    guint size;
    guint time_shift;
    guint thread_shift;
    guint reason_shift;
  } forms[] = { { 2, 2 }, { 4, 2 }, { 4, 15, 2, 9 }, { 8, 2, 32, 36 } };
  guint64 ticks = fg_binary_u64 (self->in);
  guint32 tids[BATCH_THREADS];

  for (gsize i = 0; i < BATCH_THREADS; i++)
    tids[i] = fg_binary_u32 (self->in);
  fg_binary_skip (self->in, BATCH_THREADS);
  while (fg_binary_has (self->in, forms[0].size))
    {
      guint form = *self->in->pos & 3;
      guint64 packet = fg_binary_uint (self->in, forms[form].size);
      gboolean waits = (packet >> forms[form].reason_shift & 63) < N_WAIT_REASONS;

      ticks += (guint32) packet >> forms[form].time_shift;

      gint64 time_ns = convert_time (self, (gint64) ticks);
      self->log->n_late_switches += time_ns > self->time_ns;
      add_switch (self,
                  &(FgEtlSwitch){ MIN (time_ns, self->time_ns), self->cpu,
                                  form < 2 ? 0 : tids[(packet >> forms[form].thread_shift) % BATCH_THREADS],
                                  waits ? FG_THREAD_BLOCKED : FG_THREAD_READY, FG_UNNAMED_THREAD });
    }
}

static void
read_ready_thread (Event *self)
{
  guint32 tid = fg_binary_u32 (self->in);
  fg_binary_skip (self->in, 2);
  guint8 flags = fg_binary_u8 (self->in);

  if (!accept (self))
    return;
  count (self, FG_ETW_WAKEUPS);
  FG_VECTOR_PUSH (&self->log->wakeups, FgEtlWakeup) =
      (FgEtlWakeup){ self->time_ns, tid, (guint16) self->cpu, flags & READIED_IN_DPC };
}

static void
read_driver_call (Event *self)
{
  guint16 hook = self->record->id;
  gboolean is_interrupt = hook == HOOK_INTERRUPT || hook == HOOK_MESSAGE_INTERRUPT;
  gint64 start_ns = convert_time (self, fg_binary_i64 (self->in));
  guint64 routine = fg_etl_read_pointer (self->record);

  if (!accept (self))
    return;
  /* xperf's text has no threaded DPCs among its DPCs, and both must give one count. */
  if (hook != HOOK_THREADED_DPC)
    count (self, is_interrupt ? FG_ETW_INTERRUPTS : FG_ETW_DPCS);
  FG_VECTOR_PUSH (&self->log->driver_calls, FgEtlDriverCall) =
      (FgEtlDriverCall){ self->time_ns, MAX (self->time_ns - start_ns, 0), routine, is_interrupt };
}

static void
read_mark (Event *self)
{
  if (accept (self))
    FG_VECTOR_PUSH (&self->log->marks, FgEtlMark) = (FgEtlMark){ self->time_ns, read_narrow_name (self) };
}

static void
read_sample (Event *self)
{
  guint64 address = fg_etl_read_pointer (self->record);
  guint32 tid = fg_binary_u32 (self->in);

  if (accept (self))
    FG_VECTOR_PUSH (&self->log->samples, FgEtlSample) =
        (FgEtlSample){ self->time_ns, address, tid, self->cpu };
}

/* Other sources than 0 count such things as cache misses. */
static void
read_interval (Event *self)
{
  guint32 source = fg_binary_u32 (self->in);
  gint64 interval_ns = (gint64) fg_binary_u32 (self->in) * 100;

  if (source == 0 && interval_ns > 0)
    FG_VECTOR_PUSH (&self->log->intervals, FgEtlInterval) = (FgEtlInterval){ self->time_ns, interval_ns };
}

/* Reads addresses up to the payload's end. Returns: the stack's number. */
static guint32
read_addresses (Event *self)
{
  FgVector *addresses = &self->log->addresses;
  gsize depth = fg_binary_get_available (self->in) / self->record->pointer_size;

  if (depth == 0)
    return FG_STRING_ID_EMPTY;
  addresses->len = 0;

  guint64 *all = fg_vector_extend (addresses, depth);
  FgEtlRecord record = *self->record;
  for (gsize i = 0; i < depth; i++)
    all[i] = fg_etl_read_pointer (&record);
  return fg_string_ids_add (&self->log->stacks,
                            (FgText){ addresses->data, addresses->len * sizeof (guint64) });
}

static void
read_stack (Event *self)
{
  FgEtlStackPart part = { .written_ns = self->time_ns, .stack = FG_NONE };

  part.event_ns = convert_time (self, fg_binary_i64 (self->in));
  fg_etl_skip (self->record, 0, 4);
  part.tid = fg_binary_u32 (self->in);
  /* An idle sample needs no stack. */
  if (part.tid == 0)
    return;
  if (self->record->id == HOOK_STACK)
    part.stack = read_addresses (self);
  else
    part.key = fg_etl_read_pointer (self->record);
  if (!self->in->has_failed)
    FG_VECTOR_PUSH (&self->log->stack_parts, FgEtlStackPart) = part;
}

static void
read_stack_key (Event *self)
{
  guint64 key = fg_etl_read_pointer (self->record);

  if (!self->in->has_failed)
    FG_VECTOR_PUSH (&self->log->stack_keys, FgEtlMeaning) =
        (FgEtlMeaning){ key, -self->time_ns, read_addresses (self), TRUE };
}

static void
read_kernel_event (Event *self)
{
  guint16 hook = self->record->id;

  switch (hook)
    {
    case HOOK_GROUP_MASKS:
    case HOOK_GROUP_MASKS_AT_END:
      read_group_masks (self);
      break;
    case HOOK_DISK_READ:
    case HOOK_DISK_WRITE:
      read_disk (self, hook == HOOK_DISK_READ ? FG_ETW_READS : FG_ETW_WRITES);
      break;
    case HOOK_HARD_FAULT:
      count (self, FG_ETW_HARD_FAULTS);
      break;
    case HOOK_FILE_NAME:
    case HOOK_FILE_CREATE:
    case HOOK_FILE_DELETE:
    case HOOK_FILE_AT_END:
      read_file_name (self, hook == HOOK_FILE_NAME || hook == HOOK_FILE_CREATE);
      break;
    case HOOK_PROCESS_START:
    case HOOK_PROCESS_END:
    case HOOK_PROCESS_AT_START:
    case HOOK_PROCESS_AT_END:
      read_process (self);
      break;
    case HOOK_PROCESS_RUNDOWN:
      read_rundown (self);
      break;
    case HOOK_THREAD_START:
    case HOOK_THREAD_END:
    case HOOK_THREAD_AT_START:
    case HOOK_THREAD_AT_END:
    case HOOK_THREAD_RENAME:
      read_thread (self);
      break;
    case HOOK_PROCESS_IMAGE_LOAD:
    case HOOK_IMAGE_LOAD:
    case HOOK_IMAGE_AT_START:
    case HOOK_IMAGE_UNLOAD:
    case HOOK_IMAGE_AT_END:
      read_image (self, hook != HOOK_IMAGE_UNLOAD && hook != HOOK_IMAGE_AT_END);
      break;
    case HOOK_SWITCH:
      read_switch (self);
      break;
    case HOOK_SWITCH_BATCH:
      read_switch_batch (self);
      break;
    case HOOK_READY_THREAD:
      read_ready_thread (self);
      break;
    case HOOK_DPC:
    case HOOK_TIMER_DPC:
    case HOOK_THREADED_DPC:
    case HOOK_INTERRUPT:
    case HOOK_MESSAGE_INTERRUPT:
      read_driver_call (self);
      break;
    case HOOK_MARK:
      read_mark (self);
      break;
    case HOOK_SAMPLE:
      read_sample (self);
      break;
    case HOOK_INTERVAL_SET:
    case HOOK_INTERVAL_AT_START:
    case HOOK_INTERVAL_AT_END:
      read_interval (self);
      break;
    case HOOK_STACK:
    case HOOK_KERNEL_STACK_BY_KEY:
    case HOOK_USER_STACK_BY_KEY:
      read_stack (self);
      break;
    case HOOK_STACK_KEY_DELETE:
    case HOOK_STACK_KEY_AT_END:
      read_stack_key (self);
      break;
    default:
      break;
    }
}

/* Returns: FALSE if the event is too short for its kind, or has an impossible time. */
gboolean
fg_etl_read_event (FgEtlLog *self, FgEtlRecord *record, guint32 cpu)
{
  Event event = { self, record, &record->payload, .cpu = cpu };
  FgEtlPresent present;

  if (record->provider != NULL && !fg_etl_parse_present (record, &present))
    return TRUE;
  event.time_ns = convert_time (&event, record->ticks);
  if (event.time_ns == FG_NO_TIME)
    return FALSE;
  self->last_record_ns = MAX (self->last_record_ns, event.time_ns);
  if (record->provider == NULL)
    read_kernel_event (&event);
  else if (accept (&event))
    {
      present.time_ns = event.time_ns;
      FG_VECTOR_PUSH (&self->presents, FgEtlPresent) = present;
    }
  return !record->payload.has_failed;
}
