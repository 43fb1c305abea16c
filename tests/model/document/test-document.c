/* A tab's document, without the window. Times are milliseconds. */
#include <string.h>

#include "fg-document.h"
#include "test-profile-text.h"

#define N_FRAMES 90

/* Frames of 16 ms, in each of which "step" takes @step_ms. With @has_hitches, "load" adds 40 ms to frame 31,
 * and 80 ms to frame 61, while "unzip" runs on another thread. */
static FgScope *
scope_of_game (guint n_frames, guint step_ms, gboolean has_hitches)
{
  g_autoptr (GString) sketch = g_string_new (NULL);
  g_autoptr (GString) worker = g_string_new ("#worker poll:0-1");
  guint now = 0;

  for (guint i = 0; i < n_frames; i++)
    {
      guint extra = has_hitches && i > 0 && i % 30 == 0 ? i / 30 * 40 : 0;

      g_string_append_printf (sketch, "|:%u-%u step:%u-%u ", now, now + 16 + extra, now, now + step_ms);
      if (extra > 0)
        g_string_append_printf (sketch, "load:%u-%u ", now + 15, now + 15 + extra);
      if (extra == 80)
        g_string_append_printf (worker, " unzip:%u-%u", now, now + 70);
      now += 16 + extra;
    }
  g_string_append (sketch, worker->str);

  g_autoptr (FgProfile) profile = test_profile_from_text (sketch->str, FG_MS);
  return fg_scope_new (profile);
}

static void
note_changes (FgDocument *document, guint changes, guint *seen)
{
  *seen |= changes;
}

/* Every job holds a reference to the document until its result has been taken. */
static const FgResults *
wait_for_jobs (FgDocument *document)
{
  while (g_atomic_int_get (&G_OBJECT (document)->ref_count) > 1)
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (1000);
  return fg_document_get_results (document);
}

static FgDocument *
open_game (gboolean has_hitches)
{
  g_autoptr (FgScope) scope = scope_of_game (N_FRAMES, 10, has_hitches);
  FgDocument *document = fg_document_new (scope, NULL);

  wait_for_jobs (document);
  return document;
}

static void
assert_table (FgDocument *document, const char *ids, const char *expected)
{
  g_autofree char *found = test_dup_columns (wait_for_jobs (document)->table, ids);

  g_assert_cmpstr (found, ==, expected);
}

static gsize
get_frame_number (FgDocument *document)
{
  const FgSelection *selection = fg_document_get_scope (document)->selection;

  g_assert_cmpuint (fg_selection_count_frames (selection), ==, 1);
  return selection->parts[0].first_frame + 1;
}

static void
select_all (FgDocument *document)
{
  fg_document_take_selection (document, fg_selection_new_all (fg_document_get_scope (document)->frames));
}

static void
test_hitches (void)
{
  g_autoptr (FgDocument) document = open_game (TRUE);

  g_assert_cmpuint (get_frame_number (document), ==, 61);
  g_assert_cmpstr (wait_for_jobs (document)->answer->headline, ==, "load ran long. Frame 61 lost 80.0 ms.");
  g_assert_cmpstr (wait_for_jobs (document)->answer->detail, ==, "That is on top of the usual 16.0 ms.");
  g_assert_false (fg_document_select_hitch (document, 1));
  g_assert_true (fg_document_select_hitch (document, -1));
  g_assert_cmpuint (get_frame_number (document), ==, 31);
  assert_table (document, "name,extra_ms", "load,40 step,0");
  g_assert_false (fg_document_select_hitch (document, -1));
  g_assert_true (fg_document_select_hitch (document, 1));
  g_assert_cmpuint (get_frame_number (document), ==, 61);
  wait_for_jobs (document);
}

static void
compare_with_game (FgDocument *document, FgSide side, guint n_frames, guint step_ms)
{
  g_autoptr (FgScope) scope = scope_of_game (n_frames, step_ms, FALSE);

  fg_document_compare_with (document, side, scope);
}

