/* MangoHud's log: a line of names (os,cpu,gpu…) over a line about the machine, then a table whose header
 * starts with "fps". Newer logs may put a version and dashed rules around these.
 *
 * Before 0.6 there is no frame time. Up to 0.6.8 it is in microseconds and later in milliseconds, and the
 * file rarely says which: fps × frametime does. "elapsed" is in nanoseconds, at the frame's end. With a
 * log interval, a row is only the latest of many frames. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-capture-facts.h"
#include "fg-frame-log.h"
#include "fg-loader.h"

#define PREAMBLE_LINES 10
/* fps × frametime is 1,000 with milliseconds and 1,000,000 with microseconds. */
#define MICROSECOND_PRODUCT 30000
#define ROWS_THAT_TELL_THE_UNIT 1000

/* The unit is not inferred: with a log interval, the clock may run any number of times ahead of the sum. */
static const FgLogClock elapsed_clock = { .per_second = 1e9, .edge = FG_CLOCK_AT_END };

static const FgLogSensor sensors[] = {
  { "cpu_load", "%", FG_ROLE_CPU },
  { "ram_used", "GiB", FG_ROLE_MEMORY },
  { "process_rss", "GiB", FG_ROLE_MEMORY },
  { "gpu_vram_used", "GiB", FG_ROLE_MEMORY },
  { "swap_used", "GiB", FG_ROLE_MEMORY },
  { "gpu_load", "%", .is_gpu_load = TRUE },
  { "cpu_temp", "°C" },
  { "gpu_temp", "°C" },
  { "cpu_mhz", "MHz" },
  { "gpu_core_clock", "MHz" },
  { "gpu_mem_clock", "MHz" },
  { "cpu_power", "W" },
  { "gpu_power", "W" },
};

typedef struct
{
  FgCsv *csv;
  const char *const *preamble;
  guint fps;
  guint frame_time;
  guint elapsed;
  FgLogSeries series;
  FgLogSkips skips;
  guint n_unit_votes;
  guint n_microsecond_votes;
  gboolean is_fed_microseconds;
} Log;

static gboolean
is_table_header (const char *const *cells, guint n_cells, gconstpointer data)
{
  guint fps = fg_log_find_column (cells, n_cells, "fps");

  if (fg_log_find_column (cells, n_cells, "frametime") == FG_NONE)
    return FALSE;
  /* A spreadsheet may have moved columns, or lost some. */
  return fps == 0
         || (fg_log_find_column (cells, n_cells, "elapsed") != FG_NONE
             && (fps != FG_NONE || fg_log_find_column (cells, n_cells, "cpu_load") != FG_NONE));
}

static gboolean
is_machine_header (const char *const *cells, guint n_cells, gconstpointer data)
{
  return fg_log_find_column (cells, n_cells, "os") == 0 && fg_log_find_column (cells, n_cells, "cpu") == 1
         && fg_log_find_column (cells, n_cells, "gpu") == 2;
}

static gboolean
is_any_header (const char *const *cells, guint n_cells, gconstpointer data)
{
  gboolean is_summary = fg_log_find_column (cells, n_cells, "0.1% Min FPS") == 0;

  return is_summary || is_table_header (cells, n_cells, data) || is_machine_header (cells, n_cells, data);
}

static gboolean
sniff (const FgHead *head)
{
  return fg_csv_sniff (head->data, head->size, is_any_header, NULL);
}

/* The values are not quoted, so one with a comma shifts the rest: the line is then shown as it is. */
static void
describe_machine (FgBuilder *builder, const char *const *lines)
{
  g_autoptr (FgCaptureFacts) facts = fg_capture_facts_new ();

  for (gsize i = 0; lines[i] != NULL && lines[i + 1] != NULL; i++)
    if (g_str_has_prefix (lines[i], "os,cpu,") || g_str_has_prefix (lines[i], "os;cpu;"))
      {
        const char separator[] = { lines[i][2], '\0' };
        g_auto (GStrv) names = g_strsplit (lines[i], separator, -1);
        g_auto (GStrv) values = g_strsplit (lines[i + 1], separator, -1);

        if (g_strv_length (names) != g_strv_length (values))
          fg_builder_add_fact (builder, &(FgFact){ "machine", _ ("Machine"), lines[i + 1], 0 });
        else
          for (gsize k = 0; names[k] != NULL; k++)
            if (g_str_equal (names[k], "ram") && g_ascii_strtoull (values[k], NULL, 10) > 0)
              {
                g_autofree char *size = g_strconcat (values[k], " KiB", NULL);

                fg_capture_facts_offer (facts, "SystemRam", size);
              }
            else
              fg_capture_facts_offer (facts, names[k], values[k]);
        break;
      }
  fg_capture_facts_apply (facts, builder, NULL);
}

static void
queue_row (Log *self)
{
  double frame_time = fg_csv_get_number (self->csv, self->frame_time);

  if (!fg_frame_time_is_valid (frame_time))
    {
      fg_log_skip_row (&self->skips, self->csv);
      return;
    }
  if (self->n_unit_votes < ROWS_THAT_TELL_THE_UNIT)
    {
      double product = frame_time * fg_csv_get_number (self->csv, self->fps);

      self->n_unit_votes += product > 0;
      self->n_microsecond_votes += product > MICROSECOND_PRODUCT;
    }
  FgLogRow row = { .frame_time = frame_time, .reading = fg_csv_get_number (self->csv, self->elapsed) };
  fg_log_series_queue (&self->series, self->csv, row, NAN);
}

