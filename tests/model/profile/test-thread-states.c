#include "fg-saved-ranges.h"
#include "test-profile-text.h"

#define IDLE FG_NONE
#define READY FG_THREAD_READY
#define BLOCKED FG_THREAD_BLOCKED

enum
{
  A,
  B,
  C,
  N_THREADS
};

static FgBuilder *
make_builder (guint n_threads, gint64 end_ns)
{
  FgBuilder *builder = fg_builder_new ("test", "Test");

  for (guint i = 0; i < n_threads; i++)
    fg_builder_add_thread (builder, (const char[]){ (char) ('a' + i), '\0' });
  fg_builder_extend (builder, end_ns);
  return builder;
}

/* Times are in ms. */
static void
add_switch (FgBuilder *builder, gint64 time, guint32 cpu, guint32 from, FgThreadState state, guint32 to)
{
  fg_builder_add_switch (builder, &(FgSwitch){ time * FG_MS, cpu, from, state, to });
}

static void
assert_times (FgScope *scope, const char *expected)
{
  g_autofree char *text = test_dup_table (scope, "tracks", "name,running_ms,ready_ms,blocked_ms");

  g_assert_cmpstr (text, ==, expected);
}

/* The events come last first, and the file's clock starts at 100. */
static void
test_times (void)
{
  g_autoptr (FgBuilder) builder = make_builder (N_THREADS, 130 * FG_MS);

  add_switch (builder, 120, 0, A, BLOCKED, IDLE);
  add_switch (builder, 115, 0, B, FG_THREAD_UNKNOWN, A);
  fg_builder_add_wakeup (builder, &(FgWakeup){ 112 * FG_MS, A, B });
  add_switch (builder, 110, 0, A, BLOCKED, B);
  add_switch (builder, 107, 0, B, READY, A);
  add_switch (builder, 104, 0, A, READY, B);
  add_switch (builder, 100, 0, IDLE, READY, A);
  fg_builder_set_origin (builder, 100 * FG_MS);

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  assert_times (scope, "a,12,6,2 b,8,3,0");
  test_select (&scope, fg_selection_new_time (profile->frames, (FgRange){ 9 * FG_MS, 13 * FG_MS }));
  assert_times (scope, "a,1,1,2 b,3,1,0");
  g_assert_cmpuint (profile->n_warnings, ==, 0);
  g_assert_false (fg_profile_has_calls (profile));
}

/* Packed switches name only the thread that comes, or only the one that goes. */
static void
test_unnamed (void)
{
  g_autoptr (FgBuilder) builder = make_builder (N_THREADS, 10 * FG_MS);
  FgStateSpan span;

  add_switch (builder, 0, 0, FG_UNNAMED_THREAD, BLOCKED, A);
  add_switch (builder, 2, 0, FG_UNNAMED_THREAD, BLOCKED, B);
  fg_builder_add_wakeup (builder, &(FgWakeup){ 5 * FG_MS, A, FG_UNNAMED_THREAD, 0 });
  add_switch (builder, 10, 0, FG_UNNAMED_THREAD, BLOCKED, A);
  add_switch (builder, 1, 1, IDLE, READY, FG_UNNAMED_THREAD);
  add_switch (builder, 4, 1, C, BLOCKED, FG_UNNAMED_THREAD);

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  assert_times (scope, "a,2,5,3 b,8,0,0 c,3,0,6");
  g_assert_true (fg_thread_states_get_span (fg_profile_get_thread_states (profile, A), 2, &span));
  g_assert_cmpuint (span.waker, ==, B);
}

/* The switch from a to b is lost. Nobody knows how long either ran, so neither is said to have. */
static void
test_lost_switch (void)
{
  g_autoptr (FgBuilder) builder = make_builder (N_THREADS, 10 * FG_MS);

  add_switch (builder, 0, 0, IDLE, READY, B);
  add_switch (builder, 1, 0, B, BLOCKED, A);
  add_switch (builder, 8, 0, B, BLOCKED, A);
  add_switch (builder, 10, 0, A, BLOCKED, IDLE);

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  assert_times (scope, "a,2,0,0 b,1,0,2");
  g_assert_cmpuint (profile->n_warnings, ==, 1);
}

#define N_CPUS 3
#define N_BUSY_THREADS 8
#define N_STEPS 2000

