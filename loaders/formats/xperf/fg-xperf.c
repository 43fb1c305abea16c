/* The text that xperf makes of a Windows kernel trace: `xperf -i TRACE.etl -a ACTION`.
 *
 * The dumper action prints a header that names each event kind's columns, then one event a line. The
 * marks, tracestats, profile -util and process -thread actions print small tables. Any of them may stand
 * alone, follow one another in a file, or lie in one folder. Fields are padded and never quoted for their
 * commas; times are microseconds from the trace's start. */
#include <glib/gi18n.h>

#include "etl/fg-etl-buffers.h"
#include "fg-xperf-resaved.h"
#include "fg-xperf-trace.h"

typedef struct
{
  FgXperfTrace trace;
  FgXperfDumper *dumper;
  guint64 n_unknown;
  guint64 first_unknown_line;
  const char *first_unknown_file;
} Reading;

static FgHead
peek_head (FgReader *reader)
{
  fg_reader_need (reader, FG_HEAD_BYTES);
  return (FgHead){ "", reader->pos, fg_reader_get_available (reader) };
}

static gboolean
is_dump (const FgHead *head)
{
  return g_strstr_len ((const char *) head->data, (gssize) head->size, "BeginHeader") != NULL;
}

static gboolean
claim (FgSource *source, GCancellable *cancellable)
{
  if (!fg_source_is_folder (source, cancellable))
    return FALSE;

  const GPtrArray *members = fg_source_list_folder (source, cancellable);
  for (guint i = 0; i < members->len; i++)
    {
      g_autoptr (FgReader) reader = fg_source_open (g_ptr_array_index (members, i), cancellable, NULL);

      if (reader == NULL)
        continue;

      FgHead head = peek_head (reader);
      if (fg_xperf_is_text (&head))
        return TRUE;
    }
  return FALSE;
}

/* Unlike FgLines this neither copies nor checks the text, most of which is never looked at.
 * @line: (out): valid until the reader moves on */
static inline gboolean
next_line (FgReader *reader, FgText *line, gboolean *has_end)
{
  const guint8 *end = NULL;

  for (gsize searched = 0;;)
    {
      end = memchr (reader->pos + searched, '\n', fg_reader_get_available (reader) - searched);
      searched = fg_reader_get_available (reader);
      if (G_LIKELY (end != NULL) || !fg_reader_refill (reader, searched + 1))
        break;
    }
  *has_end = end != NULL;
  *line = (FgText){ (const char *) reader->pos, (gsize) ((*has_end ? end : reader->end) - reader->pos) };
  reader->pos += line->length + (*has_end ? 1 : 0);
  return *has_end || line->length > 0;
}

static gboolean
read_lines (Reading *self, FgReader *reader, const char *name, GError **error)
{
  FgText line;
  gboolean has_end = TRUE;
  FgHead head = peek_head (reader);

  fg_xperf_undo_resaving (reader, &head);
  self->trace.has_legacy_text = FALSE;
  self->trace.n_cpu_columns = 0;
  self->trace.is_in_tracestats = FALSE;
  for (guint64 number = 1; next_line (reader, &line, &has_end); number++)
    {
      /* Files that were joined keep their byte order marks. */
      if (G_UNLIKELY (line.length >= 3 && memcmp (line.data, "\xef\xbb\xbf", 3) == 0))
        line = (FgText){ line.data + 3, line.length - 3 };
      line = fg_xperf_trim_text (line);
      if (line.length == 0)
        continue;
      if (!has_end)
        fg_builder_warn (self->trace.etw.builder, 1,
                         _ ("Line %llu of %s has no end, so the file may be cut short"),
                         (unsigned long long) number, name);
      if (!fg_xperf_dumper_read (self->dumper, line, has_end) && !fg_xperf_actions_read (&self->trace, line)
          && self->n_unknown++ == 0)
        {
          self->first_unknown_line = number;
          self->first_unknown_file = name;
        }
      if (G_UNLIKELY (fg_xperf_dumper_count_headers (self->dumper) > 1))
        {
          g_set_error (
              error, FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED,
              _ ("A second dump begins at line %llu of %s; keep each dump in a folder or file of its own"),
              (unsigned long long) number, name);
          return FALSE;
        }
    }
  if (self->trace.has_legacy_text)
    fg_reader_mark_legacy_text (reader);
  return TRUE;
}

