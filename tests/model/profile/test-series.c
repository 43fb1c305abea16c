/* Derived series, shares of a changing budget, and summaries against spike lists. */
#include "fg-builder.h"
#include "fg-derived-counters.h"
#include "fg-table-registry.h"
#include "test-profile-text.h"

static void
test_busy_and_collection_shares (void)
{
  g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
  guint32 track = fg_builder_add_track (builder, fg_builder_add_thread (builder, "Main"), FG_LAYER_SLICES,
                                        FG_TRACK_TIMED);
  guint32 work = fg_builder_add_symbol (builder, &(FgSymbol){ .name = "work" });
  guint32 collect = fg_builder_add_symbol (builder, &(FgSymbol){ .name = "gc", .flags = FG_SYMBOL_GC });

  fg_builder_add_slice (builder, track, 500 * FG_MS, 750 * FG_MS, work, 0);
  fg_builder_add_slice (builder, track, 900 * FG_MS, 150 * FG_MS, collect, 0);
  fg_builder_add_slice (builder, track, 910 * FG_MS, 10 * FG_MS, collect, 0);
  fg_builder_extend (builder, 1500 * FG_MS);

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  const GPtrArray *series = fg_profile_get_series (profile);
  g_assert_cmpuint (series->len, ==, 2);

  const FgCounter *collection = g_ptr_array_index (series, 0);
  const FgCounter *busy = g_ptr_array_index (series, 1);
  g_assert_cmpstr (busy->name, ==, "Main busy (derived)");
  g_assert_cmpfloat (busy->points[0].value, ==, 50);
  g_assert_cmpfloat (busy->points[1].value, ==, 50);
  g_assert_cmpfloat (collection->points[0].value, ==, 10);
  g_assert_cmpfloat (collection->points[1].value, ==, 10);
}

static void
test_a_far_timestamp_makes_few_points (void)
{
  g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
  guint32 track = fg_builder_add_track (builder, fg_builder_add_thread (builder, "Main"), FG_LAYER_SLICES,
                                        FG_TRACK_TIMED);

  fg_builder_add_slice (builder, track, FG_TIME_LIMIT_NS - 10, 5,
                        fg_builder_add_symbol (builder, &(FgSymbol){ .name = "late" }), 0);

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  const FgCounter *busy = g_ptr_array_index (fg_profile_get_series (profile), 0);
  g_assert_cmpuint (busy->n_points, <=, 20000);
}

static void
add_bucket (FgBuilder *builder, guint32 track, FgBucket bucket, const FgSymbol *symbol, double total_ms,
            double max_ms)
{
  FgBucketEntry entry = FG_BUCKET_ENTRY_INIT (fg_builder_add_node (
      builder, fg_builder_get_root (builder, track), fg_builder_add_symbol (builder, symbol)));

  entry.calls = 100;
  entry.self_ns = entry.total_ns = total_ms * 1e6;
  entry.max_ns = max_ms * 1e6;
  bucket.n_entries = 1;
  fg_builder_add_bucket (builder, track, &bucket, &entry);
}

static void
test_loads_across_a_change_of_budget (void)
{
  g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
  guint32 track = fg_builder_add_track (builder, fg_builder_add_thread (builder, "Audio"), FG_LAYER_SLICES,
                                        FG_TRACK_BUCKETED);
  FgSymbol synth = { .name = "Synth" };

  add_bucket (builder, track, (FgBucket){ 0, FG_SECOND, 5e6, 100 }, &synth, 250, 4);
  add_bucket (builder, track, (FgBucket){ FG_SECOND, 2 * FG_SECOND, 10e6, 100 }, &synth, 200, 6);

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (FgTable) table = test_make_table ("functions", scope, NULL);
  g_assert_cmpfloat (fg_table_lookup (table, 0, "max_ms").number, ==, 6);
  g_assert_cmpfloat_with_epsilon (fg_table_lookup (table, 0, "max_load_pct").number, 80, 1e-9);
  g_assert_cmpfloat_with_epsilon (fg_table_lookup (table, 0, "mean_load_pct").number, 35, 1e-9);
  g_assert_cmpfloat_with_epsilon (fg_table_lookup (table, 0, "total_load_pct").number, 30, 1e-9);
}

