/* What the model makes of each format's samples. */
#include <string.h>

#include "fg-report-subjects.h"
#include "fg-report-write.h"
#include "fg-saved-ranges.h"
#include "fg-selection-results.h"
#include "test-load.h"
#include "test-profile-text.h"

/* Users' saved ranges are filed under these. A loader that changes one loses them. */
static void
test_fingerprints (void)
{
  static const char *const cases[][2] = {
    { "chrome/chromium-game.json.gz", "752fcf37b183092e" },
    { "chrome/node-solver.cpuprofile", "0299082ca84bd2d9" },
    { "chrome/clang-time-trace.json.gz", "a0b50d3864f46ef0" },
    { "core-profiler/online-mixed.txt", "b34bdca147db300b" },
    { "core-profiler/core-bench.txt", "1277439f7a405f23" },
    { "cprh/gig.cprh", "6021247b8a981a38" },
    { "folded/game.folded", "046deacebbc0d7bc" },
    { "frametimes/two-runs-bom.json", "2ed08e2320cb0ff2" },
    { "frametimes/mixed-processes.csv", "a2b142c8e3691899" },
    { "frametimes/mangohud-0.6.8-recorded.csv", "2f11d9b9c1a2ea48" },
    { "hashlink/game-small.dump.gz", "f14297c3cd1cc7b4" },
    { "redprofiler/capture-a", "bc2753f2a6053813" },
    { "xperf/synthetic", "17e7c127b2c0892c" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FgProfile) profile = test_load (cases[i][0]);
      g_autofree char *fingerprint = fg_profile_dup_fingerprint (profile);

      if (strcmp (fingerprint, cases[i][1]) != 0)
        g_test_fail_printf ("%s gives %s, not %s", cases[i][0], fingerprint, cases[i][1]);
    }
}

static void
test_summary_of_samples (void)
{
  g_autoptr (FgProfile) profile = test_load_bytes ("main;draw 20\nmain;st\033ep 30\nmain;draw;blit 2\n", -1);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (FgReport) report = fg_report_new_for_profile (scope, "stacks");
  g_autofree char *text = fg_report_dup_text (report);

  g_test_message ("%s", text);
  g_assert_nonnull (strstr (text, "\nCostliest functions\n- st\\x1bep: Self Samples 30 "));
  g_assert_nonnull (strstr (text, "\n- draw: Self Samples 20 · Total Samples 22 "));
}

static void
test_summary_states_its_coverage (void)
{
  g_autoptr (FgProfile) profile = test_load ("redprofiler/capture-a");
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  test_select (&scope, fg_selection_new_time (scope->frames, (FgRange){ 0, 5 * FG_SECOND }));
  fg_scope_replace (&scope,
                    fg_scope_with_named_tracks (scope, FG_LAYER_DEFAULT, (char *[]){ "Spikes", NULL }));

  g_autoptr (FgReport) report = fg_report_new_for_profile (scope, "capture");
  g_autofree char *text = fg_report_dup_text (report);
  g_test_message ("%s", text);
  g_assert_nonnull (strstr (text, "\n(Spikes only: "));
}

/* The figures are those of the first row of spikes.csv. */
static void
test_cause_from_a_spike_list (void)
{
  g_autoptr (FgProfile) profile = test_load ("redprofiler/capture-a");
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  test_select (&scope, fg_selection_new_frames (scope->frames, 239, 239));

  g_autoptr (FgResults) results =
      fg_results_compute (fg_table_kind_find ("hitches"), &(FgTableRequest){ scope }, NULL);
  g_autofree char *row = test_dup_columns (results->table, "frame,cost_ms,cause,cause_ms,group");
  g_autofree char *status = fg_results_dup_status (results);
  g_assert_cmpstr (row, ==, "240,63.059,Kiosk::OnAttach;,61,Café Noir");
  g_assert_cmpstr (status, ==, "Frame 240 · 63.1 ms");
  g_assert_cmpstr (results->answer->headline, ==,
                   "Café Noir › Kiosk::OnAttach; ran long. Frame 240 lost 61.0 ms.");
  g_assert_nonnull (strstr (results->answer->detail, "This is the spike’s largest entry"));
}

/* The sample was made with a convolver that overloads intervals 132 to 139. */
static void
test_cause_from_buckets (void)
{
  g_autoptr (FgProfile) profile = test_load ("cprh/gig.cprh");
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autofree char *causes = test_dup_table (scope, "causes", "cause,hitches");
  g_autofree char *frames = test_dup_table (scope, "hitches", "frame");

  g_assert_cmpstr (causes, ==, "Cathedral Convolver,8");
  g_assert_cmpstr (frames, ==, "132 133 134 135 136 137 138 139");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/samples/fingerprints", test_fingerprints);
  g_test_add_func ("/samples/summary-of-samples", test_summary_of_samples);
  g_test_add_func ("/samples/summary-states-its-coverage", test_summary_states_its_coverage);
  g_test_add_func ("/samples/cause-from-a-spike-list", test_cause_from_a_spike_list);
  g_test_add_func ("/samples/cause-from-buckets", test_cause_from_buckets);
  return g_test_run ();
}