static void
test_compare_runs (void)
{
  g_autoptr (FgDocument) document = open_game (FALSE);

  fg_document_select_frame (document, 3);
  fg_document_toggle_track (document, 1);
  compare_with_game (document, FG_SIDE_BASE, 2 * N_FRAMES, 8);
  g_assert_cmpstr (fg_document_get_page (document), ==, "compare");
  g_assert_cmpint (fg_document_get_scope (document)->selection->kind, ==, FG_SELECTION_ALL);
  /* The worker is left out on both sides, and the baseline is scaled to as many frames. */
  assert_table (document, "name,base,new", "step,8,10");
  g_assert_cmpfloat_with_epsilon (wait_for_jobs (document)->flame_base[0], N_FRAMES * 8e6, 1);

  compare_with_game (document, FG_SIDE_BASE, 2 * N_FRAMES, 6);
  compare_with_game (document, FG_SIDE_NEW, N_FRAMES, 12);
  assert_table (document, "name,base,new", "step,7,11");
  g_assert_cmpfloat_with_epsilon (wait_for_jobs (document)->flame_base[0], N_FRAMES * 7e6, 1);
  fg_document_set_per_frame (document, FALSE);
  g_assert_cmpfloat (fg_document_get_frame_divisor (document), ==, N_FRAMES);
  fg_document_set_page (document, "compare-stats");

  const GArray *others = wait_for_jobs (document)->other_lengths;
  g_assert_cmpuint (others->len, ==, 3);
  g_assert_cmpuint (g_array_index (others, FgRunLengths, 1).lengths.count, ==, 2 * N_FRAMES);
  g_assert_cmpint (g_array_index (others, FgRunLengths, 2).side, ==, FG_SIDE_NEW);

  fg_document_clear_side (document, FG_SIDE_BASE);
  g_assert_cmpstr (fg_document_get_page (document), ==, "functions");
  fg_document_set_page (document, "compare");
  g_assert_nonnull (
      strstr (g_ptr_array_index (fg_table_get_remarks (wait_for_jobs (document)->table), 0), "no baseline"));
}

static void
test_other_frames_end_a_comparison (void)
{
  g_autoptr (FgDocument) document = open_game (TRUE);

  fg_document_compare_with (document, FG_SIDE_BASE, fg_document_get_scope (document));
  g_assert_false (fg_document_set_frame_by (document, "absent", NULL));
  g_assert_nonnull (fg_document_get_comparison (document)->base);
  g_assert_true (fg_document_set_frame_by (document, "load", NULL));
  g_assert_null (fg_document_get_comparison (document)->base);
  g_assert_null (fg_document_get_overview (document));
  g_assert_cmpuint (wait_for_jobs (document)->stats.n_frames, ==, 2);
  g_assert_nonnull (fg_document_get_overview (document));
}

static void
test_search (void)
{
  static const int steps[][2] = { { 1, 495 }, { 1, 1015 }, { 1, 495 }, { -1, 1015 }, { -1, 495 } };
  g_autoptr (FgDocument) document = open_game (TRUE);
  g_autoptr (GError) error = NULL;

  select_all (document);
  g_assert_true (fg_document_set_search (document, "^lo", TRUE, NULL));
  g_assert_cmpuint (wait_for_jobs (document)->n_matches, ==, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_assert_true (fg_document_step_search (document, steps[i][0]));
      g_assert_cmpint (fg_document_get_current_call (document)->range.start_ns, ==, steps[i][1] * FG_MS);
    }
  g_assert_cmpstr (fg_document_get_scope (document)->profile->symbols[fg_document_get_focus (document)].name,
                   ==, "load");

  fg_document_select_frame (document, 0);
  g_assert_false (fg_document_step_search (document, 1));
  g_assert_false (fg_document_set_search (document, "(", TRUE, &error));
  g_assert_nonnull (error);
  g_assert_null (fg_document_get_matches (document));
  g_assert_null (fg_document_get_current_call (document));
  wait_for_jobs (document);
}

