/* When and where a function ran: searching, its calls and its source lines. */
#include <string.h>

#include "fg-occurrences.h"
#include "test-profile-text.h"

#define SLICES "|:0-10 |:10-20 |:20-30 m:0-30 f:2-5 f:3-4 f:8-14 g:21-27 f:22-24"
#define SAMPLES "|:0-10 |:10-20 *m;f:0-4 *m;f;f;g:4-12 *m:12-14 *:14-16 *m;f:16-20"

static FgScope *
ask (const char *sketch)
{
  g_autoptr (FgProfile) profile = test_profile_from_text (sketch, FG_MS);

  return fg_scope_new (profile);
}

static void
select_ms (FgScope **scope, gint64 start, gint64 end)
{
  test_select (scope, fg_selection_new_time ((*scope)->frames, (FgRange){ start * FG_MS, end * FG_MS }));
}

static void
assert_table (FgScope *scope, const char *kind, const char *ids, const char *expected)
{
  g_autofree char *text = test_dup_table (scope, kind, ids);

  g_assert_cmpstr (text, ==, expected);
}

static void
assert_by_frame (const char *sketch, gsize n_frames, const double *expected_ms)
{
  g_autoptr (FgScope) scope = ask (sketch);
  g_autofree guint8 *marks = fg_mark_named (scope->profile, "f");
  g_autofree double *times_ns = fg_measure_marked_by_frame (scope, marks);

  g_assert_cmpuint (scope->frames->n_frames, ==, n_frames);
  for (gsize i = 0; i < n_frames; i++)
    g_assert_cmpfloat (times_ns[i] / 1e6, ==, expected_ms[i]);
}

static void
test_by_frame (void)
{
  assert_by_frame (SLICES, 3, (double[]){ 5, 4, 2 });
  assert_by_frame (SAMPLES, 2, (double[]){ 10, 6 });
}