static FgProfile *
make_summary_with_spikes (void)
{
  g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
  guint32 summary = fg_builder_add_track (builder, fg_builder_add_thread (builder, "All"), FG_LAYER_SLICES,
                                          FG_TRACK_SUMMARY);
  guint32 spikes = fg_builder_add_track (builder, fg_builder_add_thread (builder, "Spikes"), FG_LAYER_SLICES,
                                         FG_TRACK_BUCKETED);
  FgSymbol tick = { .name = "Tick", .group = "Compass", .family = "Mods" };

  fg_builder_set_partial (builder, spikes);
  fg_builder_add_frame (builder, &FG_FRAME_INIT (0, 10 * FG_MS));
  fg_builder_add_frame (builder, &FG_FRAME_INIT (10 * FG_MS, 50 * FG_MS));
  add_bucket (builder, summary, (FgBucket){ 0, 50 * FG_MS }, &tick, 45, 30);
  add_bucket (builder, spikes, (FgBucket){ 10 * FG_MS, 50 * FG_MS }, &tick, 30, 30);
  return fg_builder_finish (builder);
}

static void
test_summary_for_all_and_spikes_for_a_part (void)
{
  g_autoptr (FgProfile) profile = make_summary_with_spikes ();
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (FgTable) whole = test_make_table ("functions", scope, NULL);

  g_assert_cmpfloat (fg_table_lookup (whole, 0, "self_ms").number, ==, 45);
  g_assert_cmpuint (fg_table_get_remarks (whole)->len, ==, 0);

  test_select (&scope, fg_selection_new_frames (scope->frames, 1, 1));
  g_autoptr (FgTable) part = test_make_table ("functions", scope, NULL);
  g_assert_cmpfloat (fg_table_lookup (part, 0, "self_ms").number, ==, 30);
  g_assert_true (fg_cell_is_empty (fg_table_lookup (part, 0, "self_per_frame_ms")));
  g_assert_nonnull (strstr (g_ptr_array_index (fg_table_get_remarks (part), 0), "75%"));
}

static void
test_hide_and_collapse_a_family (void)
{
  g_autoptr (FgProfile) profile = make_summary_with_spikes ();
  g_autoptr (FgScope) collapsing = fg_scope_new (profile);
  g_autoptr (FgScope) hiding = fg_scope_new (profile);

  fg_scope_replace (&collapsing, fg_scope_with_hidden (collapsing, NULL, (char *[]){ "Mods", NULL }));
  fg_scope_replace (&hiding, fg_scope_with_hidden (hiding, (char *[]){ "Mods", NULL }, NULL));

  g_autoptr (FgTable) collapsed = test_make_table ("functions", collapsing, NULL);
  g_autoptr (FgTable) hidden = test_make_table ("functions", hiding, NULL);
  g_assert_cmpstr (fg_table_lookup (collapsed, 0, "name").text, ==, "Mods");
  g_assert_cmpfloat (fg_table_lookup (collapsed, 0, "self_ms").number, ==, 45);
  g_assert_cmpuint (fg_table_get_n_rows (hidden), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/series/busy-and-collection", test_busy_and_collection_shares);
  g_test_add_func ("/series/far-timestamp", test_a_far_timestamp_makes_few_points);
  g_test_add_func ("/buckets/loads", test_loads_across_a_change_of_budget);
  g_test_add_func ("/buckets/summary-and-spikes", test_summary_for_all_and_spikes_for_a_part);
  g_test_add_func ("/buckets/hide-and-collapse", test_hide_and_collapse_a_family);
  return g_test_run ();
}
