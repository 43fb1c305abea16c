/* The hlprofile.dump of the HashLink VM; see docs/formats/hashlink.md. All is little-endian.
 *
 *   header   "PROF", i32 version, i32 samples a second
 *   record   f64 Unix seconds, i32 thread, u32 word
 *     sample   word = 1 << 31 | collecting << 30 | count; then the entries, innermost first:
 *                i32 -1                                unresolved
 *                i32 file, i32 line, i32 units, UTF-16 definition
 *                i32 file | 1 << 31, i32 line          reference
 *     event    word = code, 0 for the end of a frame; i32 size, payload
 *   trailer  f64 -1, i32 count, then for each named thread: i32 thread, i32 size, UTF-8 */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-arguments-json.h"
#include "fg-binary.h"
#include "fg-decode.h"
#include "fg-hashlink-memo.h"
#include "fg-hashlink-sampling.h"
#include "fg-hashlink-stacks.h"
#include "fg-loader.h"
#include "fg-pair-map.h"

#define TOP_BIT (1U << 31)
#define COLLECTING_BIT (1U << 30)
#define FIRST_VERSION_WITH_TRAILER 0x010d00
/* Threads race to write, so records can be this far out of order with no fault of the clock's. */
#define RACE_NS (10 * FG_MS)
/* A timestamp beyond these limits is damage: a crash can leave zeros or rubbish at the end of a file. */
#define MAX_STEP_BACK_S 86400.0
#define MAX_LENGTH_S 1e8

typedef enum
{
  READ_OK,
  READ_CUT,
  READ_DAMAGED,
} ReadStatus;

typedef struct
{
  guint32 thread;
  guint32 track;
  FgHashlinkPath path;
} Thread;

typedef struct
{
  FgReader *reader;
  FgBinary in;
  FgBuilder *builder;
  FgHashlinkStacks *stacks;
  FgHashlinkMemo memo;
  guint32 version;
  gint32 rate_hz;
  FgPairMap thread_ids;
  FgVector threads; /* Thread */
  FgVector entries; /* FgHashlinkEntry, of the sample being read */
  GString *text;

  double origin_s;
  gint64 latest_ns;
  gint64 set_back_ns; /* how far the clock has been set back in all */
  guint32 frame_thread;
  gint64 frame_start_ns;
  guint64 record_offset;
  guint64 n_resolved;
  guint64 n_unresolved;
} Dump;

static guint64
get_offset (const Dump *self)
{
  fg_binary_sync (&self->in);
  return fg_reader_get_offset (self->reader);
}

/* Reads a count, and that many items. */
static ReadStatus
read_items (FgBinary *in, gsize item_size, FgBinary *items)
{
  guint64 size = (guint64) fg_binary_u32 (in) * item_size;

  if (size >= FG_MAX_RECORD_BYTES)
    return READ_DAMAGED;
  *items = fg_binary_block (in, size);
  return in->has_failed ? READ_CUT : READ_OK;
}

/* Returns: whether the bytes were printable UTF-16. */
static gboolean
decode_utf16 (const FgBinary *units, GString *text)
{
  return fg_decode_utf16le (units->pos, fg_binary_get_available (units), text);
}

static Thread *
get_thread (Dump *self, guint32 id)
{
  guint32 index = fg_pair_map_intern (&self->thread_ids, id, 0, (guint32) self->threads.len);

  if (G_UNLIKELY (index == self->threads.len))
    {
      g_autofree char *name = index == 0 ? g_strdup ("Main") : g_strdup_printf ("Thread %u", id);
      guint32 thread = fg_builder_add_thread (self->builder, name);
      guint32 track = fg_builder_add_track (self->builder, thread, FG_LAYER_SAMPLES, FG_TRACK_TIMED);

      FG_VECTOR_PUSH (&self->threads, Thread) =
          (Thread){ thread, track, fg_hashlink_path_new (fg_builder_get_root (self->builder, track)) };
    }
  return &FG_VECTOR_AT (&self->threads, Thread, index);
}

static gboolean
is_plausible (const Dump *self, double seconds)
{
  double since_s = seconds - self->origin_s + (double) self->set_back_ns / 1e9;

  return since_s < MAX_LENGTH_S && since_s > (double) self->latest_ns / 1e9 - MAX_STEP_BACK_S
         && (double) self->set_back_ns / 1e9 < MAX_LENGTH_S;
}

