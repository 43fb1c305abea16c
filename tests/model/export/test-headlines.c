/* The first answer for a sample of every format. Each folder's README says what was planted in its samples.
 */
#include <string.h>

#include "fg-answer.h"
#include "fg-capture-text.h"
#include "fg-format.h"
#include "fg-stat-list.h"
#include "test-load.h"
#include "test-profile-text.h"

typedef struct
{
  const char *path;
  const char *file;
  gsize frame; /* from 1; 0 for the whole capture */
  const char *headline;
  const char *detail; /* a part of it */
  const char *place;
} HeadlineCase;

static const HeadlineCase cases[] = {
  { "/headlines/audio", "cprh/gig.cprh", 0,
    "8 dropouts in Déjà vu à Zürich, Solo, at 2:11: Cathedral Convolver took 131% of the buffer.",
    "157% of a 5.33 ms buffer" },
  { "/headlines/audio-without-dropouts", "cprh/local-time.cprh", 0,
    "No dropouts. The load peaks at 18% in Sound check, at 0:09.", "The heaviest plugin is Felt Grand." },
  { "/headlines/mods", "redprofiler/capture-a", 0,
    "NeonCompass takes 43% of script time. TrophyLedger leaks.", "Next: Vanilla (35%), PocketRadio (12%)." },
  { "/headlines/mods-without-leak", "redprofiler/capture-b", 0, "NeonCompass takes 51% of script time.",
    "3 hitches" },
  { "/headlines/lua-collection", "redprofiler/capture-a", 1669,
    "Lua collection, while PocketRadio ran. Frame 1669 lost 29.8 ms.", "Any Lua mod’s garbage" },
  { "/headlines/log", "frametimes/mangohud-0.6.8-recorded.csv", 0, "57 FPS, 1% lows 30.",
    "6 hitches, 251 ms lost." },
  { "/headlines/game", "../../data/demo.dump.gz", 137,
    "world.LevelStreamer.loadLevel ran long. Frame 137 lost 68.8 ms.", "on top of the usual 16.7 ms",
    "world/LevelStreamer.hx:25" },
  { "/headlines/game-with-time-to-spare", "../../data/demo.dump.gz", 137,
    "world.LevelStreamer.loadLevel ran long. Frame 137 lost 68.8 ms.",
    "It took 76.5 ms more than usual, and the rest of the frame 7.7", "world/LevelStreamer.hx:25" },
  { "/headlines/game-several-causes", "../../data/demo.dump.gz", 0,
    "ai.PathFinder.expandNodes ran long. 6 hitches, 141 ms lost.", "all causes: 8 hitches, 263 ms lost.",
    "ai/PathFinder.hx:14" },
  { "/headlines/browser", "chrome/chromium-game.json.gz", 90, "saveGame ran long. Frame 90 lost 201 ms.",
    "gameFrame", "game.js:5" },
  { "/headlines/slices", "chrome/clang-time-trace.json.gz", 0, "Source takes 423 ms, 33% of the busy time.",
    "The longest call, of Frontend, took 919 ms." },
  { "/headlines/samples", "chrome/node-solver.cpuprofile", 0, "solve takes 400 ms, 31% of the busy time.",
    "parseInput (22%)", "life.js:3" },
  { "/headlines/folded", "folded/game.folded", 0, "physics step has 40% of the samples.", "mix (27%)" },
  { "/headlines/benchmark", "core-profiler/core-bench.txt", 0,
    "queue.ml:Queue.sort 1000 is the slowest, at 48.2 µs a run.", "" },
  { "/headlines/timers", "core-profiler/online-mixed.txt", 0, "reload takes 1.50 s, 85% of the busy time.",
    "decode (15%)" },
  { "/headlines/system", "xperf/synthetic", 0, "CPU use: 1.85%. Peak CPU use: 80%.",
    "Next: game (x64).exe!Map<>::Find (20%)" },
};

static void
test_headline (gconstpointer data)
{
  const HeadlineCase *expected = data;
  g_autoptr (FgProfile) profile = test_load (expected->file);
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  if (expected->frame > 0)
    test_select (&scope, fg_selection_new_frames (scope->frames, expected->frame - 1, expected->frame - 1));

  g_autoptr (FgAnswer) answer = fg_answer_new (scope);
  g_test_message ("%s", answer->detail);
  g_assert_cmpstr (answer->headline, ==, expected->headline);
  g_assert_nonnull (strstr (answer->detail, expected->detail));
  g_assert_cmpstr (answer->place, ==, expected->place);
}

