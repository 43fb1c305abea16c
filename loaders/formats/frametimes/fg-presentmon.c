/* The CSV of PresentMon 1.x and 2.x, and of the programs built on it: OCAT, FrameView and CapFrameX.
 * A row is one present, or with frame generation one showing of it. One log interleaves every process and
 * swap chain that presented, and frame times mean something only within one of them, so each becomes a
 * profile.
 *
 * CapFrameX puts "//Key=Value" lines above the header. OCAT describes the machine in further columns that
 * only the first row has, and FrameView does so on every row. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-capture-facts.h"
#include "fg-loader.h"
#include "fg-present-columns.h"

#define PREAMBLE_LINES 100
#define MAX_SWAP_CHAINS 2000

typedef struct
{
  char *name;
  gboolean is_compositor;
  FgLogSeries series;
  FgLogClock clock;
  double carried_display_ms; /* see fg_present_read_display_gap() */
} SwapChain;

typedef struct
{
  FgCsv *csv;
  FgPresentColumns columns;
  FgCaptureFacts *facts;
  gboolean has_preamble;
  gboolean has_rows;
  gboolean counts_dropped; /* the log flags dropped frames, or has measured the display of a frame */
  GPtrArray *chains;       /* those that have a frame */
  GHashTable *chains_by_name;
  SwapChain *first_chain; /* (nullable): of the profiles; it stays first while the log grows */
  GString *name;
  FgLogSkips skips;
} Log;

static void
free_chain (gpointer data)
{
  SwapChain *chain = data;

  fg_log_series_clear (&chain->series);
  g_free (chain->name);
  g_free (chain);
}

static void
clear_log (Log *self)
{
  g_hash_table_unref (self->chains_by_name);
  g_ptr_array_unref (self->chains);
  g_string_free (self->name, TRUE);
  fg_present_columns_clear (&self->columns);
  fg_capture_facts_free (self->facts);
  fg_csv_free (self->csv);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Log, clear_log)

static gboolean
sniff (const FgHead *head)
{
  return fg_csv_sniff (head->data, head->size, fg_present_is_header, NULL);
}

static void
read_preamble (Log *self, const FgReader *reader)
{
  g_auto (GStrv) lines = fg_log_peek_lines (reader, PREAMBLE_LINES);

  for (gsize i = 0; lines[i] != NULL; i++)
    {
      char *equals = strchr (lines[i], '=');

      if (!g_str_has_prefix (lines[i], "//") || equals == NULL)
        continue;
      *equals = '\0';
      /* A spreadsheet pads the line with empty cells. */
      for (char *end = equals + 1 + strlen (equals + 1); end[-1] == ',' || end[-1] == ';'; end--)
        end[-1] = '\0';
      fg_capture_facts_offer (self->facts, lines[i] + 2, equals + 1);
      self->has_preamble = TRUE;
    }
}

static void
read_first_row_facts (Log *self)
{
  const char *const *headers = fg_csv_get_headers (self->csv);

  for (guint i = 0; headers[i] != NULL; i++)
    if (!g_str_equal (fg_csv_get_text (self->csv, i), "NA"))
      fg_capture_facts_offer (self->facts, headers[i], fg_csv_get_text (self->csv, i));
}

/* Returns: (transfer none) (nullable): the current row's swap chain, if it has had a frame. */
static SwapChain *
look_up_chain (Log *self)
{
  g_string_truncate (self->name, 0);
  for (FgPresentKey key = 0; key < FG_PRESENT_N_KEYS; key++)
    if (self->columns.keys[key] != FG_NONE)
      {
        if (self->name->len > 0)
          g_string_append_c (self->name, ' ');
        g_string_append (self->name, fg_csv_get_text (self->csv, self->columns.keys[key]));
      }
  return g_hash_table_lookup (self->chains_by_name, self->name->str);
}

/* Returns: (transfer none) (nullable): the current row's swap chain; NULL if it is one too many. */
static SwapChain *
find_chain (Log *self)
{
  SwapChain *chain = look_up_chain (self);

  if (chain == NULL && self->chains->len < MAX_SWAP_CHAINS)
    {
      const char *application = fg_csv_get_text (self->csv, self->columns.keys[FG_PRESENT_APPLICATION]);

      chain = g_new0 (SwapChain, 1);
      chain->name = g_strdup (self->name->str);
      chain->is_compositor = g_ascii_strcasecmp (application, "dwm.exe") == 0;
      fg_log_series_init (&chain->series, self->columns.sensors);
      g_ptr_array_add (self->chains, chain);
      g_hash_table_insert (self->chains_by_name, chain->name, chain);
    }
  return chain;
}