/* Subtracts the origin before scaling, because Unix time in a double has little precision left. */
static gint64
advance_clock (Dump *self, double seconds)
{
  gint64 time_ns = (gint64) llrint ((seconds - self->origin_s) * 1e9) + self->set_back_ns;

  if (G_UNLIKELY (time_ns < self->latest_ns - RACE_NS))
    {
      fg_builder_warn (self->builder, 1,
                       _ ("The clock was set back during the recording; later samples were moved to follow "
                          "the earlier ones"));
      self->set_back_ns += self->latest_ns - time_ns;
      time_ns = self->latest_ns;
    }
  self->latest_ns = MAX (self->latest_ns, time_ns);
  return MAX (time_ns, 0);
}

static ReadStatus
read_entries (Dump *self, guint32 count)
{
  FgBinary *in = &self->in;

  self->entries.len = 0;
  for (guint32 i = 0; i < count; i++)
    {
      guint32 file = fg_binary_u32 (in);

      if (G_UNLIKELY (file == G_MAXUINT32))
        continue;

      FgHashlinkEntry entry = { (guint64) (file & ~TOP_BIT) << 32 | fg_binary_u32 (in), FG_NONE };
      if (G_UNLIKELY (in->has_failed))
        return READ_CUT;
      if (G_UNLIKELY ((file & TOP_BIT) == 0))
        {
          FgBinary units = { 0 };
          ReadStatus status = read_items (in, 2, &units);

          if (status != READ_OK)
            return status;
          decode_utf16 (&units, self->text);
          entry.site = fg_hashlink_stacks_define (self->stacks, self->text->str);
          fg_hashlink_memo_clear (&self->memo);
        }
      FG_VECTOR_PUSH (&self->entries, FgHashlinkEntry) = entry;
    }
  self->n_resolved += self->entries.len;
  self->n_unresolved += count - self->entries.len;
  return READ_OK;
}

/* @stack: (inout): gets its node and detail */
static ReadStatus
read_stack (Dump *self, FgHashlinkMemoRecord *stack)
{
  FgBinary *in = &self->in;
  gsize size = (gsize) stack->n_entries * FG_HASHLINK_REFERENCE_BYTES;
  gboolean is_buffered = fg_binary_get_available (in) >= size;

  if (is_buffered && fg_hashlink_memo_look_up (&self->memo, stack, in->pos))
    {
      fg_binary_skip (in, size);
      self->n_resolved += stack->n_entries;
      return READ_OK;
    }

  guint64 offset = get_offset (self);
  guint64 n_undefined = fg_hashlink_stacks_count_undefined (self->stacks);
  ReadStatus status = read_entries (self, stack->n_entries);
  if (status != READ_OK)
    return stack->n_entries <= FG_MAX_STACK_DEPTH ? status : READ_DAMAGED;

  Thread *thread = get_thread (self, stack->thread_id);
  stack->node = fg_hashlink_stacks_resolve (self->stacks, &thread->path, &self->entries, &stack->detail);

  gboolean is_all_references = self->entries.len == stack->n_entries && get_offset (self) - offset == size;
  if (is_buffered && is_all_references && fg_hashlink_stacks_count_undefined (self->stacks) == n_undefined)
    fg_hashlink_memo_add (&self->memo, stack, in->pos - size);
  return READ_OK;
}

static ReadStatus
read_sample (Dump *self, double seconds, guint32 thread_id, guint32 word)
{
  FgHashlinkMemoRecord stack = { .thread_id = thread_id, .n_entries = word & (COLLECTING_BIT - 1) };
  ReadStatus status = read_stack (self, &stack);

  if (status != READ_OK)
    return status;
  if ((word & COLLECTING_BIT) != 0)
    stack.node = fg_hashlink_stacks_add_collection (self->stacks, stack.node);
  fg_builder_add_sample (self->builder, get_thread (self, thread_id)->track, advance_clock (self, seconds),
                         stack.node, stack.detail);
  return READ_OK;
}

static void
end_frame (Dump *self, guint32 thread, gint64 time_ns)
{
  if (self->frame_thread == FG_NONE)
    self->frame_thread = thread;
  if (self->frame_thread != thread)
    return;
  time_ns = MAX (time_ns, self->frame_start_ns);
  fg_builder_add_frame (self->builder, &FG_FRAME_INIT (self->frame_start_ns, time_ns));
  self->frame_start_ns = time_ns;
}

