/* Traces, opened again by the real loader, and folded stacks. A failure of a random trial names its seed. */
#include <json-glib/json-glib.h>
#include <string.h>

#include "fg-arguments-json.h"
#include "fg-call-tree-filter.h"
#include "fg-folded-writer.h"
#include "fg-trace-writer.h"
#include "test-figures.h"
#include "test-profile-text.h"

#define N_TICKS 60

static FgScope *
ask (const char *sketch, gint64 unit_ns)
{
  g_autoptr (FgProfile) profile = test_profile_from_text (sketch, unit_ns);

  return fg_scope_new (profile);
}

static FgScope *
reopen (FgScope *scope)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = fg_write_trace (scope, &error);
  g_autoptr (JsonParser) parser = json_parser_new ();

  g_assert_no_error (error);
  json_parser_load_from_data (parser, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error);
  g_assert_no_error (error);

  g_autoptr (FgProfile) profile = test_load_bytes (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_assert_cmpuint (profile->n_warnings, ==, 0);
  return fg_scope_new (profile);
}

static gint
compare_lines (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* "name self total" in nanoseconds, for each function that has time. */
static char *
dup_times (FgScope *scope, gboolean with_names)
{
  g_autoptr (GArray) rows = fg_call_tree_flatten (fg_scope_get_tree (scope), FG_BY_FUNCTION);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < rows->len; i++)
    {
      const FgFlatRow *row = &g_array_index (rows, FgFlatRow, i);
      const char *name = scope->profile->symbols[row->symbol].name;

      if (row->figures.total_ns > 0 && strcmp (name, "(hidden)") != 0)
        g_ptr_array_add (lines, g_strdup_printf ("%s %.0f %.0f", with_names ? name : "", row->figures.self_ns,
                                                 row->figures.total_ns));
    }
  g_ptr_array_sort (lines, compare_lines);
  g_ptr_array_add (lines, NULL);
  return g_strjoinv (", ", (GStrv) lines->pdata);
}

static void
check_round_trip (FgScope *scope, gboolean with_names)
{
  g_autoptr (FgScope) again = reopen (scope);
  g_autofree char *before = dup_times (scope, with_names);
  g_autofree char *after = dup_times (again, with_names);

  g_assert_cmpstr (after, ==, before);
}

static int
roll (GRand *random, int low, int high)
{
  return g_rand_int_range (random, low, high + 1);
}

/* Coarse times make ties, zero lengths and overlaps common. */
static void
invent_thread (GRand *random, GString *sketch)
{
  for (int i = roll (random, 0, 40); i > 0; i--)
    {
      int step = roll (random, 0, 1) ? 1 : 10;
      int start = step * roll (random, 0, N_TICKS / step);
      int end = start + step * roll (random, 0, 4);
      const char *kind = roll (random, 0, 5) == 0 ? "~" : "";

      g_string_append_printf (sketch, " %s%c:%d-%d", kind, roll (random, 'a', 'e'), start, end);
    }
  for (int tick = roll (random, 0, 1) * N_TICKS; tick < N_TICKS;)
    {
      int end = tick + roll (random, 0, 3);

      g_string_append (sketch, " *");
      for (int depth = roll (random, 0, 5); depth > 0; depth--)
        g_string_append_printf (sketch, "%c%s", roll (random, 'a', 'b'), depth > 1 ? ";" : "");
      g_string_append_printf (sketch, ":%d-%d", tick, end);
      tick = end + (roll (random, 0, 5) == 0 ? 2 : 0);
    }
}

static gboolean
is_in_mask (gsize frame, gconstpointer mask)
{
  return (*(const guint32 *) mask >> frame % 32 & 1) != 0;
}

static void
select_at_random (GRand *random, FgScope **scope)
{
  gint64 duration_ns = (*scope)->profile->duration_ns;
  gint64 start_ns = (gint64) g_rand_double_range (random, 0, (double) duration_ns);
  gint64 end_ns = 1 + (gint64) g_rand_double_range (random, (double) start_ns, (double) duration_ns);
  guint32 mask = g_rand_int (random) | 1;

  test_select (scope, roll (random, 0, 1)
                          ? fg_selection_new_time ((*scope)->frames, (FgRange){ start_ns, end_ns })
                          : fg_selection_new_where ((*scope)->frames, 0, (*scope)->frames->n_frames,
                                                    is_in_mask, &mask));
}

