/* The inflated bytes, record by record. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-binary.h"
#include "fg-cprh-history.h"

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
  FgReader *reader;
  FgBinary *in;
  FgVector parents; /* Parent */
  GError *error;
} Parser;

static gboolean
refuse (Parser *self, const char *cause)
{
  fg_binary_sync (self->in);
  g_set_error (&self->error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED,
               /* Translators: %s is a sentence that says what is damaged */
               _ ("Interval %llu, before byte %llu of the inflated data: %s"),
               (unsigned long long) self->history->intervals.len + 1,
               (unsigned long long) fg_reader_get_offset (self->reader), cause);
  return FALSE;
}

static gboolean
read_text (Parser *self, const char **text)
{
  /* With the longest number's bytes at hand, a failure to read one is not the end of the input. */
  gboolean has_room = fg_binary_has (self->in, FG_MAX_VARINT_BYTES);
  guint64 length = fg_binary_varint (self->in);

  if (length > MAX_TEXT_BYTES || (has_room && self->in->has_failed))
    return refuse (self, _ ("It has a name of impossible length"));

  const char *bytes = (const char *) fg_binary_take (self->in, length);
  if (self->in->has_failed)
    return FALSE;
  *text = fg_builder_intern (self->history->builder, bytes, (gssize) length);
  return TRUE;
}

static gboolean
read_range (Parser *self)
{
  FgVector *ranges = &self->history->ranges;
  FgCprhRange range = { .depth = (guint32) self->parents.len };

  if (range.depth >= MAX_DEPTH)
    return refuse (self, _ ("It has a tree of impossible depth"));
  if (!read_text (self, &range.name))
    return FALSE;
  range.sort_order = fg_binary_i32 (self->in);
  range.count = fg_binary_u32 (self->in);
  range.self = range.total = fg_binary_u32 (self->in);
  range.min = fg_binary_u32 (self->in);
  range.max = fg_binary_u32 (self->in);

  gint32 n_children = fg_binary_i32 (self->in);
  if (self->in->has_failed)
    return FALSE;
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
  FgBinary *in = self->in;
  FgCprhInterval interval = { .first_range = self->history->ranges.len };

  interval.elapsed = fg_binary_u32 (in);
  interval.date = fg_binary_u64 (in);
  interval.sample_rate = fg_binary_i32 (in);
  interval.buffer_size = fg_binary_i32 (in);
  interval.buffer_count = fg_binary_i32 (in);
  interval.working_set = fg_binary_u64 (in);
  interval.memory_use = fg_binary_u64 (in);
  interval.total_page_faults = fg_binary_u32 (in);
  for (gsize i = 0; i < FG_CPRH_N_CPU_TIMES; i++)
    interval.cpu_times[i] = fg_binary_u64 (in);
  interval.page_faults = fg_binary_u32 (in);
  if (!read_text (self, &interval.song) || !read_text (self, &interval.state))
    return FALSE;
  interval.objects = fg_binary_i32 (in);
  interval.zombies = fg_binary_i32 (in);
  interval.running_racks = fg_binary_i32 (in);
  interval.loaded_racks = fg_binary_i32 (in);
  interval.queue_use = fg_binary_i32 (in);
  if (!read_tree (self))
    return FALSE;
  interval.n_ranges = self->history->ranges.len - interval.first_range;
  FG_VECTOR_PUSH (&self->history->intervals, FgCprhInterval) = interval;
  return TRUE;
}

static gboolean
read_header (FgCprhHistory *self, FgBinary *in, gint32 *n_intervals, GError **error)
{
  fg_binary_skip (in, strlen ("CPRH"));

  /* Another version's header may be shorter. */
  gint32 version = fg_binary_i32 (in);
  if (version != 1 && !in->has_failed)
    {
      g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED,
                   _ ("This Cantabile profile is version %d, and only version 1 can be read"), version);
      return FALSE;
    }
  self->factor_numerator = fg_binary_i64 (in);
  self->factor_denominator = fg_binary_i64 (in);
  self->queue_size = fg_binary_i32 (in);
  *n_intervals = fg_binary_i32 (in);
  if (in->has_failed)
    {
      g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED,
                           _ ("The file ends within its header"));
      return FALSE;
    }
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
  FgBinary in = fg_binary_for_stream (reader);
  Parser parser = { self, reader, &in, FG_VECTOR_INIT (Parent), NULL };
  gint32 n_stated = 0;
  gint32 n_read = 0;

  if (!read_header (self, &in, &n_stated, error))
    return FALSE;
  while (n_read < n_stated && read_interval (&parser))
    n_read++;
  fg_binary_sync (&in);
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