static void
assert_walk (const FgScope *scope, int step, const char *expected)
{
  g_autofree guint8 *marks = fg_mark_named (scope->profile, "f");
  g_autoptr (GString) text = g_string_new (NULL);
  FgOccurrence found = { { step > 0 ? -1 : G_MAXINT64 } };

  while (fg_find_occurrence (scope, marks, found.range.start_ns, step, &found))
    g_string_append_printf (text, "[%g-%g]", fg_time_to_ms (found.range.start_ns),
                            fg_time_to_ms (found.range.end_ns));
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_find (void)
{
  g_autoptr (FgScope) slices = ask (SLICES " #w f:6-7");
  g_autoptr (FgScope) samples = ask (SAMPLES);

  assert_walk (slices, 1, "[2-5][6-7][8-14][22-24]");
  assert_walk (slices, -1, "[22-24][8-14][6-7][2-5]");
  select_ms (&slices, 10, 20);
  assert_walk (slices, 1, "[8-14]");
  assert_walk (samples, 1, "[0-12][16-20]");
  assert_walk (samples, -1, "[16-20][0-12]");
  select_ms (&samples, 5, 15);
  assert_walk (samples, 1, "[0-12]");
}

static void
test_share (void)
{
  g_autoptr (FgScope) scope = ask (SLICES);
  g_autofree guint8 *marks = fg_mark_matching (scope->profile, "^[FG]$", TRUE, NULL);
  g_autofree guint8 *literal = fg_mark_matching (scope->profile, ".", FALSE, NULL);
  g_autoptr (GError) error = NULL;
  guint n_functions = 0;

  g_assert_cmpfloat (fg_call_tree_get_marked_share (fg_scope_get_tree (scope), marks, &n_functions), ==, 0.5);
  g_assert_cmpuint (n_functions, ==, 2);
  g_assert_cmpfloat (fg_call_tree_get_marked_share (fg_scope_get_tree (scope), literal, &n_functions), ==, 0);
  g_assert_cmpuint (n_functions, ==, 0);
  g_assert_null (fg_mark_matching (scope->profile, "(", TRUE, &error));
  g_assert_error (error, FG_USAGE_ERROR, 0);
}

static void
assert_calls_of_f (const FgScope *scope, const char *expected)
{
  g_autofree char *text = test_dup_arranged_table (scope, "calls", &(FgTableOptions){ .function = "f" },
                                                   "duration_ms,start_ms,frame");

  g_assert_cmpstr (text, ==, expected);
}

static void
test_calls (void)
{
  g_autoptr (FgScope) scope = ask (SLICES);

  assert_table (scope, "calls", "name", "");
  assert_calls_of_f (scope, "6,8,1 3,2,1 2,22,3 1,3,1");
  select_ms (&scope, 10, 23);
  assert_calls_of_f (scope, "2,22,3");
}

static FgProfile *
make_profile_with_lines (void)
{
  static const guint32 lines[] = { 7, 9, 0 };
  static const struct
  {
    const char *name;
    gsize place;
    gint64 start_ms, length_ms;
  } samples[] = {
    { "f", 0, 0, 2 },
    { "f", 1, 2, 4 },
    { "f", 0, 6, 3 },
    { "g", 2, 9, 1 },
  };
  g_autoptr (FgBuilder) builder = fg_builder_new ("sketch", "Sketch");
  guint32 track = fg_builder_add_track (builder, fg_builder_add_thread (builder, "main"), FG_LAYER_SAMPLES,
                                        FG_TRACK_TIMED);
  guint32 details[G_N_ELEMENTS (lines)] = { 0 };
  guint32 f = fg_builder_add_symbol (builder, &(FgSymbol){ .name = "f" });

  for (gsize i = 0; lines[i] != 0; i++)
    {
      FgLineStack stack = { FG_NONE, fg_builder_add_node (builder, fg_builder_get_root (builder, track), f),
                            fg_builder_add_source_line (builder, f, "C:/a.hx", lines[i]) };

      details[i] = FG_DETAIL_SOURCE_LINE | fg_builder_add_line_stack (builder, &stack);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      guint32 symbol = fg_builder_add_symbol (builder, &(FgSymbol){ .name = samples[i].name });
      guint32 node = fg_builder_add_node (builder, fg_builder_get_root (builder, track), symbol);

      FG_VECTOR_PUSH (fg_builder_get_spans (builder, track), FgSpan) =
          (FgSpan){ samples[i].start_ms * FG_MS, samples[i].length_ms * FG_MS, node,
                    details[samples[i].place] };
    }
  return fg_builder_finish (builder);
}

static void
test_lines (void)
{
  const char *ids = "name,file,line,self_ms,self_pct,self_samples";
  g_autoptr (FgProfile) profile = make_profile_with_lines ();
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (FgScope) hiding = fg_scope_new (profile);
  g_autoptr (FgScope) plain = ask (SAMPLES);
  g_autoptr (FgTable) none = test_make_table ("lines", plain, NULL);

  assert_table (scope, "lines", ids, "f,C:/a.hx,7,5,50,2 f,C:/a.hx,9,4,40,1 g,,,1,10,1");
  select_ms (&scope, 3, 7);
  assert_table (scope, "lines", ids, "f,C:/a.hx,9,3,75,0 f,C:/a.hx,7,1,25,1");
  fg_scope_replace (&hiding, fg_scope_with_hidden (hiding, (char *[]){ "f", NULL }, NULL));
  assert_table (hiding, "lines", ids, "g,,,1,10,1");
  g_assert_cmpuint (fg_table_get_n_rows (none), ==, 0);
  g_assert_cmpuint (fg_table_get_remarks (none)->len, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/occurrences/by-frame", test_by_frame);
  g_test_add_func ("/occurrences/find", test_find);
  g_test_add_func ("/occurrences/share", test_share);
  g_test_add_func ("/occurrences/calls", test_calls);
  g_test_add_func ("/occurrences/lines", test_lines);
  return g_test_run ();
}