static ReadStatus
read_event (Dump *self, double seconds, guint32 thread_id, guint32 code)
{
  FgBinary payload = { 0 };
  ReadStatus status = read_items (&self->in, 1, &payload);

  if (status != READ_OK)
    return status;

  gboolean is_text = decode_utf16 (&payload, self->text) && fg_binary_get_available (&payload) > 0;
  guint32 thread = get_thread (self, thread_id)->thread;
  gint64 time_ns = advance_clock (self, seconds);
  if (code == 0)
    {
      end_frame (self, thread, time_ns);
      return READ_OK;
    }

  if (!is_text)
    g_string_printf (self->text, "Event %u", code);
  fg_builder_add_marker (self->builder, &(FgMarker){ time_ns, 0, self->text->str, thread,
                                                     fg_arguments_add_number (self->builder, "code", code) });
  return READ_OK;
}

static ReadStatus
read_trailer (Dump *self)
{
  for (guint32 count = fg_binary_u32 (&self->in); count > 0; count--)
    {
      guint32 index = fg_pair_map_lookup (&self->thread_ids, fg_binary_u32 (&self->in), 0);
      FgBinary text = { 0 };
      ReadStatus status = read_items (&self->in, 1, &text);

      if (status != READ_OK)
        return status;

      /* A thread that ended before the data was cleared is still named. */
      g_autofree char *name = fg_binary_text (&text, fg_binary_get_available (&text));
      if (index < self->threads.len && name[0] != '\0')
        fg_builder_set_thread (self->builder, FG_VECTOR_AT (&self->threads, Thread, index).thread,
                               &(FgThread){ .name = name });
    }
  if (fg_binary_has (&self->in, 1))
    fg_builder_warn (self->builder, 1, _ ("The data after the end of the dump, from byte %llu, was ignored"),
                     (unsigned long long) get_offset (self));
  return self->in.has_failed ? READ_CUT : READ_OK;
}

static ReadStatus
read_records (Dump *self)
{
  FgBinary *in = &self->in;
  ReadStatus status = READ_OK;

  while (status == READ_OK)
    {
      self->record_offset = get_offset (self);
      if (!fg_binary_has (in, 1))
        return self->version < FIRST_VERSION_WITH_TRAILER ? READ_OK : READ_CUT;

      double seconds = fg_binary_f64 (in);
      if (seconds == -1.0)
        return read_trailer (self);

      guint32 thread_id = fg_binary_u32 (in);
      guint32 word = fg_binary_u32 (in);
      if (in->has_failed)
        return READ_CUT;
      if (self->threads.len == 0)
        self->origin_s = seconds;
      if (!is_plausible (self, seconds))
        return READ_DAMAGED;
      status = (word & TOP_BIT) != 0 ? read_sample (self, seconds, thread_id, word)
                                     : read_event (self, seconds, thread_id, word);
    }
  return status;
}

static void
measure_samples (Dump *self)
{
  gint64 requested_ns = self->rate_hz > 0 ? FG_SECOND / self->rate_hz : 0;
  gsize n_samples = 0;
  gsize n_in_bursts = 0;

  for (gsize t = 0; t < self->threads.len; t++)
    {
      guint32 track = FG_VECTOR_AT (&self->threads, Thread, t).track;
      gint64 median_ns = fg_builder_get_median_gap (self->builder, &track, 1);
      gint64 interval_ns = MAX (requested_ns, median_ns);
      const FgVector *spans = fg_builder_get_spans (self->builder, track);

      fg_builder_measure_samples (self->builder, track, fg_hashlink_get_longest_gap (interval_ns),
                                  interval_ns);
      for (gsize i = 0; i < spans->len; i++)
        n_in_bursts += fg_hashlink_is_burst (FG_VECTOR_AT (spans, FgSpan, i).length_ns, requested_ns) ? 1 : 0;
      n_samples += spans->len;
    }
  if (n_in_bursts > n_samples / 2)
    fg_hashlink_warn_of_starved_sampler (self->builder);
}

static const char *
get_zero_rate_message (void)
{
  return _ ("The dump was recorded at a sampling rate of 0, which takes next to no samples: run "
            "“hl --profile 4000 game.hl”, or set “profileSamples” to 4000 in the editor’s launch.json");
}

