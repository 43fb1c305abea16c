/* The file's fields as they stand, so that none is lost and every assumption can be checked. */
#include <glib/gi18n.h>

#include "fg-cprh-history.h"

static void
put_date (FgTable *table, guint64 date)
{
  static const char *const kinds[] = { NC_ ("keyword", "unspecified"), NC_ ("keyword", "utc"),
                                       NC_ ("keyword", "local"), NC_ ("keyword", "local") };
  gint64 unix_ns = fg_cprh_date_to_unix_ns (date);
  g_autofree char *text = NULL;

  if (unix_ns != FG_NO_TIME)
    {
      g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (unix_ns / FG_SECOND);
      g_autofree char *seconds = g_date_time_format (time, "%Y-%m-%dT%H:%M:%S");

      text = g_strdup_printf ("%s.%07d%s", seconds, (int) (unix_ns % FG_SECOND / 100),
                              date >> 62 != 0 ? "Z" : "");
    }
  fg_table_put_text (table, text);
  fg_table_put_text (table, kinds[date >> 62]);
}

static void
add_interval (const FgCprhHistory *self, FgTable *table, const FgCprhInterval *interval)
{
  const double numbers[] = { fg_cprh_get_load_pct (self, interval),
                             interval->elapsed,
                             interval->sample_rate,
                             interval->buffer_size,
                             interval->buffer_count,
                             (double) interval->working_set,
                             (double) interval->memory_use,
                             interval->page_faults,
                             interval->total_page_faults,
                             interval->objects,
                             interval->zombies,
                             interval->running_racks,
                             interval->loaded_racks,
                             interval->queue_use };
  FgRow *row = fg_table_add_row (table);

  row->id = fg_table_get_n_rows (table);
  row->range = (FgRange){ interval->frame.start_ns, interval->frame.end_ns };
  fg_table_put_number (table, fg_table_get_n_rows (table));
  put_date (table, interval->date);
  fg_table_put_text (table, interval->song[0] != '\0' ? interval->song : NULL);
  fg_table_put_text (table, interval->state[0] != '\0' ? interval->state : NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    fg_table_put_number (table, numbers[i]);
  for (gsize i = 0; i < FG_CPRH_N_CPU_TIMES; i++)
    fg_table_put_number (table, (double) interval->cpu_times[i]);
}

static void
add_intervals (const FgCprhHistory *self)
{
  static const FgColumn columns[] = {
    { "frame", N_ ("Interval"), "", FG_COLUMN_ID },
    { "system_time", N_ ("Clock"), "", FG_COLUMN_TEXT },
    { "date_kind", N_ ("Kind of Clock"), "", FG_COLUMN_TEXT, FG_HOLDS_KEYWORDS },
    { "song", N_ ("Song"), "", FG_COLUMN_TEXT },
    { "state", N_ ("State"), "", FG_COLUMN_TEXT },
    { "load_pct", N_ ("Time Load"), "%", FG_COLUMN_NUMBER },
    { "elapsed_time", N_ ("Elapsed Time"), "", FG_COLUMN_COUNT },
    { "sample_rate", N_ ("Sample Rate"), "Hz", FG_COLUMN_COUNT },
    { "buffer_size", N_ ("Buffer Size"), "", FG_COLUMN_COUNT },
    { "buffer_count", N_ ("Buffers"), "", FG_COLUMN_COUNT },
    { "working_set_bytes", N_ ("Working Set"), "bytes", FG_COLUMN_NUMBER },
    { "memory_bytes", N_ ("Memory Use"), "bytes", FG_COLUMN_NUMBER },
    { "page_faults", N_ ("Page Faults"), "", FG_COLUMN_COUNT },
    { "total_page_faults", N_ ("Page Faults So Far"), "", FG_COLUMN_COUNT },
    { "objects", N_ ("Core Objects"), "", FG_COLUMN_COUNT },
    { "zombies", N_ ("Locked Zombies"), "", FG_COLUMN_COUNT },
    { "running_racks", N_ ("Running Racks"), "", FG_COLUMN_COUNT },
    { "loaded_racks", N_ ("Loaded Racks"), "", FG_COLUMN_COUNT },
    { "queue_use", N_ ("Queue Use"), "", FG_COLUMN_COUNT },
    { "system_idle", N_ ("System Idle"), "", FG_COLUMN_COUNT },
    { "system_kernel", N_ ("System Kernel"), "", FG_COLUMN_COUNT },
    { "system_user", N_ ("System User"), "", FG_COLUMN_COUNT },
    { "process_kernel", N_ ("Process Kernel"), "", FG_COLUMN_COUNT },
    { "process_user", N_ ("Process User"), "", FG_COLUMN_COUNT },
  };
  g_autoptr (FgTable) table = fg_table_new (columns, G_N_ELEMENTS (columns));

  FG_CPRH_FOR_EACH (self, interval)
    add_interval (self, table, interval);
  fg_builder_add_extra (self->builder, NC_ ("name", "intervals"), table);
}

/* A row for each place in the tree, and another whenever its sort order is a new one. */
static void
add_sort_orders (const FgCprhHistory *self)
{
  static const FgColumn columns[] = {
    FG_NAME_COLUMN,
    /* Translators: the name of the range that holds this one */
    { "parent", N_ ("Within"), "", FG_COLUMN_TEXT },
    { "sort_order", N_ ("Sort Order"), "", FG_COLUMN_ID },
  };
  g_autoptr (FgTable) table = fg_table_new (columns, G_N_ELEMENTS (columns));
  g_auto (FgVector) path = FG_VECTOR_INIT (const char *);
  g_auto (FgPairMap) rows = { 0 };

  FG_CPRH_FOR_EACH (self, interval)
    for (gsize i = 0; interval->cycle != NULL && i < interval->n_ranges; i++)
      {
        const FgCprhRange *range = &FG_VECTOR_AT (&self->ranges, FgCprhRange, interval->first_range + i);
        guint32 fresh = fg_table_get_n_rows (table);

        path.len = range->depth;
        FG_VECTOR_PUSH (&path, const char *) = range->name;
        if (fg_pair_map_intern (&rows, range->node, (guint32) range->sort_order, fresh) != fresh)
          continue;

        fg_table_add_row (table)->id = fresh;
        fg_table_put_text (table, range->name);
        fg_table_put_text (table,
                           range->depth > 0 ? FG_VECTOR_AT (&path, const char *, range->depth - 1) : NULL);
        fg_table_put_number (table, range->sort_order);
      }
  fg_builder_add_extra (self->builder, NC_ ("name", "ranges"), table);
}

void
fg_cprh_add_raw_tables (const FgCprhHistory *self)
{
  add_intervals (self);
  add_sort_orders (self);
}