static void
test_calls (void)
{
  g_autoptr (FgDocument) document = open_game (TRUE);

  select_all (document);
  fg_document_set_function (document, "load");
  fg_document_set_page (document, "calls");

  const FgResults *results = wait_for_jobs (document);
  g_assert_cmpmem (results->lengths.sorted_ns, results->lengths.count * sizeof (double),
                   ((double[]){ 40e6, 80e6 }), 2 * sizeof (double));
  g_assert_cmpint (results->slowest_call.range.start_ns, ==, 1015 * FG_MS);
}

static void
test_each_page_keeps_its_order (void)
{
  g_autoptr (FgDocument) document = open_game (TRUE);

  select_all (document);
  fg_document_set_sort (document, "name", TRUE);
  fg_document_set_page (document, "causes");
  fg_document_set_sort (document, "no-such-column", FALSE);
  assert_table (document, "cause,hitches", "load,2");
  fg_document_set_page (document, "functions");
  fg_document_set_page (document, "no-such-page");
  assert_table (document, "name", "load poll step unzip");
}

static void
select_frames (FgDocument *document, gsize first, gsize last)
{
  fg_document_take_selection (
      document, fg_selection_new_frames (fg_document_get_scope (document)->frames, first - 1, last - 1));
  wait_for_jobs (document);
}

static void
test_only_a_hitch_is_ordered_by_extra (void)
{
  g_autoptr (FgDocument) document = open_game (TRUE);
  const FgSymbol *symbols = fg_document_get_scope (document)->profile->symbols;

  assert_table (document, "name,total_extra_ms", "load,80 unzip,70 step,0");
  g_assert_cmpstr (symbols[fg_document_get_focus (document)].name, ==, "load");
  g_assert_cmpuint (fg_document_get_leading_symbol (document), ==, fg_document_get_focus (document));
  select_frames (document, 20, 40);
  assert_table (document, "name", "step load");
  g_assert_cmpuint (fg_document_get_leading_symbol (document), ==, FG_NONE);
  g_assert_cmpuint (fg_document_get_focus (document), ==, FG_NONE);
  g_object_set (document, "sort", "extra_ms", "focus", "step", NULL);
  select_frames (document, 31, 31);
  g_assert_cmpstr (symbols[fg_document_get_focus (document)].name, ==, "step");
  select_frames (document, 20, 40);
  assert_table (document, "name", "load step");
}

static void
test_several_frames_are_averaged (void)
{
  g_autoptr (FgDocument) document = open_game (TRUE);

  g_assert_false (fg_document_get_per_frame (document));
  select_frames (document, 2, 9);
  g_assert_true (fg_document_get_per_frame (document));
  g_assert_cmpfloat (fg_document_get_frame_divisor (document), ==, 8);
  assert_table (document, "total_ms,total_per_frame_ms", "80,10");
  g_object_set (document, "per-frame", FALSE, NULL);
  select_frames (document, 2, 19);
  g_assert_cmpfloat (fg_document_get_frame_divisor (document), ==, 1);
}

static void
test_growth (void)
{
  g_autoptr (FgDocument) document = open_game (FALSE);
  g_autoptr (FgScope) longer = scope_of_game (N_FRAMES + 10, 10, FALSE);
  g_autoptr (FgScope) longest = scope_of_game (N_FRAMES + 20, 10, FALSE);
  guint seen = 0;

  g_signal_connect (document, "changed", G_CALLBACK (note_changes), &seen);
  fg_document_keep_to_newest (document);
  g_assert_true (fg_document_grow (document, longer->profile));
  g_assert_cmpuint (wait_for_jobs (document)->stats.n_frames, ==, N_FRAMES + 10);
  g_assert_cmpint (fg_document_get_view (document, FG_VIEW_CAPTURE).end_ns, ==, 1600 * FG_MS);
  g_assert_cmpuint (seen & FG_CHANGE_PROFILE, !=, 0);

  /* Once the user has chosen, the selection and the view stay. */
  fg_document_select_frame (document, 4);
  g_assert_true (fg_document_grow (document, longest->profile));
  g_assert_cmpuint (get_frame_number (document), ==, 5);
  g_assert_cmpint (fg_document_get_view (document, FG_VIEW_CAPTURE).end_ns, ==, 1600 * FG_MS);
  g_assert_false (fg_document_grow (document, longer->profile));
  wait_for_jobs (document);
}

