/* Where the flame graph, the timeline and the row of markers put things. */
#include "fg-call-tree-steps.h"
#include "fg-format.h"
#include "fg-paint-breaks.h"
#include "fg-paint-flame.h"
#include "fg-paint-shared.h"
#include "fg-timeline-order.h"
#include "test-profile-text.h"

static FgScope *
make_scope (const char *sketch)
{
  g_autoptr (FgProfile) profile = test_profile_from_text (sketch, FG_MS);

  return fg_scope_new (profile);
}

static void
test_trunk (void)
{
  g_autoptr (FgScope) scope = make_scope ("a:0-100 b:0-96 c:0-95 d:0-94 e:0-50 side:96-100");
  FgPaintState state = { .scope = scope };
  const FgCallTree *tree = fg_scope_get_tree (scope);
  g_autoptr (GArray) boxes = fg_flame_lay_out (tree, FG_NONE, fg_flame_count_trunk (&state, tree), 100);
  g_autoptr (GArray) zoomed = fg_flame_lay_out (tree, 0, 3, 100);
  g_autoptr (GString) rows = g_string_new (NULL);

  for (guint i = 1; i < boxes->len; i++)
    {
      const FgFlameBox *box = &g_array_index (boxes, FgFlameBox, i);

      g_string_append_printf (rows, "%s%u ", tree->profile->symbols[tree->nodes[box->node].symbol].name,
                              box->row);
    }
  g_assert_cmpstr (rows->str, ==, "a1 d2 e3 side2 ");
  g_assert_cmpuint (zoomed->len, ==, 7);
  state.direction = FG_BOTTOM_UP;
  g_assert_cmpuint (fg_flame_count_trunk (&state, tree), ==, 0);
}

static void
test_narrow_boxes_leave_no_blank (void)
{
  g_autoptr (GString) sketch = g_string_new ("main:0-1000 wide:0-500");

  for (guint i = 500; i < 900; i++)
    g_string_append_printf (sketch, " f%u:%u-%u g:%u-%u", i, i, i + 1, i, i + 1);

  g_autoptr (FgScope) scope = make_scope (sketch->str);
  g_autoptr (GArray) boxes = fg_flame_lay_out (fg_scope_get_tree (scope), FG_NONE, 0, 100);
  g_assert_cmpuint (boxes->len, ==, 4);

  const FgFlameBox *filler = &g_array_index (boxes, FgFlameBox, 3);
  g_assert_cmpuint (filler->row, ==, 2);
  g_assert_cmpuint (filler->n_merged, ==, 400);
  g_assert_cmpfloat (filler->merged_width, ==, 400 * FG_MS);
  g_assert_cmpfloat (filler->x, ==, 50);
  g_assert_cmpfloat (filler->width, ==, 40);
}

static void
test_steps (void)
{
  g_autoptr (FgScope) scope = make_scope ("Step#1:0-10 work:0-4 Step#2:10-20 work:10-16 Foo#bar:20-21");
  g_autoptr (FgCallTree) tree = fg_call_tree_merge_steps (fg_scope_get_tree (scope));
  FgFlame flame = { .tree = tree, .frame_divisor = 2 };
  g_autofree char *name = fg_flame_dup_step_name (&(FgPaintState){ .scope = scope }, &flame, 0);
  g_autofree char *width = fg_flame_format_width (&flame, tree->nodes[0].width);

  g_assert_cmpuint (tree->n_nodes, ==, 3);
  g_assert_cmpfloat (tree->nodes[1].width, ==, 10 * FG_MS);
  g_assert_cmpstr (name, ==, "Step#…");
  g_assert_true (g_str_has_prefix (width, "10.0") && g_str_has_suffix (width, "ms per frame"));
}

static void
test_many_threads (void)
{
  g_autoptr (FgScope) scope = make_scope ("f:0-1 #a f:0-2 #b f:0-3 #c f:50-99 #d f:0-5 #e f:0-9 g:0-1 "
                                          "#f f:0-4 #g f:0-4 #h f:0-6 f:20-21 g:20-21");
  FgPaintState state = { .scope = scope, .view = { 0, 10 * FG_MS } };
  g_autoptr (GArray) entries = fg_timeline_order_tracks (&state);
  g_autoptr (GString) order = g_string_new (NULL);

  for (guint i = 0; i < entries->len; i++)
    {
      const FgTrackEntry *entry = &g_array_index (entries, FgTrackEntry, i);

      g_string_append_printf (order, "%s%u ", scope->profile->threads[entry->thread].name, entry->n_rows);
    }
  /* The frames' thread leads, however little it does. */
  g_assert_cmpuint (scope->frames->thread, ==, 0);
  g_assert_cmpstr (order->str, ==, "main1 e2 h1 d1 f1 g1 b1 a1 c0 ");
}

