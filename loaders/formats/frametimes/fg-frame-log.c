#include "fg-frame-log.h"

#include <glib/gi18n.h>

#include "fg-csv-headers.h"
#include "fg-limits.h"
#include "fg-lines.h"

typedef struct
{
  guint32 id;
  gboolean is_measured; /* a queued row has a value other than 0 */
  gboolean is_running;  /* its latest point is a value, not a gap */
} Counter;

/* Returns: the first column called @name in any spelling, or FG_NONE, which reads as an empty cell. */
guint
fg_log_find_column (const char *const *headers, guint n_headers, const char *name)
{
  for (guint i = 0; i < n_headers; i++)
    if (fg_header_is (headers[i], name))
      return i;
  return FG_NONE;
}

/* Returns: (transfer full) (element-type FgLogColumn): those of @sensors that the log has, in order. */
GArray *
fg_log_find_sensors (const FgCsv *csv, const FgLogSensor *sensors, gsize n_sensors)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (FgLogColumn));

  for (gsize i = 0; i < n_sensors; i++)
    {
      FgLogColumn found = { fg_log_find_column (fg_csv_get_headers (csv), fg_csv_get_n_columns (csv),
                                                sensors[i].header),
                            sensors[i] };

      if (found.column != FG_NONE)
        g_array_append_val (columns, found);
    }
  return columns;
}

/* Returns: (transfer full): up to @limit lines from what @reader has at hand, which stays unread. */
GStrv
fg_log_peek_lines (const FgReader *reader, guint limit)
{
  g_autoptr (GBytes) head =
      g_bytes_new_static (reader->pos, MIN (fg_reader_get_available (reader), FG_HEAD_BYTES));
  g_autoptr (FgReader) copy = fg_reader_new_for_bytes (head, FG_HEAD_BYTES);
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  g_auto (FgLines) lines = { 0 };

  fg_lines_init (&lines, copy);
  while (lines.number < limit && fg_lines_next (&lines))
    g_strv_builder_add (found, lines.text->str);
  return g_strv_builder_end (found);
}

/* Warns if a later column has the name of @column, which may be FG_NONE. */
void
fg_log_check_unique (const FgCsv *csv, guint column, FgBuilder *builder)
{
  const char *const *headers = fg_csv_get_headers (csv);

  if (column != FG_NONE
      && fg_log_find_column (headers + column + 1, fg_csv_get_n_columns (csv) - column - 1, headers[column])
             != FG_NONE)
    fg_builder_warn (builder, 1, _ ("Several columns are called “%s”; the first is used"), headers[column]);
}

void
fg_log_skip_row (FgLogSkips *skips, const FgCsv *csv)
{
  if (skips->count++ == 0)
    skips->first_line = fg_csv_get_line (csv);
}

void
fg_log_report_skips (const FgLogSkips *skips, FgBuilder *builder)
{
  fg_builder_warn (builder, skips->count,
                   _ ("A row whose frame time is not a positive number was skipped, first on line %llu"),
                   (unsigned long long) skips->first_line);
}

/* Returns: FALSE */
gboolean
fg_log_refuse_empty (const FgLogSkips *skips, GError **error)
{
  if (skips->count == 0)
    g_set_error_literal (error, FG_LOAD_ERROR, FG_LOAD_ERROR_EMPTY, _ ("The log has no frames"));
  else
    g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED,
                 _ ("The log has no frames: from line %llu on, no frame time is a positive number"),
                 (unsigned long long) skips->first_line);
  return FALSE;
}

/* @columns: (transfer none) (element-type FgLogColumn): must outlive the series */
void
fg_log_series_init (FgLogSeries *self, const GArray *columns)
{
  *self = (FgLogSeries){ .columns = columns,
                         .rows = FG_VECTOR_INIT (FgLogRow),
                         .values = FG_VECTOR_INIT (double),
                         .counters = FG_VECTOR_INIT (Counter) };
  for (guint i = 0; i < columns->len; i++)
    FG_VECTOR_PUSH (&self->counters, Counter) = (Counter){ .id = FG_NONE };
}

void
fg_log_series_clear (FgLogSeries *self)
{
  fg_vector_clear (&self->rows);
  fg_vector_clear (&self->values);
  fg_vector_clear (&self->counters);
}

static const FgLogColumn *
get_column (const FgLogSeries *self, guint index)
{
  return &FG_VECTOR_AT (self->columns, FgLogColumn, index);
}