static gboolean
read_member (Reading *self, FgSource *member, GCancellable *cancellable, GError **error)
{
  const char *name = fg_source_get_name (member);
  g_autoptr (GError) refusal = NULL;
  g_autoptr (FgReader) reader = fg_source_open (member, cancellable, &refusal);

  if (reader == NULL)
    {
      fg_builder_warn (self->trace.etw.builder, 1, "%s: %s", name, refusal->message);
      return TRUE;
    }

  FgHead head = peek_head (reader);
  if (!fg_xperf_is_text (&head))
    {
      if (!fg_etl_is_trace (&head))
        fg_builder_note (self->trace.etw.builder, _ ("%s is not xperf text, and was left out"), name);
      return TRUE;
    }
  if (!read_lines (self, reader, name, error))
    return FALSE;

  const GError *early_end = fg_reader_get_error (reader);
  if (early_end == NULL)
    return TRUE;
  if (g_error_matches (early_end, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    {
      fg_builder_warn (self->trace.etw.builder, 1, "%s: %s", name, early_end->message);
      return TRUE;
    }
  g_set_error (error, early_end->domain, early_end->code, "%s: %s", name, early_end->message);
  return FALSE;
}

/* @reader: (nullable): NULL for a folder */
static gboolean
read_source (Reading *self, FgLoad *load, FgReader *reader, GError **error)
{
  FgSource *source = fg_load_get_source (load);
  GCancellable *cancellable = fg_load_get_cancellable (load);

  if (reader != NULL)
    return read_lines (self, reader, fg_source_get_name (source), error);

  const GPtrArray *members = fg_source_list_folder (source, cancellable);
  for (guint i = 0; i < members->len; i++)
    if (!read_member (self, g_ptr_array_index (members, i), cancellable, error))
      return FALSE;
  return TRUE;
}

static gboolean
finish (Reading *self, GError **error)
{
  FgXperfTrace *trace = &self->trace;

  fg_xperf_dumper_finish (self->dumper);
  if (trace->etw.end_ns < 0 && isnan (trace->etw.processors))
    {
      g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_EMPTY,
                           _ ("This xperf output holds no events"));
      return FALSE;
    }
  fg_builder_warn (trace->etw.builder, self->n_unknown,
                   _ ("Skipped a line that is no known event or row, first at line %llu of %s"),
                   (unsigned long long) self->first_unknown_line, self->first_unknown_file);
  fg_etw_trace_finish (&trace->etw);
  return TRUE;
}

static gboolean
read_trace (FgLoad *load, FgReader *reader, GError **error)
{
  Reading self = { .trace.lifetimes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };

  fg_etw_trace_init (&self.trace.etw, fg_load_add_builder (load));
  self.dumper = fg_xperf_dumper_new (&self.trace);

  gboolean was_read = read_source (&self, load, reader, error)
                      && (reader == NULL || fg_load_check_reader (reader, error)) && finish (&self, error);

  fg_xperf_dumper_free (self.dumper);
  fg_etw_trace_clear (&self.trace.etw);
  fg_pair_map_clear (&self.trace.threads);
  g_hash_table_unref (self.trace.lifetimes);
  return was_read;
}

const FgLoader fg_xperf_loader = {
  .id = "xperf",
  .title = N_ ("xperf text"),
  .sniff = fg_xperf_is_text,
  .read = read_trace,
  .claim = claim,
  .begins_capture = is_dump,
  .how_to_record = N_ ("For function names, turn a Windows trace into text, and open that:\n"
                       "xperf -i trace.etl -symbols -o trace.txt -a dumper"),
};
