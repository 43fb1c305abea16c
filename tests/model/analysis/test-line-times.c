#include "fg-line-times.h"
#include "test-load.h"

static FgLineTime
find_line (const FgScope *scope, const char *name, guint32 line)
{
  g_autoptr (GArray) times = fg_line_times_measure (scope);

  for (guint i = 0; i < times->len; i++)
    {
      FgLineTime time = g_array_index (times, FgLineTime, i);
      const FgSourceLine *source = fg_profile_get_source_line (scope->profile, time.detail);

      if (g_str_equal (scope->profile->symbols[time.symbol].name, name) && source != NULL
          && source->line == line)
        return time;
    }
  g_assert_not_reached ();
}

static void
test_callers (void)
{
  g_autoptr (FgProfile) profile = test_load ("../../data/demo.dump.gz");
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  fg_scope_replace (&scope,
                    fg_scope_with_selection (scope, fg_selection_new_frames (scope->frames, 300, 305)));

  FgLineTime caller = find_line (scope, "ai.Guard.chasePlayer", 42);
  FgLineTime callee = find_line (scope, "ai.PathFinder.expandNodes", 14);
  g_assert_cmpfloat (caller.self_ns, ==, 0);
  g_assert_cmpfloat_with_epsilon (caller.total_ns / 1e6, 180.455, 1);
  g_assert_cmpfloat_with_epsilon (callee.self_ns / 1e6, 139.49, 1);

  g_autoptr (GArray) chain = fg_line_times_find_costliest_stack (scope, callee.symbol, FG_NONE);
  g_assert_cmpstr (fg_profile_get_source_line (profile, g_array_index (chain, FgLineTime, 0).detail)->label,
                   ==, "ai/PathFinder.hx:14");
  g_assert_cmpstr (fg_profile_get_source_line (profile, g_array_index (chain, FgLineTime, 2).detail)->label,
                   ==, "ai/Director.hx:42");
}

static void
test_recursion (void)
{
  g_autoptr (FgProfile) profile = test_load ("hashlink/recursion.dump");
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (GArray) times = fg_line_times_measure (scope);
  double busy_ns = fg_scope_get_tree (scope)->denominators.busy_ns;
  double self_ns = 0;

  for (guint i = 0; i < times->len; i++)
    {
      const FgLineTime *time = &g_array_index (times, FgLineTime, i);

      g_assert_cmpfloat (time->total_ns, >=, time->self_ns);
      g_assert_cmpfloat (time->total_ns, <=, busy_ns);
      self_ns += time->self_ns;
    }
  g_assert_cmpfloat (self_ns, ==, busy_ns);
}

#define V8_PROFILE(node_members, members)                                                                    \
  "{\"nodes\":[{\"id\":1,\"callFrame\":{\"functionName\":\"(root)\"},\"children\":[2]},{" node_members       \
  "\"id\":2,\"callFrame\":{\"functionName\":\"f\",\"url\":\"a.js\",\"lineNumber\":1}}]," members             \
  "\"startTime\":0,\"samples\":[2,2,1],\"timeDeltas\":[0,1000,3000]}"

/* Both profiles spend 1 ms at line 3 and 3 ms at line 5. */
static void
check_v8 (const char *text, gboolean are_estimates)
{
  g_autoptr (FgProfile) profile = test_load_bytes (text, -1);
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  g_assert_cmpfloat (find_line (scope, "f", 3).self_ns, ==, 1e6);
  g_assert_cmpfloat (find_line (scope, "f", 5).self_ns, ==, 3e6);
  g_assert_true (isnan (find_line (scope, "f", 5).total_ns));
  g_assert_cmpint (fg_line_times_are_estimates (profile), ==, are_estimates);
}

static void
test_v8 (void)
{
  check_v8 (V8_PROFILE ("", "\"lines\":[3,5,0],"), FALSE);
  check_v8 (V8_PROFILE ("\"positionTicks\":[{\"line\":3,\"ticks\":2},{\"line\":5,\"ticks\":6}],", ""), TRUE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/line-times/callers", test_callers);
  g_test_add_func ("/line-times/recursion", test_recursion);
  g_test_add_func ("/line-times/v8", test_v8);
  return g_test_run ();
}