/* Queues the current row of @csv. @dropped is 1 or 0, or NAN if the log does not say. */
void
fg_log_series_queue (FgLogSeries *self, FgCsv *csv, FgLogRow row, double dropped)
{
  double *values = fg_vector_extend (&self->values, 1 + self->columns->len);

  row.has_unnamed_cells = fg_csv_has_unnamed_cells (csv);
  FG_VECTOR_PUSH (&self->rows, FgLogRow) = row;
  *values++ = dropped;
  for (guint i = 0; i < self->columns->len; i++)
    {
      values[i] = fg_csv_get_optional_number (csv, get_column (self, i)->column);
      FG_VECTOR_AT (&self->counters, Counter, i).is_measured |= fabs (values[i]) > 0;
    }
}

gsize
fg_log_series_count_queued (const FgLogSeries *self)
{
  return self->rows.len;
}

/* Feeding begins, or begins again, at the first row. @builder: (transfer none) */
void
fg_log_series_start (FgLogSeries *self, FgBuilder *builder, const FgFrameSetup *setup)
{
  fg_frame_placer_init (&self->run, builder, setup);
  self->n_fed = 0;
  self->last_present = 0;
  for (guint i = 0; i < self->columns->len; i++)
    {
      const FgLogSensor *sensor = &get_column (self, i)->sensor;
      FgCounter counter = {
        .name = sensor->header, .unit = sensor->unit, .role = sensor->role, .is_gpu_load = sensor->is_gpu_load
      };

      FG_VECTOR_AT (&self->counters, Counter, i).id = fg_builder_add_counter (builder, &counter);
      FG_VECTOR_AT (&self->counters, Counter, i).is_running = FALSE;
    }
}

static void
feed_sensors (FgLogSeries *self, const double *values)
{
  for (guint i = 0; i < self->columns->len; i++)
    {
      Counter *counter = &FG_VECTOR_AT (&self->counters, Counter, i);
      gboolean has_value = get_column (self, i)->sensor.zero_is_blank ? values[i] > 0 : !isnan (values[i]);

      if (!counter->is_measured)
        continue;
      if (has_value || counter->is_running)
        fg_frame_placer_add_value (&self->run, counter->id, has_value ? values[i] : (double) NAN);
      counter->is_running = has_value;
    }
}

static const double *
get_values (const FgLogSeries *self, gsize row)
{
  return &FG_VECTOR_AT (&self->values, double, row *(1 + self->columns->len));
}

/* Here the finished rows of one present become a frame. Its readings are those of the row that the game
 * rendered, and it was dropped only if none of its rows was shown. */
static void
feed_present (FgLogSeries *self, gsize first, gsize n_rows, gboolean counts_dropped)
{
  const FgLogRow *rows = &FG_VECTOR_AT (&self->rows, FgLogRow, first);
  gsize rendered = n_rows - 1;
  double dropped = NAN;

  if (!fg_frame_placer_add (&self->run, rows, n_rows))
    return;
  for (gsize i = 0; i < n_rows; i++)
    {
      dropped = fmin (dropped, *get_values (self, first + i));
      if (rows[i].type == FG_ROW_RENDERED)
        rendered = i;
    }
  if (counts_dropped && !isnan (dropped))
    fg_frame_placer_set_dropped (&self->run, dropped > 0);
  feed_sensors (self, get_values (self, first + rendered) + 1);
}

/* Adds the queued rows that the builder does not have yet. */
void
fg_log_series_feed (FgLogSeries *self, gboolean counts_dropped)
{
  /* In a growing log, the last present that was fed may have gained rows since. */
  for (gsize first = self->last_present, n_rows = 0; first < self->rows.len; first += n_rows)
    {
      n_rows = fg_log_rows_count_present (&FG_VECTOR_AT (&self->rows, FgLogRow, first),
                                          self->rows.len - first, &self->run.setup.clock);
      if (first >= self->n_fed)
        feed_present (self, first, n_rows, counts_dropped);
      self->last_present = first;
    }
  self->n_fed = self->rows.len;
}

/* Fitting a clock takes all rows, so for a growing log it is done only now and then.
 * Returns: whether it is due again; the caller is then expected to do it. */
gboolean
fg_log_series_take_refit (FgLogSeries *self)
{
  if (self->rows.len <= self->n_fitted + self->n_fitted / 8)
    return FALSE;
  self->n_fitted = self->rows.len;
  return TRUE;
}
