/* Tables of small profiles whose figures can be worked out at sight. Times are milliseconds. */
#include "fg-pages.h"
#include "fg-selection-text.h"
#include "test-load.h"
#include "test-profile-text.h"

#define TREE "r:0-20 x.b:0-9 y.Q:1-2 x.p:3-7 y.a:10-13 x.c:10-12 s:20-22"
#define LAYERS "slice:0-10 *sample:0-4 *:4-6 ~async:0-7 #worker job:0-3 #net ~fetch:0-2"

typedef struct
{
  const char *path;
  const char *sketch;
  const char *kind;
  const char *columns;
  const char *expected;
  const char *range;
  const char *sort; /* with "+" before it: ascending */
  const char *filter;
  const char *track;
} TableCase;

static const TableCase table_cases[] = {
  { "/functions/recursion", "a:0-10 b:1-9 a:2-5", "functions",
    "name,self_ms,total_ms,total_pct,calls,mean_ms", "a,5,10,100,2,6.5 b,5,8,80,1,8" },
  { "/functions/clipped", "a:0-10 a:12-20", "functions", "self_ms,calls,mean_ms,min_ms,max_ms", "7,1,8,8,8",
    "5ms-14ms" },
  { "/functions/no-call-starts", "a:0-10", "functions", "self_ms,calls,mean_ms,max_ms", "2,0,,", "5ms-7ms" },
  { "/functions/last-instant", "a:0-10 z:10-10", "functions", "name,calls", "a,1 z,1" },
  { "/functions/samples-are-no-calls", "*a;b;a:0-2 *a;b:2-3 *:3-9", "functions",
    "name,self_ms,total_ms,total_pct,calls,self_samples,total_samples,mean_ms",
    "a,2,3,100,,1,2, b,1,3,100,,1,2," },
  { "/functions/per-frame", "|:0-10 |:10-20 |:20-30 a:0-2 a:10-14 a:20-29", "functions",
    "self_per_frame_ms,calls_per_frame", "3,1", "1-2" },
  { "/functions/per-part-of-a-frame", "|:0-10 a:0-10", "functions", "self_per_frame_ms", "10", "2ms-7ms" },
  { "/functions/no-frames", "a:0-10", "functions", "name,self_per_frame_ms", "a," },
  { "/functions/several-ranges", "|:0-10 |:10-20 |:20-30 a:5-27", "functions", "self_ms,calls", "12,1",
    "1,3" },
  { "/functions/ties-by-name", "c:0-1 a:1-2 B:2-3", "functions", "name", "a B c" },
  { "/functions/empty", "", "functions", "name", "" },
  { "/groups/outermost-once", TREE, "groups", "name,self_ms,total_ms", "(none),10,22 x,10,11 y,2,4" },
  { "/layers/one-a-thread", LAYERS, "functions", "name,self_ms", "sample,4 job,3" },
  { "/layers/named-thread", LAYERS, "functions", "name", "sample", .track = "main" },
  { "/layers/named-async", LAYERS, "functions", "name", "fetch", .track = "net" },
  { "/layers/tracks", LAYERS, "tracks", "name,layer,busy_ms,idle_ms,aggregated",
    "main,slices,10,,0 main,samples,4,2,1 main,async,7,,0 worker,slices,3,,1 net,async,2,,0" },
  { "/tree/widest-first", TREE, "tree", "depth,name", "0,r 1,x.b 2,x.p 2,y.Q 1,y.a 2,x.c 0,s" },
  { "/tree/sort-siblings", TREE, "tree", "name", "s r y.a x.c x.b y.Q x.p", .sort = "+total_ms" },
  { "/tree/sort-text", TREE, "tree", "name", "s r y.a x.c x.b y.Q x.p", .sort = "name" },
  { "/tree/sort-empty-last", "x.a:0-1 b:1-5", "tree", "name", "x.a b", .sort = "+group" },
  { "/tree/sort-is-stable", TREE, "tree", "name", "r x.b x.p y.Q y.a x.c s", .sort = "calls" },
  { "/tree/filter-any-case", TREE, "tree", "name,total_ms", "y.Q,1", .filter = "q" },
  { "/tree/filter-then-sort", TREE, "tree", "name", "x.c x.b x.p", .sort = "+total_ms", .filter = "x." },
  { "/tree/filter-skips-track", TREE, "tree", "name", "", .filter = "main" },
  { "/stats/of-cost", "|:0-10 |:10-30 |:30-42 |:42-142", "stats", "key,value",
    "frames,4 mean_ms,35.5 median_ms,16 p99_ms,97.6 max_ms,100 over_budget,2" },
  { "/stats/no-frames", "a:0-1", "stats", "key,value", "mean_ms,", .filter = "mean_ms" },
  { "/markers/half-open", "!a:1 !span:0-3 !b:2 !c:4", "markers", "name,duration_ms", "span,3 b,", "2ms-4ms" },
};