/* Keeps every processor busy, so that any time counted twice is too much. A switch comes each ms. */
static FgProfile *
make_busy_machine (double lost_share, gboolean names_old_threads)
{
  g_autoptr (FgBuilder) builder = make_builder (N_BUSY_THREADS, N_STEPS * FG_MS);
  guint32 places[N_BUSY_THREADS]; /* the first N_CPUS are running */

  for (guint32 i = 0; i < N_BUSY_THREADS; i++)
    places[i] = i;
  for (guint32 cpu = 0; cpu < N_CPUS; cpu++)
    add_switch (builder, 0, cpu, IDLE, READY, cpu);
  for (gint64 time = 1; time <= N_STEPS; time++)
    {
      guint32 cpu = (guint32) g_test_rand_int_range (0, N_CPUS);
      gint32 waiting = g_test_rand_int_range (N_CPUS, N_BUSY_THREADS);
      guint32 old = places[cpu];

      places[cpu] = places[waiting];
      places[waiting] = old;
      if (g_test_rand_double () >= lost_share)
        add_switch (builder, time, cpu, names_old_threads ? old : FG_UNNAMED_THREAD,
                    g_test_rand_bit () ? READY : BLOCKED, places[cpu]);
    }
  return fg_builder_finish (builder);
}

static gint64
sum_running_ns (const FgProfile *profile, FgRange range)
{
  gint64 sum_ns = 0;

  for (guint32 i = 0; i < N_BUSY_THREADS; i++)
    {
      FgStateTimes times = fg_thread_states_sum (fg_profile_get_thread_states (profile, i), range);

      g_assert_cmpint (times.ns[FG_THREAD_RUNNING] + times.ns[READY] + times.ns[BLOCKED], <=,
                       range.end_ns - range.start_ns);
      sum_ns += times.ns[FG_THREAD_RUNNING];
    }
  return sum_ns;
}

static void
test_never_more_than_processors (void)
{
  static const double lost_shares[] = { 0, 0.01, 0.3, 0.9 };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (lost_shares); i++)
    {
      g_autoptr (FgProfile) profile = make_busy_machine (lost_shares[i / 2], i % 2 == 0);

      for (gint64 time = 0; time < N_STEPS; time++)
        {
          gint64 running_ns = sum_running_ns (profile, (FgRange){ time * FG_MS, (time + 1) * FG_MS });

          g_assert_cmpint (running_ns, <=, N_CPUS * FG_MS);
          g_assert_true (lost_shares[i / 2] > 0 || running_ns == N_CPUS * FG_MS);
        }
      g_assert_cmpint (sum_running_ns (profile, (FgRange){ 0, N_STEPS * FG_MS }), >, 0);
    }
}

static FgProfile *
make_sliced (gboolean has_switches)
{
  g_autoptr (FgBuilder) builder = make_builder (N_THREADS, 10 * FG_MS);

  fg_builder_add_slice (builder, fg_builder_add_track (builder, C, FG_LAYER_SLICES, FG_TRACK_TIMED), FG_MS,
                        FG_MS, fg_builder_add_symbol (builder, &(FgSymbol){ .name = "work" }), 0);
  for (gint64 time = 0; has_switches && time < 12; time += 2)
    {
      add_switch (builder, time, 0, A, READY, C);
      add_switch (builder, time + 1, 0, C, BLOCKED, A);
    }
  return fg_builder_finish (builder);
}

/* Named ranges are filed under the fingerprint, and refer to tracks by their place. */
static void
test_stored_ranges_stay (void)
{
  g_autoptr (FgProfile) without = make_sliced (FALSE);
  g_autoptr (FgProfile) with = make_sliced (TRUE);
  g_autofree char *before = fg_profile_dup_fingerprint (without);
  g_autofree char *after = fg_profile_dup_fingerprint (with);
  g_autoptr (FgScope) scope = fg_scope_new (with);
  g_autofree char *tracks = test_dup_table (scope, "tracks", "name,layer,busy_ms,running_ms");

  g_assert_cmpstr (after, ==, before);
  g_assert_cmpstr (tracks, ==, "c,slices,1,5 a,states,,5");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/thread-states/times", test_times);
  g_test_add_func ("/thread-states/unnamed", test_unnamed);
  g_test_add_func ("/thread-states/lost-switch", test_lost_switch);
  g_test_add_func ("/thread-states/never-more-than-processors", test_never_more_than_processors);
  g_test_add_func ("/thread-states/stored-ranges-stay", test_stored_ranges_stay);
  return g_test_run ();
}