static void
assert_text_property (FgDocument *document, const char *name, const char *expected)
{
  g_autofree char *text = NULL;

  g_object_get (document, name, &text, NULL);
  g_assert_cmpstr (text, ==, expected);
}

static void
count_notifications (guint *count)
{
  (*count)++;
}

static void
test_properties (void)
{
  g_autoptr (FgDocument) document = open_game (TRUE);
  guint n_ranges = 0;

  assert_text_property (document, "range", "61");
  assert_text_property (document, "sort", "extra_ms");
  g_signal_connect_swapped (document, "notify::range", G_CALLBACK (count_notifications), &n_ranges);
  select_all (document);
  select_all (document);
  g_assert_cmpuint (n_ranges, ==, 1);
  g_object_set (document, "sort", "+name", "filter", "l", "budget-ms", 12.5, "focus", "load", NULL);
  assert_table (document, "name", "load poll");
  g_assert_cmpfloat (fg_document_get_scope (document)->budget_ns, ==, 12.5e6);
  g_assert_cmpstr (fg_document_get_highlight (document)->label, ==, "load");
  g_object_set (document, "page", "extra:absent", NULL);
  assert_text_property (document, "page", "functions");
}

static void
test_tree_and_flame_graph_share_items (void)
{
  g_autoptr (FgDocument) document = open_game (TRUE);

  fg_document_set_page (document, "tree");

  /* With two threads the flame graph is merged, and a path is found again in the other tree. */
  const FgResults *results = wait_for_jobs (document);
  g_autoptr (FgCallTreeItem) box = g_list_model_get_item (G_LIST_MODEL (results->flame), 1);
  g_autoptr (FgCallTreeItem) row = fg_call_tree_dup_same_path (results->tree, box);
  g_autofree char *thread = NULL;
  g_object_get (row, "thread", &thread, NULL);
  g_assert_cmpstr (thread, ==, "worker");
  fg_document_set_current_item (document, box);
  assert_text_property (document, "focus", "unzip");

  fg_document_count_track_alone (document, 0);
  results = wait_for_jobs (document);
  g_assert_true (results->flame == results->tree);
  fg_document_set_focus (document, FG_NONE);
  g_assert_null (fg_document_get_current_item (document));
  wait_for_jobs (document);
}

static void
go_to_frames (FgDocument *document, gsize first, gsize last, gboolean continues_drag)
{
  FgSelection *selection =
      fg_selection_new_frames (fg_document_get_scope (document)->frames, first - 1, last - 1);

  if (continues_drag)
    fg_document_adjust_selection (document, selection);
  else
    fg_document_take_selection (document, selection);
}

static void
test_back_and_forward (void)
{
  g_autoptr (FgDocument) document = open_game (FALSE);

  g_assert_false (fg_document_step_history (document, -1));
  go_to_frames (document, 5, 5, FALSE);
  go_to_frames (document, 10, 11, FALSE);
  go_to_frames (document, 10, 20, TRUE);
  g_assert_true (fg_document_step_history (document, -1));
  assert_text_property (document, "range", "5");
  g_assert_true (fg_document_step_history (document, -1));
  assert_text_property (document, "range", "");
  g_assert_true (fg_document_step_history (document, 1));
  g_assert_true (fg_document_step_history (document, 1));
  assert_text_property (document, "range", "10-20");

  /* A new selection ends the way forward, and other frames end both. */
  g_assert_true (fg_document_step_history (document, -1));
  go_to_frames (document, 7, 7, FALSE);
  g_assert_false (fg_document_step_history (document, 1));
  g_assert_true (fg_document_set_frame_by (document, "step", NULL));
  g_assert_false (fg_document_step_history (document, -1));
  wait_for_jobs (document);
}