static void
test_random_round_trips (void)
{
  guint n_checked = 0;

  for (guint32 seed = 0; seed < (g_test_thorough () ? 20000U : 500U); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) sketch = g_string_new ("|:0-7 |:7-20 |:20-21 |:21-40 |:43-55 |:55-60");

      g_test_message ("seed %u", seed);
      invent_thread (random, sketch);
      g_string_append (sketch, " #worker");
      invent_thread (random, sketch);

      g_autoptr (FgScope) scope = ask (sketch->str, seed % 2 == 0 ? 1000003 : 1001);
      fg_scope_replace (&scope, fg_scope_with_named_tracks (
                                    scope, (FgLayer) roll (random, FG_LAYER_SLICES, FG_LAYER_DEFAULT), NULL));
      if (seed % 3 == 0)
        fg_scope_replace (&scope, fg_scope_with_hidden (scope, (char *[]){ "b", NULL }, NULL));
      if (seed % 5 != 0)
        select_at_random (random, &scope);
      if (!(fg_scope_get_tree (scope)->width > 0))
        continue;
      check_round_trip (scope, TRUE);
      n_checked++;
    }
  g_assert_cmpuint (n_checked, >, 300);
}

static void
test_demo_round_trip (void)
{
  g_autoptr (FgProfile) profile = test_load ("../../data/demo.dump.gz");
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  test_select (&scope, fg_selection_new_frames (scope->frames, 119, 179));
  check_round_trip (scope, FALSE);

  g_autoptr (FgScope) again = reopen (scope);
  g_assert_cmpuint (again->frames->n_frames, ==, 61);
  for (gsize i = 0; i < 61; i++)
    g_assert_cmpint (again->frames->frames[i].cost_ns, ==, scope->frames->frames[119 + i].cost_ns);
}

static void
test_frames_between_parts (void)
{
  g_autoptr (FgScope) scope = ask ("|:0-5 |:5-7 |:7-10 |:10-14 frame:0-14 !load:1 !lost:6", FG_MS);

  test_select (&scope, fg_selection_new_where (scope->frames, 0, 4, is_in_mask, &(guint32){ 9 }));

  g_autoptr (FgScope) again = reopen (scope);
  g_autofree char *frames = test_dup_table (again, "frames", "cost_ms,busy_ms");
  g_autofree char *markers = test_dup_table (again, "markers", "name");
  g_assert_cmpstr (frames, ==, "5,5 2,0 3,0 4,4");
  g_assert_nonnull (strstr (markers, "load"));
  g_assert_null (strstr (markers, "lost"));
}

static void
test_names_and_arguments (void)
{
  static const char *const details[] = { "{\"a\":\"\xff\"}", "{\"a\":NaN}", "one.c:3" };
  static const FgSymbol symbols[] = { { "f", "one.c", "g", .line = 3 }, { "f", "two.c" }, { "q\"\n\xff" } };
  g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
  guint32 thread = fg_builder_add_thread (builder, "");
  guint32 track = fg_builder_add_track (builder, thread, FG_LAYER_SLICES, FG_TRACK_TIMED);

  fg_builder_set_argument_parser (builder, fg_arguments_parse);
  fg_builder_set_thread (builder, thread, &(FgThread){ "main", "game" });
  for (gint64 i = 0; i < 3; i++)
    fg_builder_add_slice (builder, track, 0, 9 - i, fg_builder_add_symbol (builder, &symbols[i]),
                          fg_builder_add_detail (builder, details[i], strlen (details[i])));
  fg_builder_add_point (builder, fg_builder_add_counter (builder, &(FgCounter){ "heap", "bytes" }), 2, 0,
                        0.1);

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (FgScope) again = reopen (scope);
  g_autofree char *times = dup_times (again, TRUE);
  g_autofree char *counters = test_dup_table (again, "counters", "name,last");
  const FgSpan *spans = again->profile->tracks[0].spans;
  g_assert_cmpstr (times, ==, "f (one.c:3) 1 9, f (two.c) 1 8, q\"\n\uFFFD 7 7");
  g_assert_cmpstr (counters, ==, "heap: bytes,0.1 main busy (derived),100");
  g_assert_cmpstr (again->profile->symbols[0].group, ==, "g");
  g_assert_cmpstr (again->profile->threads[0].name, ==, "main");
  g_assert_cmpstr (again->profile->threads[0].process, ==, "game");
  g_assert_cmpstr (fg_profile_get_detail (again->profile, spans[0].detail), ==, "{\"a\":\"ÿ\"}");
  g_assert_cmpstr (fg_profile_get_detail (again->profile, spans[1].detail), ==, "{\"a\":\"NaN\"}");
  g_assert_cmpuint (spans[2].detail, ==, 0);
}

static void
test_no_timed_tracks (void)
{
  g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
  g_autoptr (GError) error = NULL;

  fg_builder_add_frame (builder, &FG_FRAME_INIT (0, FG_MS));

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_assert_null (fg_write_trace (scope, &error));
  g_assert_error (error, FG_USAGE_ERROR, 0);
  g_clear_error (&error);
  g_assert_null (fg_write_folded (scope, FALSE, &error));
  g_assert_error (error, FG_USAGE_ERROR, 0);
}

typedef struct
{
  const char *path;
  const char *sketch;
  gint64 unit_ns;
  const char *expected;
} FoldedCase;

