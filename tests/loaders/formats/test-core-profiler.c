#include <string.h>

#include "fg-error.h"
#include "fg-registry.h"
#include "fg-table-registry.h"
#include "test-load.h"
#include "test-profile-text.h"

#define MIXED "core-profiler/online-mixed.txt"
#define STAMP(second) "2026-03-01 09:00:" second ".000000Z\n"
#define HEAD "┌─┬─┬─┬─┬─┬─┬─┐\n│ name │ count │ sum │ mean │ min │ max │ stdev │\n├─┼─┼─┼─┼─┼─┼─┤\n"
#define ROW(count, sum, min, max) "│ a │ " count " │ " sum " │ " min " │ " min " │ " max " │  │\n"
#define FOOT "└─┴─┴─┴─┴─┴─┴─┘\n"
#define TABLE(count, sum) HEAD ROW (count, sum, "1ms", "2ms") FOOT

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon (a, b, 1e-9)

static double
find_number (const FgTable *table, const char *name, const char *column)
{
  for (guint row = 0; row < fg_table_get_n_rows (table); row++)
    if (g_strcmp0 (fg_table_lookup (table, row, "name").text, name) == 0)
      return fg_table_lookup (table, row, column).number;
  g_error ("no row is named %s", name);
}

/* @interval counts from 1; 0 is the whole capture. */
static double
get_figure (FgProfile *profile, gsize interval, const char *name, const char *column)
{
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  if (interval > 0)
    test_select (&scope, fg_selection_new_frames (profile->frames, interval - 1, interval - 1));

  g_autoptr (FgTable) table = test_make_table ("functions", scope, NULL);
  return find_number (table, name, column);
}

static const FgCounter *
get_counter (const FgProfile *profile, const char *name)
{
  for (guint32 i = 0; i < profile->n_counters; i++)
    if (strcmp (profile->counters[i].name, name) == 0)
      return &profile->counters[i];
  g_error ("no counter is named %s", name);
}

static void
test_intervals (void)
{
  g_autoptr (FgProfile) profile = test_load (MIXED);

  g_assert_cmpuint (profile->frames->n_frames, ==, 4);
  g_assert_cmpint (profile->frames->frames[0].end_ns, ==, 4000491 * FG_US);
  g_assert_cmpint (profile->frames->frames[0].cost_ns, ==, FG_NO_TIME);
  assert_near (get_figure (profile, 0, "decode", "total_ms"), 269.04);
  assert_near (get_figure (profile, 0, "decode", "min_ms"), 0.04001);
  assert_near (get_figure (profile, 2, "decode", "total_ms"), 255.96);
  assert_near (get_figure (profile, 2, "decode", "max_ms"), 250);
  assert_near (get_figure (profile, 4, "tick", "calls"), 40);
  g_assert_true (isnan (get_figure (profile, 3, "decode", "max_ms")));
  g_assert_true (isnan (get_figure (profile, 0, "alloc", "total_ms")));
  assert_near (get_counter (profile, "reload time")->points[0].value, 0);
  assert_near (get_counter (profile, "reload time")->points[1].value, 150 / 4.000868);
  assert_near (get_counter (profile, "tick calls")->points[0].value, 240 / 4.000491);
  assert_near (get_counter (profile, "alloc mean")->points[3].value, 111);
  g_assert_cmpstr (get_counter (profile, "alloc mean")->unit, ==, "words");
  assert_near (find_number (profile->extras[0].table, "decode", "stdev"), 12.82);
  g_assert_true (test_has_warning (profile, "5 lines"));
  g_assert_true (test_has_warning (profile, "approximate"));
  g_assert_false (test_is_damaged (profile));
}

static void
test_edges (void)
{
  g_autoptr (FgProfile) profile = test_load ("core-profiler/online-edges.txt");

  assert_near (get_figure (profile, 0, "events", "calls"), 6600000);
  assert_near (get_figure (profile, 0, "almost_a_ms", "total_ms"), 1);
  g_assert_true (isnan (get_figure (profile, 0, "age", "total_ms")));
  assert_near (get_figure (profile, 0,
                           "pipeline_with_a_long_name:first_stage_first_stage_first_stage_first_stage_in,"
                           "second_stage_second_stage_second_stage_out",
                           "calls"),
               3);
  assert_near (find_number (profile->extras[0].table, "heap", "min"), -2500);
  assert_near (find_number (profile->extras[0].table, "age", "sum"), 4000);
  g_assert_false (test_is_damaged (profile));
}