static void
refuse_whole_capture (FgDocument *document)
{
  const FgResults *results = fg_document_get_results (document);

  g_assert_true (results == NULL || results->request.scope->selection->kind == FG_SELECTION_FRAMES);
}

static void
test_worst_hitch_comes_first (void)
{
  g_autoptr (FgScope) scope = scope_of_game (N_FRAMES, 10, TRUE);
  g_autoptr (FgDocument) document = fg_document_new (scope, NULL);

  g_signal_connect (document, "changed", G_CALLBACK (refuse_whole_capture), NULL);
  g_assert_true (fg_document_is_working (document));
  g_assert_nonnull (wait_for_jobs (document));
  g_assert_false (fg_document_is_working (document));
  g_assert_null (scope->tree);
}

static void
test_only_what_changed_is_stale (void)
{
  g_autoptr (FgDocument) document = open_game (TRUE);
  g_autoptr (FgResults) first = fg_results_ref (fg_document_get_results (document));

  fg_document_set_search (document, "load", FALSE, NULL);
  g_assert_true (fg_document_is_stale (document, FG_STALE_SEARCH));
  g_assert_false (fg_document_is_stale (document, FG_STALE_TABLE));
  g_assert_true (wait_for_jobs (document)->table == first->table);
  g_assert_cmpuint (fg_document_get_results (document)->n_matches, ==, 1);

  fg_document_set_page (document, "frames");
  g_assert_true (fg_document_is_stale (document, FG_STALE_TABLE));
  g_assert_false (fg_document_is_stale (document, FG_STALE_ANSWER));
  g_assert_true (wait_for_jobs (document)->flame == first->flame);
  g_assert_cmpmem (fg_document_get_results (document)->flame_base, first->flame->n_nodes * sizeof (double),
                   first->flame_base, first->flame->n_nodes * sizeof (double));

  fg_document_set_direction (document, FG_BOTTOM_UP);
  g_assert_true (wait_for_jobs (document)->flame != first->flame);
  fg_document_set_hidden (document, "step", TRUE);
  g_assert_true (fg_document_is_stale (document, FG_STALE_ANSWER));
  wait_for_jobs (document);
  g_assert_false (fg_document_is_stale (document, FG_STALE_ANSWER));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/document/hitches", test_hitches);
  g_test_add_func ("/document/compare-runs", test_compare_runs);
  g_test_add_func ("/document/other-frames-end-a-comparison", test_other_frames_end_a_comparison);
  g_test_add_func ("/document/back-and-forward", test_back_and_forward);
  g_test_add_func ("/document/search", test_search);
  g_test_add_func ("/document/calls", test_calls);
  g_test_add_func ("/document/each-page-keeps-its-order", test_each_page_keeps_its_order);
  g_test_add_func ("/document/only-a-hitch-is-ordered-by-extra", test_only_a_hitch_is_ordered_by_extra);
  g_test_add_func ("/document/several-frames-are-averaged", test_several_frames_are_averaged);
  g_test_add_func ("/document/growth", test_growth);
  g_test_add_func ("/document/properties", test_properties);
  g_test_add_func ("/document/tree-and-flame-graph-share-items", test_tree_and_flame_graph_share_items);
  g_test_add_func ("/document/worst-hitch-comes-first", test_worst_hitch_comes_first);
  g_test_add_func ("/document/only-what-changed-is-stale", test_only_what_changed_is_stale);
  return g_test_run ();
}