static void
describe (Dump *self)
{
  g_autofree char *version =
      g_strdup_printf ("%u.%u.%u", self->version >> 16, self->version >> 8 & 255, self->version & 255);

  fg_builder_add_fact (self->builder, &(FgFact){ "vm_version", _ ("HashLink version"), version, NAN });
  fg_builder_add_fact (self->builder,
                       &(FgFact){ "sample_rate_hz", _ ("Requested samples a second"), NULL, self->rate_hz });
  if (self->origin_s > 1e9 && self->origin_s < 1e10)
    fg_builder_set_wall_clock (self->builder, (gint64) llrint (self->origin_s * 1e6));
  fg_builder_extend (self->builder, self->latest_ns);
  fg_builder_warn (self->builder, self->rate_hz == 0, "%s", get_zero_rate_message ());
  if (self->frame_thread != FG_NONE)
    fg_builder_describe_frames (self->builder, NC_ ("keyword", "end-of-frame events"), FG_COST_FRAME_TIME,
                                self->frame_thread);
  else
    fg_builder_warn (self->builder, 1,
                     _ ("The dump has no frames: build Heaps with -D hl-profile, or call hl.Profile.event(0) "
                        "at the end of each frame"));
  if (self->n_resolved == 0 && self->n_unresolved > 0)
    fg_builder_warn (self->builder, 1,
                     _ ("The program has no debug information, so no function can be named: build it without "
                        "-D hl-no-debug"));
  fg_builder_warn (self->builder, fg_hashlink_stacks_count_undefined (self->stacks),
                   _ ("A stack entry that the dump never defines was left out"));
}

static gboolean
read_body (Dump *self, GError **error)
{
  ReadStatus status = read_records (self);
  unsigned long long offset = self->record_offset;

  if (!fg_load_check_reader (self->reader, error))
    return FALSE;
  if (self->threads.len == 0)
    {
      if (status == READ_OK)
        g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_EMPTY,
                             self->rate_hz == 0 ? get_zero_rate_message ()
                                                : _ ("The HashLink dump holds no samples or events"));
      else
        g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED,
                     _ ("The HashLink dump is cut short or damaged in its first record, at byte %llu"),
                     offset);
      return FALSE;
    }
  fg_builder_warn (self->builder, status == READ_CUT,
                   _ ("The file is cut short; it was read up to byte %llu"), offset);
  fg_builder_warn (self->builder, status == READ_DAMAGED,
                   _ ("The record at byte %llu is damaged; the file was read up to there"), offset);
  measure_samples (self);
  describe (self);
  return TRUE;
}

static gboolean
read_dump (FgLoad *load, FgReader *reader, GError **error)
{
  FgBinary in = fg_binary_for_stream (reader);

  fg_binary_skip (&in, strlen ("PROF"));

  guint32 version = fg_binary_u32 (&in);
  gint32 rate_hz = fg_binary_i32 (&in);
  if (in.has_failed)
    {
      g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED,
                           _ ("The HashLink dump ends inside its header"));
      return FALSE;
    }

  FgBuilder *builder = fg_load_add_builder (load);
  Dump self = { .reader = reader,
                .in = in,
                .version = version,
                .rate_hz = rate_hz,
                .builder = builder,
                .stacks = fg_hashlink_stacks_new (builder),
                .memo = FG_HASHLINK_MEMO_INIT,
                .threads = FG_VECTOR_INIT (Thread),
                .entries = FG_VECTOR_INIT (FgHashlinkEntry),
                .text = g_string_new (NULL),
                .frame_thread = FG_NONE };

  gboolean was_read = read_body (&self, error);
  for (gsize i = 0; i < self.threads.len; i++)
    fg_vector_clear (&FG_VECTOR_AT (&self.threads, Thread, i).path.levels);
  fg_vector_clear (&self.threads);
  fg_vector_clear (&self.entries);
  fg_pair_map_clear (&self.thread_ids);
  fg_hashlink_memo_clear (&self.memo);
  fg_hashlink_stacks_free (self.stacks);
  g_string_free (self.text, TRUE);
  return was_read;
}

/* The version's top byte is 0, which distinguishes a dump from a text that begins with "PROFILE". */
static gboolean
sniff_dump (const FgHead *head)
{
  return head->size >= 4 && memcmp (head->data, "PROF", 4) == 0 && (head->size < 8 || head->data[7] == 0);
}

const FgLoader fg_hashlink_loader = {
  .id = "hashlink",
  .title = N_ ("HashLink dump"),
  .sniff = sniff_dump,
  .read = read_dump,
  .is_binary = TRUE,
  .how_to_record = N_ ("HashLink: run “hl --profile 4000 game.hl”; it leaves hlprofile.dump. With Heaps, "
                       "build with -D hl-profile to get frames."),
};