static void
test_odd_logs (void)
{
  static const struct
  {
    const char *text;
    double calls;
    double total_ms;
    gint64 seconds;
    const char *warning;
  } cases[] = {
    { TABLE ("2", "3ms"), 2, 3, 0, NULL },
    { "[1] up\n" STAMP ("00") "working" STAMP ("04") TABLE ("2", "3ms"), 2, 3, 4, NULL },
    { STAMP ("00") STAMP ("04") HEAD "noise\n" ROW ("2", "3ms", "1ms", "2ms") FOOT, 2, 3, 4, NULL },
    { STAMP ("00") TABLE ("5", "8ms") STAMP ("04") TABLE ("2", "3ms"), 7, 11, 4, "restarted" },
    { STAMP ("00") TABLE ("2", "3ms") STAMP ("04") HEAD ROW ("3", "15ms", "5ms", "5ms") FOOT, 5, 18, 4,
      "restarted" },
    { STAMP ("00") TABLE ("2", "3xs") STAMP ("04") TABLE ("5", "8ms"), 5, 8, 4, "damaged" },
    { STAMP ("00") HEAD STAMP ("04") TABLE ("5", "8ms"), 5, 8, 4, "cut short" },
    { STAMP ("09") TABLE ("2", "3ms") STAMP ("04") TABLE ("3", "4ms") STAMP ("06") TABLE ("5", "8ms"), 5, 8,
      2, "clock" },
    { STAMP ("00") HEAD ROW ("1", "2s", "2s", "2s") FOOT STAMP ("04") HEAD ROW ("2", "2.5s", "500ms", "2s")
          FOOT,
      2, 2500, 4, "at first" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FgProfile) profile = test_load_bytes (cases[i].text, -1);

      g_test_message ("%s", cases[i].warning != NULL ? cases[i].warning : "sound");
      assert_near (get_figure (profile, 0, "a", "calls"), cases[i].calls);
      assert_near (get_figure (profile, 0, "a", "total_ms"), cases[i].total_ms);
      g_assert_cmpint (profile->duration_ns / FG_SECOND, ==, cases[i].seconds);
      g_assert_true (cases[i].warning != NULL ? test_has_warning (profile, cases[i].warning)
                                              : !test_is_damaged (profile));
    }
}

/* A bare timestamp of the program's must not shorten the interval, and so inflate its rates. */
static void
test_stray_timestamp (void)
{
  g_autoptr (FgProfile) profile =
      test_load_bytes (STAMP ("00") TABLE ("2", "3ms") STAMP ("03") STAMP ("04") TABLE ("10", "12ms"), -1);

  g_assert_cmpuint (profile->frames->n_frames, ==, 1);
  assert_near (get_counter (profile, "a calls")->points[0].value, 2);
}

static void
test_bench (void)
{
  g_autoptr (GBytes) bytes = test_data_bytes ("core-profiler/core-bench.txt");
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  for (int pass = 0; pass < 2; pass++)
    {
      g_autoptr (FgProfile) profile = test_load_bytes (text, -1);

      assert_near (get_figure (profile, 0, "queue.ml:Queue push", "mean_ms") * 1e6, 14.25);
      g_assert_true (isnan (get_figure (profile, 0, "queue.ml:Queue pop (empty)", "calls")));
      assert_near (find_number (profile->extras[0].table, "queue.ml:Queue.sort 1000", "minor_words"), 6012);
      /* Again as one line. */
      g_strdelimit (strstr (text, "┌"), "\n", ' ');
    }
}

/* A cut log has exactly the tables whose last line had begun, unless the cut spoils that line's UTF-8. */
static void
test_prefixes (void)
{
  static const double totals_ms[] = { 0, 6.05, 262.01, 268.01, 269.04 };
  g_autoptr (GBytes) bytes = test_data_bytes (MIXED);
  const char *text = g_bytes_get_data (bytes, NULL);
  gsize n_begun = 0;
  gboolean is_closing = FALSE;

  for (gsize size = strlen ("└"); size <= g_bytes_get_size (bytes); size++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GPtrArray) profiles = test_try_load_bytes (text, (gssize) size, "cut", &error);

      if (memcmp (text + size - strlen ("└"), "└", strlen ("└")) == 0)
        {
          n_begun++;
          is_closing = TRUE;
        }
      is_closing &= text[size - 1] != '\n';

      gsize n_tables = n_begun - (is_closing && !g_utf8_validate_len (text, size, NULL) ? 1 : 0);
      if (n_tables == 0)
        g_assert_true (profiles == NULL && error->domain == FG_LOAD_ERROR);
      else
        {
          g_assert_no_error (error);
          assert_near (get_figure (profiles->pdata[0], 0, "decode", "total_ms"), totals_ms[n_tables]);
        }
    }
  g_assert_cmpuint (n_begun, ==, 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/core-profiler/intervals", test_intervals);
  g_test_add_func ("/core-profiler/edges", test_edges);
  g_test_add_func ("/core-profiler/odd-logs", test_odd_logs);
  g_test_add_func ("/core-profiler/stray-timestamp", test_stray_timestamp);
  g_test_add_func ("/core-profiler/bench", test_bench);
  g_test_add_func ("/core-profiler/prefixes", test_prefixes);
  return g_test_run ();
}