static gboolean
queue_row (Log *self, GError **error)
{
  const FgPresentColumns *columns = &self->columns;
  double frame_ms = fg_present_read_frame_ms (columns, self->csv);
  FgRowType type = fg_present_read_type (columns, self->csv);

  if (!self->has_rows)
    read_first_row_facts (self);
  self->has_rows = TRUE;
  if (!fg_frame_time_is_valid (frame_ms))
    {
      SwapChain *known = type == FG_ROW_GENERATED ? look_up_chain (self) : NULL;

      if (known != NULL)
        fg_present_read_display_gap (columns, self->csv, FALSE, &known->carried_display_ms);
      /* A generated frame has no CPU time of its own: the row of its present has all of it. */
      if (type != FG_ROW_GENERATED || fabs (frame_ms) > 0)
        fg_log_skip_row (&self->skips, self->csv);
      return TRUE;
    }

  SwapChain *chain = find_chain (self);
  if (chain == NULL)
    {
      g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_TOO_LARGE,
                   _ ("By line %llu the log has more than %d swap chains"),
                   (unsigned long long) fg_csv_get_line (self->csv), MAX_SWAP_CHAINS);
      return FALSE;
    }

  FgLogRow row = { .frame_time = frame_ms,
                   .reading = fg_csv_get_number (self->csv, columns->clock),
                   .type = type };
  fg_present_read_times (columns, self->csv, row.times_ms);
  row.times_ms[FG_TIME_DISPLAYED] =
      fg_present_read_display_gap (columns, self->csv, TRUE, &chain->carried_display_ms);

  double dropped = fg_present_read_dropped (columns, self->csv);
  self->counts_dropped |= columns->dropped != FG_NONE || dropped < 1;
  fg_log_series_queue (&chain->series, self->csv, row, dropped);
  return TRUE;
}

static gboolean
is_likelier (const SwapChain *chain, const SwapChain *other)
{
  if (chain->is_compositor != other->is_compositor)
    return other->is_compositor;
  return fg_log_series_count_queued (&chain->series) > fg_log_series_count_queued (&other->series);
}

static guint
find_likeliest (const GPtrArray *chains)
{
  guint best = 0;

  for (guint i = 1; i < chains->len; i++)
    if (is_likelier (g_ptr_array_index (chains, i), g_ptr_array_index (chains, best)))
      best = i;
  return best;
}

static void
start_chain (Log *self, SwapChain *chain, FgLoad *load)
{
  FgBuilder *builder = fg_load_add_builder (load);
  const FgPresentColumns *columns = &self->columns;
  gboolean has_name = *chain->name != '\0';

  if (self->has_preamble)
    fg_builder_set_format (builder, "capframex-csv", _ ("CapFrameX CSV"));
  else if (columns->is_ocat)
    fg_builder_set_format (builder, "ocat", _ ("OCAT log"));
  else if (columns->is_frameview)
    fg_builder_set_format (builder, "frameview", _ ("FrameView log"));
  if (has_name)
    {
      fg_builder_set_stream_id (builder, chain->name);
      fg_builder_add_fact (builder,
                           &(FgFact){ "series", _ ("Application, process and swap chain"), chain->name, 0 });
    }
  fg_capture_facts_apply (self->facts, builder, has_name ? chain->name : NULL);
  fg_log_series_start (&chain->series, builder,
                       &(FgFrameSetup){ .source = columns->source,
                                        .units_per_ms = 1,
                                        .clock = chain->clock,
                                        .legacy_clock = columns->stated_clock,
                                        .is_legacy = fg_load_is_legacy (load),
                                        .has_times = TRUE,
                                        .ends_at_present = columns->ends_at_present });
}

/* A fault in the table may concern any of its profiles, so each gets the warnings. */
static void
report_chain (const Log *self, const SwapChain *chain, const char *file_name)
{
  const FgPresentColumns *columns = &self->columns;
  const FgFramePlacer *run = &chain->series.run;
  FgBuilder *builder = run->builder;

  fg_builder_clear_warnings (builder);
  if (self->chains->len > 1)
    fg_builder_note (builder,
                     ngettext ("The log has %u swap chain, which is a profile of its own; this is %s",
                               "The log has %u swap chains, each a profile of its own; this is %s",
                               self->chains->len),
                     self->chains->len, chain->name);
  if (columns->keys[FG_PRESENT_SWAP_CHAIN] == FG_NONE)
    fg_builder_note (builder, _ ("The log names no swap chains, so they cannot be told apart"));
  fg_log_check_unique (self->csv, columns->frame_time, builder);
  fg_frame_placer_report (run, NULL);
  fg_log_report_skips (&self->skips, builder);
  fg_csv_report (self->csv, builder, file_name);
}