static gboolean
is_in_microseconds (const Log *self)
{
  return self->n_unit_votes > 0 && 2 * self->n_microsecond_votes >= self->n_unit_votes;
}

static FgLogClock
fit_clock (const Log *self)
{
  return fg_log_clock_fit_digits (&elapsed_clock, &FG_VECTOR_AT (&self->series.rows, FgLogRow, 0),
                                  self->series.rows.len);
}

static gboolean
has_clock_changed (Log *self)
{
  if (!fg_log_series_take_refit (&self->series))
    return FALSE;

  FgLogClock clock = fit_clock (self);
  return !fg_log_clock_equal (&clock, &self->series.run.setup.clock);
}

/* Takes the place of any builder so far. */
static void
start_builder (Log *self, FgLoad *load)
{
  fg_load_drop_builders (load);

  FgBuilder *builder = fg_load_add_builder (load);
  self->is_fed_microseconds = is_in_microseconds (self);
  describe_machine (builder, self->preamble);
  fg_builder_add_fact (builder, &(FgFact){ "frametime_unit", _ ("Unit of the logged frame times"),
                                           self->is_fed_microseconds ? "us" : "ms", 0 });
  fg_log_series_start (&self->series, builder,
                       &(FgFrameSetup){ .source = "frametime",
                                        .units_per_ms = self->is_fed_microseconds ? 1000 : 1,
                                        .clock = fit_clock (self),
                                        .legacy_clock = elapsed_clock,
                                        .is_legacy = fg_load_is_legacy (load) });
}

static void
feed_builder (Log *self, FgLoad *load)
{
  FgBuilder *builder = self->series.run.builder;

  fg_log_series_feed (&self->series, FALSE);
  fg_builder_clear_warnings (builder);
  fg_log_check_unique (self->csv, self->frame_time, builder);
  if (self->n_unit_votes == 0)
    fg_builder_warn (
        builder, 1,
        _ ("No row has an FPS to tell the unit of the frame times, which are taken to be milliseconds"));
  fg_frame_placer_report (
      &self->series.run,
      _ ("The log holds only some of the frames, so counts, lows and differences between frames do not "
         "describe the game; record with log_interval=0 to get them all"));
  fg_log_report_skips (&self->skips, builder);
  fg_csv_report (self->csv, builder, fg_source_get_name (fg_load_get_source (load)));
}

static void
preview (FgLoad *load, gpointer data)
{
  Log *self = data;

  if (fg_log_series_count_queued (&self->series) == 0)
    return;
  if (self->series.run.builder == NULL || self->is_fed_microseconds != is_in_microseconds (self)
      || has_clock_changed (self))
    start_builder (self, load);
  feed_builder (self, load);
}

/* Returns: (transfer full): the first lines, once those above the table have all arrived. */
static GStrv
peek_preamble (FgReader *reader)
{
  gsize size = fg_reader_get_available (reader);

  while (size < FG_HEAD_BYTES && !fg_csv_sniff (reader->pos, size, is_table_header, NULL)
         && fg_reader_need (reader, size + 1))
    size = fg_reader_get_available (reader);
  return fg_log_peek_lines (reader, PREAMBLE_LINES);
}

static gboolean
read_log (FgLoad *load, FgReader *reader, GError **error)
{
  g_auto (GStrv) preamble = peek_preamble (reader);
  g_autoptr (FgCsv) csv = fg_csv_new (reader);

  fg_csv_allow_unnamed_columns (csv);
  fg_csv_set_live (csv, fg_load_is_live (load));
  if (!fg_csv_find_header (csv, is_table_header, NULL))
    {
      g_set_error_literal (
          error, FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED,
          _ ("This MangoHud file has no frame times: summaries and logs from before version 0.6 lack them"));
      return FALSE;
    }

  const char *const *headers = fg_csv_get_headers (csv);
  guint n_columns = fg_csv_get_n_columns (csv);
  g_autoptr (GArray) columns = fg_log_find_sensors (csv, sensors, G_N_ELEMENTS (sensors));
  Log self = { .csv = csv,
               .preamble = (const char *const *) preamble,
               .fps = fg_log_find_column (headers, n_columns, "fps"),
               .frame_time = fg_log_find_column (headers, n_columns, "frametime"),
               .elapsed = fg_log_find_column (headers, n_columns, "elapsed") };

  fg_log_series_init (&self.series, columns);
  fg_load_set_preview (load, preview, &self);
  while (fg_csv_next (csv))
    queue_row (&self);
  fg_load_set_preview (load, NULL, NULL);
  if (!fg_load_check_reader (reader, error))
    {
      fg_log_series_clear (&self.series);
      return FALSE;
    }
  if (fg_log_series_count_queued (&self.series) == 0)
    {
      fg_log_series_clear (&self.series);
      return fg_log_refuse_empty (&self.skips, error);
    }

  start_builder (&self, load);
  feed_builder (&self, load);
  if (fg_frame_placer_has_holes (&self.series.run))
    fg_builder_add_fact (self.series.run.builder,
                         &(FgFact){ "frames_sampled", _ ("Only some frames were logged"), NULL, 1 });
  fg_log_series_clear (&self.series);
  return TRUE;
}

const FgLoader fg_mangohud_loader = {
  .id = "mangohud",
  .title = N_ ("MangoHud log"),
  .sniff = sniff,
  .read = read_log,
  .can_follow = TRUE,
};
