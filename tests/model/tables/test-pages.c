/* Each audience's pages, columns and tiles, and which warnings get a banner. */
#include "fg-selection-results.h"
#include "fg-tiles.h"
#include "test-load.h"

#define GIG "cprh/gig.cprh"
#define MODS "redprofiler/capture-a"

static FgResults *
compute_page (const char *file, const char *id, const char *extra_name)
{
  g_autoptr (FgProfile) profile = test_load (file);
  g_auto (FgTableRequest) request = { fg_scope_new (profile), { .extra_name = g_strdup (extra_name) } };

  return fg_results_compute (fg_table_kind_find (id), &request, NULL);
}

static guint
find_row (const FgTable *table, const char *name)
{
  for (guint row = 0; row < fg_table_get_n_rows (table); row++)
    if (g_strcmp0 (fg_table_lookup (table, row, "name").text, name) == 0)
      return row;
  return FG_NONE;
}

static void
test_tabs (void)
{
  static const char *const cases[][3] = {
    { GIG, "extra:songs", "Songs|Racks|Plugins|" },
    { MODS, "tree", "Mods|Functions|Leaks|" },
    { "core-profiler/online-mixed.txt", "extra:totals", "Totals|In the Selection|Counters|" },
    { "core-profiler/core-bench.txt", "extra:benchmarks", "Benchmarks|File Info|" },
    { "frametimes/old-sensors.json", "stats", "Statistics|Hitches|Sensors|File Info|" },
    { "hashlink/one-slow-frame.dump", "functions", "Functions|Call Tree|Statistics|" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FgProfile) profile = test_load (cases[i][0]);
      g_auto (FgTableRequest) request = { fg_scope_new (profile) };
      g_autoptr (GArray) pages = fg_list_pages (&request);
      g_autofree char *first = fg_dup_first_page (profile);
      g_autoptr (GString) tabs = g_string_new (NULL);

      for (guint k = 0; k < pages->len; k++)
        if (g_array_index (pages, FgPage, k).place == FG_PAGE_IN_TAB)
          g_string_append_printf (tabs, "%s|", g_array_index (pages, FgPage, k).title);
      g_assert_cmpstr (first, ==, cases[i][1]);
      g_assert_cmpstr (tabs->str, ==, cases[i][2]);
    }
}

static void
test_racks_and_plugins (void)
{
  g_autoptr (FgResults) racks = compute_page (GIG, "racks", NULL);
  g_autoptr (FgResults) plugins = compute_page (GIG, "plugins", NULL);
  guint peak = 0;

  g_assert_cmpuint (find_row (plugins->table, "Cathedral Convolver"), ==, 0);
  g_assert_cmpfloat (fg_table_lookup (plugins->table, 0, "max_load_pct").number, >, 100);
  g_assert_cmpuint (find_row (plugins->table, "Sub-rack: Space"), ==, FG_NONE);
  g_assert_cmpuint (find_row (plugins->table, "Route MIDI"), ==, FG_NONE);
  g_assert_cmpuint (find_row (racks->table, "Sub-rack: Space"), !=, FG_NONE);
  g_assert_cmpuint (find_row (racks->table, "Tiny Room"), ==, FG_NONE);
  g_assert_true (plugins->is_full_width);

  g_assert_true (fg_table_find_column (plugins->table, "max_load_pct", &peak));
  for (guint i = 0; i < fg_table_get_n_columns (plugins->table); i++)
    {
      const FgColumn *column = fg_table_get_column (plugins->table, i);

      if (i != peak && (column->flags & FG_HOLDS_NAMES) == 0)
        g_assert_cmpint (column->rank, >, fg_table_get_column (plugins->table, peak)->rank);
    }
}

/* The window opens the weightiest row of a tree. */
static void
test_overloaded_song_weighs_most (void)
{
  g_autoptr (FgResults) songs = compute_page (GIG, "extra", "songs");
  guint overloaded = find_row (songs->table, "Déjà vu à Zürich");

  g_assert_cmpstr (fg_table_lookup (songs->table, overloaded, "peak_plugin").text, ==, "Cathedral Convolver");
  for (guint row = 0; row < fg_table_get_n_rows (songs->table); row++)
    if (row != overloaded && fg_table_get_row (songs->table, row)->depth == 0)
      g_assert_cmpfloat (fg_table_get_row (songs->table, row)->weight, <,
                         fg_table_get_row (songs->table, overloaded)->weight);
}

static void
test_leak_leads_to_its_function (void)
{
  g_autoptr (FgResults) leaks = compute_page (MODS, "leaks", NULL);
  g_autoptr (FgResults) mods = compute_page (MODS, "tree", NULL);
  guint leak = find_row (leaks->table, "TrophyLedger: live objects");
  guint function = find_row (mods->table, "Ledger::OnHit;HitEvent");

  g_assert_cmpstr (fg_table_lookup (leaks->table, leak, "allocator").text, ==, "Ledger::OnHit;HitEvent");
  g_assert_cmpuint (fg_table_get_row (leaks->table, leak)->symbol, ==,
                    fg_table_get_row (mods->table, function)->symbol);
  /* This mod keeps what it made once, which is no leak. */
  g_assert_null (
      fg_table_lookup (leaks->table, find_row (leaks->table, "Café Noir: live objects"), "allocator").text);
}

static void
test_tiles (void)
{
  g_autoptr (FgProfile) profile = test_load_bytes (
      "{\"Hash\":\"0\",\"Info\":{\"GPU\":\"Card\"},\"Runs\":[{\"CaptureData\":{\"TimeInSeconds\":[0,0.02,0."
      "04],"
      "\"MsBetweenPresents\":[20,20,20]},\"SensorData\":{\"MeasureTime\":[0,0.01],\"GpuUsage\":[90,100]}}]}",
      -1);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (GArray) tiles = fg_list_tiles (scope);
  g_autoptr (GString) values = g_string_new (NULL);

  for (guint i = 0; i < tiles->len; i++)
    g_string_append_printf (values, "%s|", g_array_index (tiles, FgTile, i).value);
  /* Three frames are too few for the lows. */
  g_assert_cmpstr (values->str, ==, "50.0 FPS|95%|Card|");
}

static gboolean
open_slices_get_a_banner (guint count)
{
  g_autoptr (GString) trace = g_string_new ("[");

  for (guint i = 0; i < count; i++)
    g_string_append_printf (trace, "{\"ph\":\"B\",\"name\":\"f\",\"pid\":1,\"tid\":1,\"ts\":%u},", i);
  g_string_append (trace, "{\"ph\":\"X\",\"name\":\"g\",\"pid\":1,\"tid\":1,\"ts\":900,\"dur\":5}]");

  g_autoptr (FgProfile) profile = test_load_bytes (trace->str, -1);
  g_assert_true (test_has_warning (profile, "never ends"));
  return fg_profile_find_doubt (profile) != NULL;
}

static void
test_banner (void)
{
  g_assert_false (open_slices_get_a_banner (4));
  g_assert_true (open_slices_get_a_banner (200));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pages/tabs", test_tabs);
  g_test_add_func ("/pages/racks-and-plugins", test_racks_and_plugins);
  g_test_add_func ("/pages/overloaded-song-weighs-most", test_overloaded_song_weighs_most);
  g_test_add_func ("/pages/leak-leads-to-its-function", test_leak_leads_to_its_function);
  g_test_add_func ("/pages/tiles", test_tiles);
  g_test_add_func ("/pages/banner", test_banner);
  return g_test_run ();
}