/* The chain that is likeliest at the first feeding comes first, and the rest as they appeared. */
static void
feed_chains (FgLoad *load, gpointer data)
{
  Log *self = data;

  if (self->chains->len == 0)
    return;

  if (self->first_chain == NULL)
    self->first_chain = g_ptr_array_index (self->chains, find_likeliest (self->chains));
  if (self->first_chain->series.run.builder == NULL)
    start_chain (self, self->first_chain, load);
  for (guint i = 0; i < self->chains->len; i++)
    {
      SwapChain *chain = g_ptr_array_index (self->chains, i);

      if (chain->series.run.builder == NULL)
        start_chain (self, chain, load);
      fg_log_series_feed (&chain->series, self->counts_dropped);
      report_chain (self, chain, fg_source_get_name (fg_load_get_source (load)));
    }
}

static void
drop_builders (Log *self, FgLoad *load)
{
  fg_load_drop_builders (load);
  for (guint i = 0; i < self->chains->len; i++)
    ((SwapChain *) g_ptr_array_index (self->chains, i))->series.run.builder = NULL;
}

static void
fit_clock (const Log *self, SwapChain *chain)
{
  FgLogClock stated = self->columns.stated_clock;

  if (self->columns.has_ms_as_seconds)
    stated.per_second = 1000;
  chain->clock =
      fg_log_clock_fit (&stated, &FG_VECTOR_AT (&chain->series.rows, FgLogRow, 0), chain->series.rows.len);
}

/* If new rows show that a clock was misread, all frames are placed again. */
static void
preview (FgLoad *load, gpointer data)
{
  Log *self = data;

  for (guint i = 0; i < self->chains->len; i++)
    {
      SwapChain *chain = g_ptr_array_index (self->chains, i);
      const FgFramePlacer *run = &chain->series.run;

      if (fg_log_series_take_refit (&chain->series))
        fit_clock (self, chain);
      if (run->builder != NULL && !fg_log_clock_equal (&chain->clock, &run->setup.clock))
        drop_builders (self, load);
    }
  feed_chains (load, self);
}

static gboolean
queue_rows (Log *self, FgLoad *load, GError **error)
{
  gboolean is_good = TRUE;

  fg_load_set_preview (load, preview, self);
  while (is_good && fg_csv_next (self->csv))
    is_good = queue_row (self, error);
  fg_load_set_preview (load, NULL, NULL);
  drop_builders (self, load);
  self->first_chain = NULL;
  return is_good;
}

static gboolean
read_log (FgLoad *load, FgReader *reader, GError **error)
{
  g_auto (Log) self = { .csv = fg_csv_new (reader),
                        .facts = fg_capture_facts_new (),
                        .chains = g_ptr_array_new_with_free_func (free_chain),
                        .chains_by_name = g_hash_table_new (g_str_hash, g_str_equal),
                        .name = g_string_new (NULL) };

  read_preamble (&self, reader);
  fg_csv_allow_unnamed_columns (self.csv);
  fg_csv_set_live (self.csv, fg_load_is_live (load));
  if (!fg_csv_find_header (self.csv, fg_present_is_header, NULL))
    return fg_log_refuse_empty (&self.skips, error);
  fg_present_columns_init (&self.columns, self.csv);
  if (self.columns.frame_time == FG_NONE)
    {
      g_set_error_literal (
          error, FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED,
          _ ("This table has no column of frame times (MsBetweenPresents, FrameTime, or CPUBusy with "
             "CPUWait); if it is a summary, open the log beside it"));
      return FALSE;
    }
  fg_csv_set_optional_from (self.csv, self.columns.first_optional);
  if (self.columns.keys[FG_PRESENT_APPLICATION] == 0)
    fg_csv_set_first_cell_end (self.csv, ".exe");
  if (!queue_rows (&self, load, error) || !fg_load_check_reader (reader, error))
    return FALSE;
  if (self.chains->len == 0)
    return fg_log_refuse_empty (&self.skips, error);
  for (guint i = 0; i < self.chains->len; i++)
    fit_clock (&self, g_ptr_array_index (self.chains, i));
  feed_chains (load, &self);
  return TRUE;
}

const FgLoader fg_presentmon_loader = {
  .id = "presentmon",
  .title = N_ ("PresentMon CSV"),
  .sniff = sniff,
  .read = read_log,
  .can_follow = TRUE,
};
