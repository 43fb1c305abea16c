/* The inflated bytes, record by record. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-binary.h"
#include "fg-cprh-history.h"

#define HEADER_BYTES 32
#define INTERVAL_HEAD_BYTES 88
#define INTERVAL_TAIL_BYTES 20
#define RANGE_BYTES 24

/* Each is far above what an audio engine can give. */
#define MAX_INTERVALS 10000000
#define MAX_CHILDREN 1000000
#define MAX_DEPTH 1000
#define MAX_TEXT_BYTES (1 << 20)

/* A range whose children are still being read. */
typedef struct
{
  gsize range;
  gint32 n_children_left;
} Parent;

/* Its functions return FALSE at the end of the input too; only a refusal sets @error. */
typedef struct
{
  FgCprhHistory *history;
  FgReader *in;
  FgVector parents; /* Parent */
  GError *error;
} Parser;

static gint32
take_i32 (FgReader *in)
{
  return (gint32) fg_take_u32 (in);
}

static guint64
take_u64 (FgReader *in)
{
  guint64 low = fg_take_u32 (in);

  return low | (guint64) fg_take_u32 (in) << 32;
}

static gboolean
refuse (Parser *self, const char *cause)
{
  g_set_error (&self->error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED,
               /* Translators: %s is a sentence that says what is damaged */
               _ ("Interval %llu, before byte %llu of the inflated data: %s"),
               (unsigned long long) self->history->intervals.len + 1,
               (unsigned long long) fg_reader_get_offset (self->in), cause);
  return FALSE;
}

static gboolean
read_text (Parser *self, const char **text)
{
  guint64 length = 0;
  gboolean has_more = TRUE;

  for (guint shift = 0; has_more && shift < 35; shift += 7)
    {
      if (!fg_reader_need (self->in, 1))
        return FALSE;
      length |= (guint64) (*self->in->pos & 0x7f) << shift;
      has_more = *self->in->pos++ >= 0x80;
    }
  if (has_more || length > MAX_TEXT_BYTES)
    return refuse (self, _ ("It has a name of impossible length"));
  if (!fg_reader_need (self->in, (gsize) length))
    return FALSE;
  *text = fg_builder_intern (self->history->builder, (const char *) self->in->pos, (gssize) length);
  self->in->pos += length;
  return TRUE;
}

static gboolean
read_range (Parser *self)
{
  FgVector *ranges = &self->history->ranges;
  FgCprhRange range = { .depth = (guint32) self->parents.len };

  if (range.depth >= MAX_DEPTH)
    return refuse (self, _ ("It has a tree of impossible depth"));
  if (!read_text (self, &range.name) || !fg_reader_need (self->in, RANGE_BYTES))
    return FALSE;
  range.sort_order = take_i32 (self->in);
  range.count = fg_take_u32 (self->in);
  range.self = range.total = fg_take_u32 (self->in);
  range.min = fg_take_u32 (self->in);
  range.max = fg_take_u32 (self->in);

  gint32 n_children = take_i32 (self->in);
  if (n_children > MAX_CHILDREN)
    return refuse (self, _ ("It has an impossible count of ranges"));
  if (range.depth > 0)
    {
      Parent *parent = &FG_VECTOR_AT (&self->parents, Parent, range.depth - 1);
      FgCprhRange *above = &FG_VECTOR_AT (ranges, FgCprhRange, parent->range);

      above->self -= MIN (above->self, range.total);
      parent->n_children_left--;
    }
  FG_VECTOR_PUSH (&self->parents, Parent) = (Parent){ ranges->len, n_children };
  FG_VECTOR_PUSH (ranges, FgCprhRange) = range;
  return TRUE;
}

static gboolean
read_tree (Parser *self)
{
  FgVector *parents = &self->parents;

  do
    {
      if (!read_range (self))
        return FALSE;
      while (parents->len > 0 && FG_VECTOR_AT (parents, Parent, parents->len - 1).n_children_left <= 0)
        parents->len--;
    }
  while (parents->len > 0);
  return TRUE;
}

static gboolean
read_interval (Parser *self)
{
  FgReader *in = self->in;
  FgCprhInterval interval = { .first_range = self->history->ranges.len };

  if (!fg_reader_need (in, INTERVAL_HEAD_BYTES))
    return FALSE;
  interval.elapsed = fg_take_u32 (in);
  interval.date = take_u64 (in);
  interval.sample_rate = take_i32 (in);
  interval.buffer_size = take_i32 (in);
  interval.buffer_count = take_i32 (in);
  interval.working_set = take_u64 (in);
  interval.memory_use = take_u64 (in);
  interval.total_page_faults = fg_take_u32 (in);
  for (gsize i = 0; i < FG_CPRH_N_CPU_TIMES; i++)
    interval.cpu_times[i] = take_u64 (in);
  interval.page_faults = fg_take_u32 (in);
  if (!read_text (self, &interval.song) || !read_text (self, &interval.state)
      || !fg_reader_need (in, INTERVAL_TAIL_BYTES))
    return FALSE;
  interval.objects = take_i32 (in);
  interval.zombies = take_i32 (in);
  interval.running_racks = take_i32 (in);
  interval.loaded_racks = take_i32 (in);
  interval.queue_use = take_i32 (in);
  if (!read_tree (self))
    return FALSE;
  interval.n_ranges = self->history->ranges.len - interval.first_range;
  FG_VECTOR_PUSH (&self->history->intervals, FgCprhInterval) = interval;
  return TRUE;
}

static gboolean
read_header (FgCprhHistory *self, FgReader *in, gint32 *n_intervals, GError **error)
{
  gboolean is_whole = fg_reader_need (in, HEADER_BYTES);

  /* Another version's header may be shorter. */
  if (fg_reader_get_available (in) >= 8)
    {
      in->pos += strlen ("CPRH");

      gint32 version = take_i32 (in);
      if (version != 1)
        {
          g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED,
                       _ ("This Cantabile profile is version %d, and only version 1 can be read"), version);
          return FALSE;
        }
    }
  if (!is_whole)
    {
      g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED,
                           _ ("The file ends within its header"));
      return FALSE;
    }
  self->factor_numerator = (gint64) take_u64 (in);
  self->factor_denominator = (gint64) take_u64 (in);
  self->queue_size = take_i32 (in);
  *n_intervals = take_i32 (in);
  if (*n_intervals < 0 || *n_intervals > MAX_INTERVALS)
    {
      g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED,
                   _ ("The header gives an impossible count of intervals, %d"), *n_intervals);
      return FALSE;
    }
  return TRUE;
}

/* Fills in the header's fields, and every whole interval with its ranges. */
gboolean
fg_cprh_parse (FgCprhHistory *self, FgReader *reader, GError **error)
{
  Parser parser = { self, reader, FG_VECTOR_INIT (Parent), NULL };
  gint32 n_stated = 0;
  gint32 n_read = 0;

  if (!read_header (self, reader, &n_stated, error))
    return FALSE;
  while (n_read < n_stated && read_interval (&parser))
    n_read++;
  fg_vector_clear (&parser.parents);
  if (parser.error != NULL)
    {
      g_propagate_error (error, parser.error);
      return FALSE;
    }
  if (n_read < n_stated)
    fg_builder_warn (self->builder, 1, _ ("The file ends early; whole intervals: %d of %d"), n_read,
                     n_stated);
  else if (fg_reader_need (reader, 1))
    fg_builder_warn (self->builder, 1,
                     _ ("What follows the last interval, from inflated byte %llu, was left out"),
                     (unsigned long long) fg_reader_get_offset (reader));
  return TRUE;
}
