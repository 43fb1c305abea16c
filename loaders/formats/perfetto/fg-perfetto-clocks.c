/* Brings the times of all clocks onto one, by snapshots that read several at the same instant. The first
 * clock in use is the reference. Sums wrap, as they are unsigned, and only the result is checked. */
#include "fg-perfetto-trace.h"

#define UNIX_CLOCK 1
#define FIRST_SEQUENCE_CLOCK 64
#define LAST_SEQUENCE_CLOCK 127

enum
{
  SNAPSHOT_CLOCK = 1,
  SNAPSHOT_PRIMARY_CLOCK = 2,

  CLOCK_ID = 1,
  CLOCK_TIMESTAMP = 2,
  CLOCK_IS_INCREMENTAL = 3,
  CLOCK_UNIT_NS = 4,
};

typedef struct
{
  gboolean is_related; /* its offset is known */
  gboolean is_incremental;
  guint64 offset_ns; /* added to its time, this gives the reference's */
  guint64 unit_ns;
  guint64 now_ns; /* its last reading, to which an incremental clock's packets add */
} Clock;

void
fg_perfetto_clocks_init (FgPerfettoClocks *self)
{
  *self = (FgPerfettoClocks){ .clocks = FG_VECTOR_INIT (Clock), .primary = FG_PERFETTO_BOOT_CLOCK };
}

void
fg_perfetto_clocks_clear (FgPerfettoClocks *self)
{
  fg_pair_map_clear (&self->ids);
  fg_vector_clear (&self->clocks);
}

static inline gboolean
is_of_sequence (guint32 id)
{
  return id >= FIRST_SEQUENCE_CLOCK && id <= LAST_SEQUENCE_CLOCK;
}

/* Returns: (transfer none): valid until the next call. */
static inline Clock *
get_clock (FgPerfettoClocks *self, guint32 sequence, guint32 id)
{
  guint32 index = fg_pair_map_number (&self->ids, is_of_sequence (id) ? sequence : FG_NONE, id);

  if (G_UNLIKELY (index == self->clocks.len))
    FG_VECTOR_PUSH (&self->clocks, Clock) = (Clock){ .unit_ns = 1 };
  return &FG_VECTOR_AT (&self->clocks, Clock, index);
}

static void
make_reference (FgPerfettoClocks *self, Clock *clock)
{
  clock->is_related = TRUE;
  self->has_reference = TRUE;
}

/* Returns: the id of the clock that it has set. */
static guint32
read_reading (FgPerfettoClocks *self, guint32 sequence, const FgProtobuf *reading)
{
  guint64 values[CLOCK_UNIT_NS + 1] = { 0 };

  for (FgProtobuf field = fg_protobuf_enter (reading); fg_protobuf_next (&field);)
    if (field.number < G_N_ELEMENTS (values))
      values[field.number] = field.value;

  Clock *clock = get_clock (self, sequence, (guint32) values[CLOCK_ID]);
  clock->is_incremental = values[CLOCK_IS_INCREMENTAL] != 0 && is_of_sequence ((guint32) values[CLOCK_ID]);
  clock->unit_ns = MAX (values[CLOCK_UNIT_NS], 1);
  clock->now_ns = values[CLOCK_TIMESTAMP] * clock->unit_ns;
  return (guint32) values[CLOCK_ID];
}

/* Returns: how well the clock serves to place the others of its snapshot; 0 for not at all. */
static guint
rate_anchor (FgPerfettoClocks *self, guint32 sequence, guint32 id)
{
  if (self->has_reference && !get_clock (self, sequence, id)->is_related)
    return 0;
  if (id == self->primary)
    return 3;
  return is_of_sequence (id) ? 1 : 2;
}

void
fg_perfetto_read_snapshot (FgPerfettoClocks *self, guint32 sequence, const FgProtobuf *snapshot)
{
  g_auto (FgVector) ids = FG_VECTOR_INIT (guint32);
  guint32 anchor_id = 0;
  guint best = 0;

  for (FgProtobuf field = fg_protobuf_enter (snapshot); fg_protobuf_next (&field);)
    if (field.number == SNAPSHOT_CLOCK)
      FG_VECTOR_PUSH (&ids, guint32) = read_reading (self, sequence, &field);
    else if (field.number == SNAPSHOT_PRIMARY_CLOCK && field.value != 0)
      self->primary = (guint32) field.value;
  for (gsize i = 0; i < ids.len; i++)
    {
      guint rating = rate_anchor (self, sequence, FG_VECTOR_AT (&ids, guint32, i));

      if (rating > best)
        {
          best = rating;
          anchor_id = FG_VECTOR_AT (&ids, guint32, i);
        }
    }
  if (best == 0 || *snapshot->is_damaged)
    return;

  const Clock *anchor = get_clock (self, sequence, anchor_id);
  guint64 instant_ns = anchor->now_ns + anchor->offset_ns;
  self->has_reference = TRUE;
  for (gsize i = 0; i < ids.len; i++)
    {
      Clock *clock = get_clock (self, sequence, FG_VECTOR_AT (&ids, guint32, i));

      clock->offset_ns = instant_ns - clock->now_ns;
      clock->is_related = TRUE;
    }
}

static gint64
check_time (guint64 sum_ns)
{
  gint64 time_ns = (gint64) sum_ns;

  return time_ns >= -FG_TIME_LIMIT_NS && time_ns <= FG_TIME_LIMIT_NS ? time_ns : FG_NO_TIME;
}

/* @clock_id is 0 for the primary clock. An incremental clock moves on by @time.
 * Returns: FG_NO_TIME if it cannot be placed. */
gint64
fg_perfetto_convert_time (FgPerfettoClocks *self, guint32 sequence, guint32 clock_id, guint64 time)
{
  Clock *clock = get_clock (self, sequence, clock_id != 0 ? clock_id : self->primary);

  clock->now_ns = time * clock->unit_ns + (clock->is_incremental ? clock->now_ns : 0);
  if (G_UNLIKELY (!self->has_reference && !is_of_sequence (clock_id)))
    make_reference (self, clock);
  return clock->is_related ? check_time (clock->now_ns + clock->offset_ns) : FG_NO_TIME;
}

/* For a packet whose time is not needed, but may be a step of an incremental clock. */
void
fg_perfetto_pass_time (FgPerfettoClocks *self, guint32 sequence, guint32 clock_id, guint64 time)
{
  if (is_of_sequence (clock_id))
    fg_perfetto_convert_time (self, sequence, clock_id, time);
}

/* Returns: FG_NO_TIME if no snapshot holds the time of day. */
gint64
fg_perfetto_get_unix_ns (const FgPerfettoClocks *self, gint64 time_ns)
{
  guint32 index = fg_pair_map_lookup (&self->ids, FG_NONE, UNIX_CLOCK);
  const Clock *clock = index != FG_NONE ? &FG_VECTOR_AT (&self->clocks, Clock, index) : NULL;

  return clock != NULL && clock->is_related ? check_time ((guint64) time_ns - clock->offset_ns) : FG_NO_TIME;
}