static void
test_cached_order_equals_fresh (void)
{
  g_autoptr (FgScope) first = make_scope ("f:0-1 #a f:0-2 #b f:0-3 #c f:50-99 #d f:0-5 #e f:0-9 g:0-1 "
                                          "#f f:0-4 #g f:0-4 #h f:0-6 #i f:20-21 g:20-21");
  g_autoptr (FgScope) second = make_scope ("f:0-1 #a f:0-9 #b f:60-70 #c f:0-2");
  FgTrackOrderCache *cache = fg_track_order_cache_new ();
  guint8 track_states[10] = { 0 };
  FgPaintState state = { .scope = first, .track_states = track_states, .view = { 0, 10 * FG_MS } };

  for (guint step = 0; step < 200; step++)
    {
      gint32 change = g_test_rand_int_range (0, 8);

      if (change == 0)
        state.scope = state.scope == first ? second : first;
      else if (change < 3)
        state.view.start_ns = g_test_rand_int_range (0, 10) * FG_MS;
      else if (change < 5)
        state.view.end_ns = g_test_rand_int_range (10, 100) * FG_MS;
      else if (change == 5)
        track_states[g_test_rand_int_range (0, G_N_ELEMENTS (track_states))] ^= FG_TRACK_PINNED;
      state.track_order = NULL;
      g_autoptr (GArray) fresh = fg_timeline_order_tracks (&state);
      state.track_order = cache;
      g_autoptr (GArray) cached = fg_timeline_order_tracks (&state);

      g_assert_cmpuint (cached->len, ==, fresh->len);
      for (guint i = 0; i < fresh->len; i++)
        {
          const FgTrackEntry *expected = &g_array_index (fresh, FgTrackEntry, i);

          g_assert_cmpuint (g_array_index (cached, FgTrackEntry, i).track, ==, expected->track);
          g_assert_cmpuint (g_array_index (cached, FgTrackEntry, i).n_rows, ==, expected->n_rows);
        }
    }
  fg_track_order_cache_free (cache);
}

static void
test_one_long_slice_among_many (void)
{
  g_autoptr (GString) sketch = g_string_new ("f:0-1 #a f:0-2 #b f:0-3 #c f:0-4 #d f:0-5 #e f:0-6 #f f:0-7 "
                                             "#g f:0-900 #long f:0-1 build:1-1000");

  for (guint i = 1000; i < 1200; i++)
    g_string_append_printf (sketch, " f:%u-%u", i, i + 1);

  g_autoptr (FgScope) scope = make_scope (sketch->str);
  g_autoptr (GArray) entries =
      fg_timeline_order_tracks (&(FgPaintState){ .scope = scope, .view = { 0, FG_SECOND } });
  g_assert_cmpstr (scope->profile->threads[g_array_index (entries, FgTrackEntry, 1).thread].name, ==, "long");
}

static void
test_markers (void)
{
  g_autoptr (GString) sketch = g_string_new ("!start:0 !end:300");

  for (guint i = 0; i < 30; i++)
    g_string_append_printf (sketch, " |:%u-%u !tick:%u", 10 * i, 10 * i + 10, 10 * i);

  g_autoptr (FgScope) scope = make_scope (sketch->str);
  FgAxis axis = fg_axis_make ((FgRange){ 0, 300 * FG_MS }, 0, 1000);
  g_assert_cmpuint (fg_get_shown_markers (scope->profile)->len, ==, 2);
  g_assert_cmpstr (fg_find_marker (scope->profile, &axis, 40)->name, ==, "start");
  g_assert_null (fg_find_marker (scope->profile, &axis, 500));
  g_assert_cmpstr (fg_find_marker (scope->profile, &axis, 950)->name, ==, "end");
}

static void
test_clock_ruler (void)
{
  g_autofree char *hours = fg_format_clock_tick (35000 * FG_SECOND, 10 * FG_SECOND);
  g_autofree char *fraction = fg_format_clock_tick (131050 * FG_MS, 50 * FG_MS);

  g_assert_cmpstr (hours, ==, "9:43:20");
  g_assert_cmpstr (fraction, ==, "2:11.05");
  g_assert_cmpint (fg_round_clock_step (0.15e9), ==, 200 * FG_MS);
  g_assert_cmpint (fg_round_clock_step (45e9), ==, 60 * FG_SECOND);
  g_assert_cmpint (fg_round_clock_step (5000e9), ==, 7200 * FG_SECOND);
}

static void
test_breaks (void)
{
  FgFrame before = { .start_ns = 0, .end_ns = FG_SECOND, .budget_ns = 10 * FG_MS };
  FgFrame next = { .start_ns = FG_SECOND + FG_MS, .budget_ns = 10 * FG_MS };
  FgFrame late = { .start_ns = 15 * FG_SECOND, .budget_ns = 5 * FG_MS };
  g_autofree char *text = fg_describe_break (&before, &late);

  g_assert_null (fg_describe_break (&before, &next));
  g_assert_cmpstr (text, ==, "stopped for 14.0 s, buffer now 5.00 ms");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/flame/trunk", test_trunk);
  g_test_add_func ("/flame/narrow-boxes-leave-no-blank", test_narrow_boxes_leave_no_blank);
  g_test_add_func ("/flame/steps", test_steps);
  g_test_add_func ("/timeline/many-threads", test_many_threads);
  g_test_add_func ("/timeline/cached-order-equals-fresh", test_cached_order_equals_fresh);
  g_test_add_func ("/timeline/one-long-slice-among-many", test_one_long_slice_among_many);
  g_test_add_func ("/markers/routine-and-last", test_markers);
  g_test_add_func ("/ruler/clock", test_clock_ruler);
  g_test_add_func ("/frame-bars/breaks", test_breaks);
  return g_test_run ();
}
