#include "fg-core-bench.h"

#include <glib/gi18n.h>
#include <string.h>

static const struct
{
  const char *heading;
  FgColumn column;
} known_columns[] = {
  { "Name", FG_NAME_COLUMN },
  /* Translators: the time of one run of a benchmark; likewise below */
  { "Time/Run", { "time_ns", N_ ("Time a run"), "ns", FG_COLUMN_NUMBER } },
  { "Cycls/Run", { "cycles", N_ ("Cycles a run"), "", FG_COLUMN_NUMBER } },
  { "mWd/Run", { "minor_words", N_ ("Minor words a run"), "", FG_COLUMN_NUMBER } },
  { "mjWd/Run", { "major_words", N_ ("Major words a run"), "", FG_COLUMN_NUMBER } },
  { "Prom/Run", { "promoted_words", N_ ("Promoted words a run"), "", FG_COLUMN_NUMBER } },
  { "Percentage", { "of_slowest_pct", N_ ("Of the slowest"), "%", FG_COLUMN_NUMBER } },
};

static gboolean
read_time (const FgBoxTable *table, guint row, double *time_ns)
{
  GStrv cells = table->rows->pdata[row];
  FgBoxNumber number;
  gsize column = 0;

  while (strcmp (table->headings[column], "Time/Run") != 0)
    column++;

  gboolean is_number = fg_box_parse_number (cells[column], &number);
  *time_ns = number.value;
  return is_number && (number.quantity == FG_QUANTITY_TIME || number.quantity == FG_QUANTITY_NONE);
}

gboolean
fg_core_bench_is_sound (const FgBoxTable *table)
{
  double time_ns;

  for (guint i = 0; i < table->rows->len; i++)
    if (!read_time (table, i, &time_ns))
      return FALSE;
  return TRUE;
}

static FgColumn
describe_column (const char *heading)
{
  for (gsize i = 0; i < G_N_ELEMENTS (known_columns); i++)
    if (strcmp (heading, known_columns[i].heading) == 0)
      return known_columns[i].column;
  return (FgColumn){ heading, heading, "", FG_COLUMN_TEXT };
}

static void
add_extra (FgBuilder *builder, const FgBoxTable *table)
{
  g_autoptr (FgTable) extra = fg_table_new (NULL, 0);

  for (guint i = 0; table->headings[i] != NULL; i++)
    {
      FgColumn column = describe_column (table->headings[i]);

      fg_table_add_column (extra, &column);
    }
  for (guint row = 0; row < table->rows->len; row++)
    {
      GStrv cells = table->rows->pdata[row];
      FgBoxNumber number;

      fg_table_add_row (extra);
      for (guint i = 0; cells[i] != NULL; i++)
        if (fg_table_get_column (extra, i)->kind == FG_COLUMN_TEXT)
          fg_table_put_text (extra, cells[i]);
        else
          fg_table_put_number (extra, fg_box_parse_number (cells[i], &number) ? number.value : (double) NAN);
    }
  fg_builder_add_extra (builder, NC_ ("name", "benchmarks"), extra);
}

static const FgAudience audience = {
  .pages = (const FgAudiencePage[]){ { "extra:benchmarks", N_ ("Benchmarks") }, { "info" }, { NULL } },
  .n_tabs = 2,
  .omitted = (const char *const[]){ "functions", "tree", "calls", "tracks", NULL },
};

/* @table must be sound. */
void
fg_core_bench_add (FgBuilder *builder, const FgBoxTable *table)
{
  guint32 thread = fg_builder_add_thread (builder, "core_bench");
  guint32 track = fg_builder_add_track (builder, thread, FG_LAYER_SLICES, FG_TRACK_SUMMARY);
  g_autofree FgBucketEntry *entries = g_new (FgBucketEntry, table->rows->len);
  g_autoptr (GHashTable) uses = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < table->rows->len; i++)
    {
      char *name = ((GStrv) table->rows->pdata[i])[0];
      guint use = GPOINTER_TO_UINT (g_hash_table_lookup (uses, name)) + 1;
      /* Means cannot be merged without their counts, so benchmarks with the same name stay apart. */
      g_autofree char *unique = use > 1 ? g_strdup_printf ("%s (%u)", name, use) : g_strdup (name);
      guint32 symbol = fg_builder_add_symbol (builder, &(FgSymbol){ .name = unique });

      g_hash_table_insert (uses, name, GUINT_TO_POINTER (use));
      entries[i] =
          FG_BUCKET_ENTRY_INIT (fg_builder_add_node (builder, fg_builder_get_root (builder, track), symbol));
      read_time (table, i, &entries[i].mean_ns);
    }
  fg_builder_set_format (builder, "core_bench", _ ("core_bench table"));
  fg_builder_add_bucket (builder, track, &(FgBucket){ .n_entries = table->rows->len }, entries);
  fg_builder_note (builder, _ ("A benchmark table has the mean time of one run, and no counts or time axis"));
  fg_builder_set_audience (builder, &audience);
  add_extra (builder, table);
}