static void
test_lows_are_those_of_the_statistics (void)
{
  g_autoptr (FgProfile) profile = test_load ("frametimes/mangohud-0.6.8-recorded.csv");
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (GArray) list = fg_stat_list_measure (scope);
  FgFrameStats stats = fg_frame_stats_measure (scope);
  g_autofree char *figures = fg_dup_capture_figures (scope, &stats);
  g_autofree char *average = g_strdup_printf ("Average %.1f FPS", fg_stat_list_get (list, "avg_fps"));

  g_assert_true (g_str_has_prefix (figures, average));
  g_assert_cmpfloat_with_epsilon (1e9 / stats.p99_ns, fg_stat_list_get (list, "p1_fps"), 1e-6);
}

static void
test_audio_figures (void)
{
  g_autoptr (FgProfile) profile = test_load ("cprh/gig.cprh");
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  FgFrameStats stats = fg_frame_stats_measure (scope);
  g_autofree char *figures = fg_dup_capture_figures (scope, &stats);
  g_autofree char *hours = fg_format_clock (3731 * FG_SECOND);

  g_assert_cmpstr (figures, ==, "5:14 recorded · peak load 157% · buffers from 5.33 ms to 10.7 ms");
  g_assert_cmpstr (hours, ==, "1:02:11");
}

#define THREAD(pid, name)                                                                                    \
  "{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":" #pid ",\"tid\":1,\"args\":{\"name\":\"" name "\"}},"

static void
test_cause_on_the_renderer (void)
{
  g_autoptr (GString) trace = g_string_new ("[" THREAD (1, "CrBrowserMain") THREAD (2, "CrRendererMain"));
  guint now_us = 0;

  for (guint i = 0; i < 60; i++)
    {
      guint extra_us = i == 30 ? 40000 : 0;

      g_string_append_printf (trace,
                              "%s{\"ph\":\"I\",\"name\":\"DrawFrame\",\"pid\":1,\"tid\":1,\"ts\":%u},"
                              "{\"ph\":\"X\",\"name\":\"draw\",\"pid\":1,\"tid\":1,\"ts\":%u,\"dur\":500},"
                              "{\"ph\":\"X\",\"name\":\"alpha\",\"pid\":2,\"tid\":1,\"ts\":%u,\"dur\":%u}",
                              i > 0 ? "," : "", now_us, now_us, now_us + 1000, 4000 + extra_us);
      now_us += 16000 + extra_us;
    }
  g_string_append_c (trace, ']');

  g_autoptr (FgProfile) profile = test_load_bytes (trace->str, (gssize) trace->len);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autoptr (FgAnswer) answer = fg_answer_new (scope);
  g_assert_cmpstr (profile->threads[scope->frames->thread].name, ==, "CrRendererMain");
  g_assert_cmpstr (answer->headline, ==, "alpha ran long. Whole capture: 1 hitch, 40.0 ms lost.");
}

/* Returns: (transfer full): the answer for ten intervals, in which "parse" takes 10 ms, and in the seventh
 * @peak_ms. */
static FgAnswer *
answer_for_peak (guint peak_ms)
{
  g_autoptr (GString) log = g_string_new (NULL);
  guint sum_ms = 0;

  g_string_append (log, "2026-03-01 10:00:00.000000+01:00\n");
  for (guint i = 1; i <= 10; i++)
    {
      sum_ms += i == 7 ? peak_ms : 10;
      g_string_append_printf (log,
                              "2026-03-01 10:00:%02u.000000+01:00\n"
                              "┌───────┬───────┬───────┬──────┬─────┬─────┬───────┐\n"
                              "│ name  │ count │   sum │ mean │ min │ max │ stdev │\n"
                              "├───────┼───────┼───────┼──────┼─────┼─────┼───────┤\n"
                              "│ parse │ %5u │ %3ums │  1ms │ 1ms │ 1ms │   0ns │\n"
                              "└───────┴───────┴───────┴──────┴─────┴─────┴───────┘\n",
                              i, sum_ms, sum_ms);
    }

  g_autoptr (FgProfile) profile = test_load_bytes (log->str, (gssize) log->len);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  return fg_answer_new (scope);
}

static void
test_spike_in_intervals (void)
{
  g_autoptr (FgAnswer) spiked = answer_for_peak (150);
  g_autoptr (FgAnswer) calm = answer_for_peak (30);
  g_autofree char *spiked_text = fg_answer_dup_text (spiked);
  g_autofree char *calm_text = fg_answer_dup_text (calm);

  g_test_message ("%s", spiked_text);
  g_assert_nonnull (strstr (spiked_text, "parse spiked to 15× its usual time in interval 7."));
  g_assert_null (strstr (calm_text, "spiked"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  TEST_ADD_CASES (cases, test_headline);
  g_test_add_func ("/headlines/lows", test_lows_are_those_of_the_statistics);
  g_test_add_func ("/headlines/audio-figures", test_audio_figures);
  g_test_add_func ("/headlines/cause-on-the-renderer", test_cause_on_the_renderer);
  g_test_add_func ("/headlines/spike-in-intervals", test_spike_in_intervals);
  return g_test_run ();
}