static void
test_table (gconstpointer data)
{
  const TableCase *row = data;
  g_autoptr (FgProfile) profile = test_profile_from_text (row->sketch, FG_MS);
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  if (row->range != NULL)
    test_select (&scope, fg_selection_parse (profile, scope->frames, row->range, NULL));
  if (row->track != NULL)
    fg_scope_replace (&scope, fg_scope_with_named_tracks (scope, FG_LAYER_DEFAULT,
                                                          (char *[]){ (char *) row->track, NULL }));

  FgTableOptions options = { .filter = (char *) row->filter,
                             .sort_ascending = row->sort != NULL && row->sort[0] == '+' };
  if (row->sort != NULL)
    options.sort_id = (char *) row->sort + options.sort_ascending;

  /* Rows may be added after the expected ones to a table of keys, and to no other. */
  g_autofree char *text = test_dup_arranged_table (scope, row->kind, &options, row->columns);
  if (!g_str_equal (row->kind, "stats") || !g_str_has_prefix (text, row->expected))
    g_assert_cmpstr (text, ==, row->expected);
}

static void
test_filter_keeps_a_tree (void)
{
  static const guint32 depths[] = { 0, 1, 0 };
  g_autoptr (FgProfile) profile = test_profile_from_text (TREE, FG_MS);
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  g_autoptr (FgTable) table = test_make_table ("tree", scope, &(FgTableOptions){ .filter = "x." });
  g_assert_cmpuint (fg_table_get_n_rows (table), ==, G_N_ELEMENTS (depths));
  for (guint i = 0; i < G_N_ELEMENTS (depths); i++)
    g_assert_cmpuint (fg_table_get_row (table, i)->depth, ==, depths[i]);
}

static void
test_ids_outlast_the_range (void)
{
  g_autoptr (FgProfile) profile = test_profile_from_text (TREE, FG_MS);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (FgTable) whole = test_make_table ("tree", scope, NULL);

  test_select (&scope, fg_selection_new_time (scope->frames, (FgRange){ 10 * FG_MS, 11 * FG_MS }));
  g_autoptr (FgTable) part = test_make_table ("tree", scope, NULL);
  g_assert_cmpuint (fg_table_get_row (part, 2)->id, ==, fg_table_get_row (whole, 5)->id);
  g_assert_cmpuint (fg_table_get_row (part, 2)->id, !=, fg_table_get_row (whole, 2)->id);
}

static void
test_counters (void)
{
  static const double values[] = { 9, 4, NAN, 1, 7, 100 };
  g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
  guint32 counter = fg_builder_add_counter (builder, &(FgCounter){ "heap", "bytes", .role = FG_ROLE_MEMORY });

  for (gint64 i = G_N_ELEMENTS (values); i-- > 0;)
    fg_builder_add_point (builder, counter, i, 0, values[i]);

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  test_select (&scope, fg_selection_new_time (scope->frames, (FgRange){ 1, 5 }));
  g_autofree char *text = test_dup_table (scope, "counters", "name,unit,role,min,mean,max,first,last");
  g_assert_cmpstr (text, ==, "heap,bytes,memory,1,4,7,4,7");
}

/* A range widens to whole buckets, and maxima are not summed. */
static void
test_buckets (void)
{
  g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
  guint32 thread = fg_builder_add_thread (builder, "main");
  guint32 track = fg_builder_add_track (builder, thread, FG_LAYER_SLICES, FG_TRACK_BUCKETED);
  guint32 symbol = fg_builder_add_symbol (builder, &(FgSymbol){ .name = "a" });
  FgBucketEntry entry =
      FG_BUCKET_ENTRY_INIT (fg_builder_add_node (builder, fg_builder_get_root (builder, track), symbol));

  for (gint64 i = 0; i < 4; i++)
    {
      entry.calls = 2;
      entry.self_ns = entry.total_ns = entry.max_ns = (double) ((i + 1) * FG_MS);
      fg_builder_add_bucket (builder, track, &(FgBucket){ 10 * i, 10 * i + 10, .n_entries = 1 }, &entry);
    }

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  test_select (&scope, fg_selection_new_time (scope->frames, (FgRange){ 19, 30 }));
  g_autofree char *text = test_dup_table (scope, "functions", "self_ms,calls,mean_ms,min_ms,max_ms");
  g_assert_cmpstr (text, ==, "5,4,1.25,,3");
}

