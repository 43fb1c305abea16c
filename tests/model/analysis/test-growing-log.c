/* Each update of a followed log builds on the last. It must give what one read of the same frames gives. */
#include "fg-answer.h"
#include "fg-table-writer.h"
#include "test-profile-text.h"

#define N_FRAMES 1500

typedef struct
{
  gint64 cost_ns;
  FgFrameTimes times;
} Present;

static gint64
roll_ns (GRand *random, double low_ms, double high_ms)
{
  return (gint64) (g_rand_double_range (random, low_ms, high_ms) * 1e6);
}

/* Scenes of different speeds move the median, so that earlier frames join and leave slow stretches. */
static void
invent_log (GRand *random, Present *presents)
{
  static const double scenes_ms[] = { 8.333, 8.333, 12, 16.667, 40 };
  double scene_ms = scenes_ms[0];
  double jitter_ms = 0.1;

  for (gsize i = 0; i < N_FRAMES; i++)
    {
      if (g_rand_int_range (random, 0, 200) == 0)
        {
          scene_ms = scenes_ms[g_rand_int_range (random, 0, G_N_ELEMENTS (scenes_ms))];
          jitter_ms = g_rand_boolean (random) ? 0.1 : 4;
        }

      gint64 extra_ns = g_rand_int_range (random, 0, 40) == 0 ? roll_ns (random, 2, 60) : 0;
      gint64 cost_ns = roll_ns (random, scene_ms - jitter_ms, scene_ms + jitter_ms) + extra_ns;
      gint64 *times_ns = presents[i].times.ns;

      presents[i].cost_ns = cost_ns;
      for (FgTimeKind kind = 0; kind < FG_N_TIMES; kind++)
        times_ns[kind] = FG_NO_TIME;
      times_ns[FG_TIME_PRESENTED] = cost_ns;
      times_ns[FG_TIME_CPU_BUSY] =
          cost_ns - roll_ns (random, 0, 2) - (g_rand_boolean (random) ? extra_ns : 0);
      if (i > 100)
        times_ns[FG_TIME_GPU_BUSY] =
            cost_ns - roll_ns (random, 0, 1) - (g_rand_boolean (random) ? extra_ns : 0);
      if (g_rand_int_range (random, 0, 50) > 0)
        times_ns[FG_TIME_DISPLAYED] = cost_ns + (g_rand_int_range (random, 0, 90) == 0 ? 30 * FG_MS : 0);
    }
}

static FgBuilder *
start_log (void)
{
  FgBuilder *builder = fg_builder_new ("log", "Log");

  fg_builder_describe_frames (builder, "presents", FG_COST_FRAME_TIME, FG_NONE);
  return builder;
}

/* @now_ns: (inout) */
static void
add_presents (FgBuilder *builder, const Present *presents, gsize count, gint64 *now_ns)
{
  for (gsize i = 0; i < count; i++)
    {
      fg_builder_add_frame (builder, &FG_FRAME_INIT (*now_ns, *now_ns + presents[i].cost_ns));
      fg_builder_add_frame_times (builder, &presents[i].times);
      *now_ns += presents[i].cost_ns;
    }
}

/* Returns: (transfer full): all that is said of @profile, to the last digit. */
static char *
describe (FgProfile *profile, FgCostKind cost, double budget_ns)
{
  static const char *const kinds[] = { "stats", "hitches", "episodes", "causes" };
  g_autoptr (FgScope) plain = fg_scope_new (profile);
  g_autoptr (FgScope) with_cost = fg_scope_with_cost (plain, cost);
  g_autoptr (FgScope) scope = fg_scope_with_budget (with_cost, budget_ns);
  FgAnswer *answer = fg_answer_new (scope);
  g_autofree char *said = fg_answer_dup_text (answer);
  GString *text = g_string_new (said);

  fg_answer_free (answer);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (FgTable) table = test_make_table (kinds[i], scope, NULL);
      g_autoptr (GBytes) json = fg_table_write (table, FG_STYLE_JSON, fg_table_get_remarks (table));

      g_string_append_len (text, g_bytes_get_data (json, NULL), (gssize) g_bytes_get_size (json));
    }
  return g_string_free (text, FALSE);
}

static void
assert_equals_whole_read (FgProfile *snapshot, const Present *presents, GRand *random)
{
  g_autoptr (FgBuilder) builder = start_log ();
  FgCostKind cost = g_rand_int_range (random, 0, 4) == 0 ? FG_COST_DISPLAYED_TIME : FG_COST_FRAME_TIME;
  double budget_ns = g_rand_int_range (random, 0, 4) == 0 ? 1e7 : 0;

  add_presents (builder, presents, snapshot->frames->n_frames, &(gint64){ 0 });

  g_autoptr (FgProfile) whole = fg_builder_finish (builder);
  g_autofree char *expected = describe (whole, cost, budget_ns);
  g_autofree char *updated = describe (snapshot, cost, budget_ns);
  g_assert_cmpstr (updated, ==, expected);
}

/* Some snapshots are looked at only after the next, as by a slow worker. */
static void
test_updates (void)
{
  for (guint32 seed = 0; seed < (g_test_thorough () ? 200 : 6); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree Present *presents = g_new (Present, N_FRAMES);
      g_autoptr (FgBuilder) builder = start_log ();
      g_autoptr (FgProfile) late = NULL;
      gint64 now_ns = 0;

      invent_log (random, presents);
      for (gsize n_read = 0; n_read < N_FRAMES;)
        {
          gsize count = (gsize) g_rand_int_range (random, 1, 90);

          count = MIN (count, N_FRAMES - n_read);
          add_presents (builder, presents + n_read, count, &now_ns);
          n_read += count;

          g_autoptr (FgProfile) snapshot = fg_builder_snapshot (builder);
          if (g_rand_int_range (random, 0, 8) == 0)
            {
              g_set_object (&late, snapshot);
              continue;
            }
          assert_equals_whole_read (snapshot, presents, random);
          if (late != NULL)
            assert_equals_whole_read (late, presents, random);
          g_clear_object (&late);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/growing-log/updates-equal-whole-read", test_updates);
  return g_test_run ();
}