static const FoldedCase folded_cases[] = {
  { "/folded/samples", "*a;b:0-5 *a;b:5-6 *:6-7 *a:7-9 #other *a;b:0-1", FG_MS, "a 1\na;b 3\n" },
  { "/folded/slices", "a:0-5 b:0-5 c:1-2", FG_MS, "a;b 4000\na;b;c 1000\n" },
  { "/folded/mixed", "a:0-5 #other *b:0-2", FG_MS, "a 5000\nb 2000\n" },
  { "/folded/tiny", "a:0-2600 b:0-1", 1, "a 3\na;b 1\n" },
  { "/folded/names", "a;b\nc:0-1", FG_US, "a:b c 1\n" },
};

static void
test_folded (gconstpointer data)
{
  const FoldedCase *row = data;
  g_autoptr (FgScope) scope = ask (row->sketch, row->unit_ns);
  g_autoptr (GBytes) bytes = fg_write_folded (scope, FALSE, NULL);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_assert_cmpstr (text, ==, row->expected);
}

/* Each name is a stack's first frame on one line and its last on another. */
static void
test_folded_names_read_back (void)
{
  static const char *const names[][2] = {
    { "Synth 1", "Synth_1" },
    { "Synth 2", "Synth_2" },
    { "gain\t0.5 ", "gain_0.5" },
    { "up to 1e3", "up to_1e3" },
    { "bus\u00a0\u0663", "bus_\u0663" },
    { "pass 2D", "pass 2D" },
    { " 7", "7" },
    { "# note", "_# note" },
    { "#", "_#" },
    { "#tick", "#tick" },
    { " ", "(unnamed)" },
    { "voice 3", "voice_3 #12" },
    { "voice_3", "voice_3 #13" },
    { "a;b", "a:b #14" },
    { "a:b", "a:b #15" },
  };
  g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
  guint32 track = fg_builder_add_track (builder, fg_builder_add_thread (builder, "main"), FG_LAYER_SLICES,
                                        FG_TRACK_TIMED);
  guint32 symbols[G_N_ELEMENTS (names)];
  const gsize n_names = G_N_ELEMENTS (names);

  for (gsize i = 0; i < n_names; i++)
    symbols[i] = fg_builder_add_symbol (builder, &(FgSymbol){ .name = names[i][0] });
  for (gsize i = 0; i < n_names; i++)
    {
      fg_builder_add_slice (builder, track, i * FG_MS, 30 * FG_US, symbols[i], 0);
      fg_builder_add_slice (builder, track, i * FG_MS, 10 * FG_US, symbols[(i + 1) % n_names], 0);
    }

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (GBytes) bytes = fg_write_folded (scope, FALSE, NULL);
  g_autoptr (GPtrArray) runs =
      test_try_load_bytes (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), "run.folded", NULL);
  g_assert_nonnull (runs);

  g_autoptr (FgScope) again = fg_scope_new (g_ptr_array_index (runs, 0));
  g_autoptr (GArray) rows = fg_call_tree_flatten (fg_scope_get_tree (again), FG_BY_FUNCTION);
  g_assert_false (test_has_warning (again->profile, "left out"));
  g_assert_cmpuint (rows->len, ==, n_names);
  for (gsize i = 0; i < n_names; i++)
    {
      g_assert_nonnull (test_find_symbol (again->profile, names[i][1]));
      g_assert_cmpfloat (g_array_index (rows, FgFlatRow, i).figures.self_samples, ==, 30);
    }
}

/* With an event of any of these names, DevTools would show no slices. */
static void
test_browser_marks_are_renamed (void)
{
  g_autoptr (FgProfile) profile = test_load_json ("[{'ph':'X','name':'CpuProfile','ts':0,'dur':5},"
                                                  "{'ph':'i','name':'TracingStartedInBrowser','ts':1},"
                                                  "{'ph':'i','name':'TracingStartedInPage','ts':2},"
                                                  "{'ph':'i','name':'TracingSessionIdForWorker','ts':3}]");
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (FgScope) again = reopen (scope);
  g_autofree char *times = dup_times (again, TRUE);

  g_assert_cmpstr (times, ==, "CpuProfile (exported) 5000 5000");
  g_assert_cmpuint (again->profile->n_markers, ==, 3);
  for (gsize i = 0; i < again->profile->n_markers; i++)
    g_assert_true (g_str_has_suffix (again->profile->markers[i].name, " (exported)"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trace/random-round-trips", test_random_round_trips);
  g_test_add_func ("/trace/demo-round-trip", test_demo_round_trip);
  g_test_add_func ("/trace/frames-between-parts", test_frames_between_parts);
  g_test_add_func ("/trace/names-and-arguments", test_names_and_arguments);
  g_test_add_func ("/trace/no-timed-tracks", test_no_timed_tracks);
  g_test_add_func ("/trace/browser-marks-are-renamed", test_browser_marks_are_renamed);
  g_test_add_func ("/folded/names-read-back", test_folded_names_read_back);
  TEST_ADD_CASES (folded_cases, test_folded);
  return g_test_run ();
}
