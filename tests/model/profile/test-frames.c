/* Frame rules, and budgets. Times are milliseconds. */
#include "fg-frame-candidates.h"
#include "test-profile-text.h"

typedef struct
{
  const char *path;
  const char *sketch;
  FgFrameRule rule;
  const char *frames; /* start,duration,cost,busy; NULL if the rule gives none */
} RuleCase;

static const RuleCase rule_cases[] = {
  { "/rule/slices", "f:0-4 f:10-13 f:20-25", { "f" }, "0,10,10,4 10,10,10,3 20,5,5,5" },
  { "/rule/one-slice", "f:2-4", { "f" }, "2,2,2,2" },
  { "/rule/markers", "!f:0 !f:10 !f:25 w:8-12", { "f" }, "0,10,10,2 10,15,15,2" },
  { "/rule/one-marker", "!f:3", { "f" }, NULL },
  { "/rule/markers-at-one-time", "!f:0 !f:0 !f:7", { "f" }, "0,7,7," },
  { "/rule/no-match", "F:0-4 frame:5-6", { "f" }, NULL },
  { "/rule/any-case", "F:0-4 f:5-6", { "f", FG_MATCH_ANY_CASE }, "0,5,5,4 5,1,1,1" },
  { "/rule/recursion", "f:0-8 f:2-3 f:10-12", { "f" }, "0,10,10,8 10,2,2,2" },
  { "/rule/most-matches", "f:0-1 #b f:2-3 f:4-5", { "f" }, "2,2,2,1 4,1,1,1" },
  { "/rule/named-thread", "f:0-1 #b f:2-3 f:4-5", { "f", .thread_name = "main" }, "0,1,1,1" },
  { "/rule/slices-before-markers", "f:0-1 !f:2 !f:4 !f:6", { "f" }, "0,1,1,1" },
  { "/rule/markers-only", "f:0-1 !f:2 !f:4", { "f", .markers_only = TRUE }, "2,2,2,0" },
  { "/rule/samples-mark-nothing", "*f:0-1 *f:1-2", { "f" }, NULL },
  { "/rule/idle-is-not-busy", "!f:0 !f:10 *a:0-3 *:3-9 *a:9-12", { "f" }, "0,10,10,4" },
  { "/rule/busy-cost", "!f:0 !f:10 w:1-4", { "f", .cost_kind = FG_COST_BUSY_TIME }, "0,10,3,3" },
  { "/rule/busy-cost-with-no-track", "!f:0 !f:10", { "f", .cost_kind = FG_COST_BUSY_TIME }, "0,10,10," },
};

static void
test_rule (gconstpointer data)
{
  const RuleCase *row = data;
  g_autoptr (FgProfile) profile = test_profile_from_text (row->sketch, FG_MS);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (FgFrameSet) frames = fg_frame_set_new_by_rule (profile, &row->rule);
  g_autofree char *text = NULL;

  if (frames != NULL)
    {
      fg_scope_replace (&scope, fg_scope_with_frames (scope, frames));
      text = test_dup_table (scope, "frames", "start_ms,duration_ms,cost_ms,busy_ms");
    }
  g_assert_cmpstr (text, ==, row->frames);
}

typedef struct
{
  const char *path;
  gint64 cost_us;
  gint64 own_budget_ns;
  double given_budget_ns;
  FgFrameGrade grade;
} GradeCase;

static const GradeCase grade_cases[] = {
  { "/budget/assumed-has-slack", 18333, FG_NO_TIME, 0, FG_FRAME_WITHIN_BUDGET },
  { "/budget/past-the-slack", 18334, FG_NO_TIME, 0, FG_FRAME_OVER_BUDGET },
  { "/budget/met-exactly", 10000, FG_NO_TIME, 10e6, FG_FRAME_WITHIN_BUDGET },
  { "/budget/given-has-no-slack", 10001, FG_NO_TIME, 10e6, FG_FRAME_OVER_BUDGET },
  { "/budget/own-has-no-slack", 5001, 5 * FG_MS, 0, FG_FRAME_OVER_BUDGET },
  { "/budget/given-beats-own", 6000, 5 * FG_MS, 10e6, FG_FRAME_WITHIN_BUDGET },
  { "/budget/twice", 20001, FG_NO_TIME, 10e6, FG_FRAME_OVER_TWICE },
};

static void
test_grade (gconstpointer data)
{
  const GradeCase *row = data;
  g_autoptr (FgProfile) profile = test_profile_from_text ("", FG_MS);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  FgFrame frame = FG_FRAME_INIT (0, row->cost_us * FG_US);

  frame.budget_ns = row->own_budget_ns;
  fg_scope_replace (&scope, fg_scope_with_budget (scope, row->given_budget_ns));
  g_assert_cmpint (fg_scope_grade_frame (scope, &frame), ==, row->grade);
}

static void
test_no_display (void)
{
  static const struct
  {
    const char *text;
    const char *frames_from;
    gboolean has_budget;
  } cases[] = {
    { "ProfilerStep#1:0-90 ProfilerStep#2:90-180 ProfilerStep#3:180-270", "ProfilerStep", FALSE },
    { "tick:0-90 tick:90-180 tick:180-270", "tick", TRUE },
    { "tick:0-900 tick:900-1800 tick:1800-1810", "tick", FALSE },
    { "tick:0-9000 tick:9000-9016 tick:9016-9032", "tick", TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FgProfile) profile = test_profile_from_text (cases[i].text, FG_MS);
      g_autoptr (FgScope) scope = fg_scope_new (profile);

      fg_scope_replace (&scope, fg_scope_with_frame_by (scope, cases[i].frames_from, NULL));

      const FgFrame *frame = &scope->frames->frames[0];
      g_assert_cmpint (!isnan (fg_scope_get_budget_ns (scope, frame)), ==, cases[i].has_budget);
      g_assert_cmpint (fg_scope_grade_frame (scope, frame) != FG_FRAME_WITHIN_BUDGET, ==,
                       cases[i].has_budget);
      fg_scope_replace (&scope, fg_scope_with_budget (scope, 80e6));
      g_assert_cmpint (fg_scope_grade_frame (scope, frame), !=, FG_FRAME_WITHIN_BUDGET);
    }
}

static void
test_nearest (void)
{
  static const gint64 times[] = { 0, 10, 19, 20, 33, 37, 99 };
  static const gsize nearest[] = { 0, 0, 0, 1, 1, 2, 2 };
  g_autoptr (FgProfile) profile = test_profile_from_text ("|:10-20 |:20-30 |:40-50", 1);

  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    g_assert_cmpuint (fg_frame_set_get_nearest (profile->frames, times[i]), ==, nearest[i]);
}

static void
test_candidates (void)
{
  g_autoptr (FgProfile) profile =
      test_profile_from_text ("once:0-9 b:1-2 b:10-11 !m:1 !m:2 !m:3 *s:0-1 *s:1-2", FG_MS);
  g_autoptr (GArray) candidates = fg_frame_candidates_list (profile);

  g_assert_cmpuint (candidates->len, ==, 2);
  g_assert_cmpstr (g_array_index (candidates, FgFrameCandidate, 0).name, ==, "m");
  g_assert_cmpstr (g_array_index (candidates, FgFrameCandidate, 1).name, ==, "b");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  TEST_ADD_CASES (rule_cases, test_rule);
  TEST_ADD_CASES (grade_cases, test_grade);
  g_test_add_func ("/frames/nearest", test_nearest);
  g_test_add_func ("/frames/candidates", test_candidates);
  g_test_add_func ("/budget/no-display", test_no_display);
  return g_test_run ();
}