static char *
dup_page_ids (FgProfile *profile)
{
  g_auto (FgTableRequest) request = { fg_scope_new (profile) };
  g_autoptr (GArray) pages = fg_list_pages (&request);
  GString *ids = g_string_new (NULL);

  for (guint i = 0; i < pages->len; i++)
    g_string_append_printf (ids, "%s ", g_array_index (pages, FgPage, i).id);
  return g_string_free (ids, FALSE);
}

/* Live objects are no memory in bytes, and still have a row in the table of leaks. */
static void
test_leaks_page_follows_its_table (void)
{
  g_autoptr (FgProfile) profile = test_load_bytes ("[{\"ph\":\"I\",\"name\":\"UpdateCounters\",\"pid\":1,"
                                                   "\"tid\":1,\"ts\":0,\"args\":{\"data\":{\"nodes\":1}}},"
                                                   "{\"ph\":\"I\",\"name\":\"UpdateCounters\",\"pid\":1,"
                                                   "\"tid\":1,\"ts\":9,\"args\":{\"data\":{\"nodes\":5}}}]",
                                                   -1);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autofree char *rows = test_dup_table (scope, "leaks", "unit");
  g_autofree char *pages = dup_page_ids (profile);

  g_assert_cmpstr (rows, ==, "objects");
  g_assert_nonnull (strstr (pages, "leaks "));
}

static void
test_pages_of_plain_slices (void)
{
  g_autoptr (FgProfile) profile = test_profile_from_text ("f:0-1", FG_MS);
  g_autofree char *pages = dup_page_ids (profile);

  g_assert_cmpstr (pages, ==, "functions tree counters tracks info ");
}

/* Frame 21 runs a function named "not recorded", and in frame 41 nothing was recorded. */
static void
test_cause_kind_tells_namesakes_apart (void)
{
  g_autoptr (GString) trace = g_string_new ("[");
  guint now_us = 0;

  for (guint frame = 1; frame <= 62; frame++)
    {
      guint extra_us = frame == 21 || frame == 41 ? 1000 * (71 - frame) : 0;

      g_string_append_printf (trace,
                              "{\"ph\":\"i\",\"name\":\"frame\",\"pid\":1,\"tid\":1,\"ts\":%u},"
                              "{\"ph\":\"X\",\"name\":\"step\",\"pid\":1,\"tid\":1,\"ts\":%u,\"dur\":9000},",
                              now_us, now_us);
      if (frame == 21)
        g_string_append_printf (
            trace, "{\"ph\":\"X\",\"name\":\"not recorded\",\"pid\":1,\"tid\":1,\"ts\":%u,\"dur\":%u},",
            now_us + 9000, extra_us);
      now_us += 16000 + extra_us;
    }
  g_string_overwrite (trace, trace->len - 1, "]");

  g_autoptr (FgProfile) profile = test_load_bytes (trace->str, -1);
  g_autoptr (FgScope) whole = fg_scope_new (profile);
  g_autoptr (FgScope) scope = fg_scope_with_frame_by (whole, "frame", NULL);
  g_autofree char *causes = test_dup_table (scope, "causes", "cause,cause_kind,worst_frame");
  g_assert_cmpstr (causes, ==, "not recorded,function,21 not recorded,not recorded,41");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  TEST_ADD_CASES (table_cases, test_table);
  g_test_add_func ("/tree/filter-keeps-a-tree", test_filter_keeps_a_tree);
  g_test_add_func ("/tree/ids-outlast-the-range", test_ids_outlast_the_range);
  g_test_add_func ("/counters/range-and-gap", test_counters);
  g_test_add_func ("/buckets/whole", test_buckets);
  g_test_add_func ("/tables/leaks-page-follows-its-table", test_leaks_page_follows_its_table);
  g_test_add_func ("/tables/pages-of-plain-slices", test_pages_of_plain_slices);
  g_test_add_func ("/tables/cause-kind-tells-namesakes-apart", test_cause_kind_tells_namesakes_apart);
  return g_test_run ();
}
