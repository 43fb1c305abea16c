/* Which frames are hitches, and why. Times are milliseconds. */
#include "test-profile-text.h"

/* A run is frames with bars between them. A frame is its length, then sketch words timed from its start.
 * "70x" before a frame repeats it. */
static char *
dup_sketch (const char *run)
{
  g_auto (GStrv) frames = g_strsplit (run, " | ", -1);
  GString *sketch = g_string_new (NULL);
  gint64 now = 0;

  for (gsize i = 0; frames[i] != NULL; i++)
    {
      g_auto (GStrv) words = g_strsplit (frames[i], " ", -1);
      gsize first = g_str_has_suffix (words[0], "x") ? 1 : 0;
      gint64 length = g_ascii_strtoll (words[first], NULL, 10);

      for (gint64 left = first == 1 ? g_ascii_strtoll (words[0], NULL, 10) : 1; left > 0; left--)
        {
          g_string_append_printf (sketch, " |:%" G_GINT64_FORMAT "-%" G_GINT64_FORMAT, now, now + length);
          for (gsize k = first + 1; words[k] != NULL; k++)
            {
              g_auto (GStrv) parts = g_strsplit_set (words[k], ":-", 3);

              g_string_append_printf (sketch, " %s:%" G_GINT64_FORMAT "-%" G_GINT64_FORMAT, parts[0],
                                      now + g_ascii_strtoll (parts[1], NULL, 10),
                                      now + g_ascii_strtoll (parts[2], NULL, 10));
            }
          now += length;
        }
    }
  return g_string_free (g_string_erase (sketch, 0, 1), FALSE);
}

static FgScope *
scope_of_run (const char *run)
{
  g_autofree char *sketch = dup_sketch (run);
  g_autoptr (FgProfile) profile = test_profile_from_text (sketch, FG_MS);

  return fg_scope_new (profile);
}

typedef struct
{
  const char *path;
  const char *run;
  const char *expected;
} Case;

/* Costs of 6 to 14 ms, whose spread hides anything under 26 ms or so. */
#define JITTER "20x 6 a:0-6 | 20x 10 a:0-10 | 20x 14 a:0-14"

/* frame,typical,excess */
static const Case finding_cases[] = {
  { "/find/one", "8x 16 | 50 | 8x 16", "9,16,34" },
  { "/find/first-and-last", "50 | 8x 16 | 40", "1,16,34 10,16,24" },
  { "/find/burst", "8x 16 | 2x 50 | 8x 16", "9,16,34 10,16,34" },
  { "/find/steady-40-fps", "200x 25 a:0-25", "" },
  { "/find/slower-scene", "200x 16 | 200x 33", "" },
  { "/find/half-the-median", "8x 20 | 30 | 31 | 8x 20", "10,20,11" },
  { "/find/four-ms", "8x 2 | 6 | 7 | 8x 2", "10,2,5" },
  { "/find/four-spreads", "20x 6 | 20x 10 | 20x 14 | 42 | 43", "62,10,33" },
  { "/find/too-few-frames", "16 | 50", "" },
  { "/find/new-work-in-jitter", JITTER " | 20 a:0-10 gc:10-20", "61,10,10" },
  { "/find/everyday-work-in-jitter", JITTER " | 18 a:0-18", "" },
  { "/find/work-seen-before", JITTER " | 2x 20 a:0-10 b:10-20", "" },
};

static void
test_finding (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (FgScope) scope = scope_of_run (row->run);
  g_autofree char *text = test_dup_table (scope, "hitches", "frame,typical_ms,excess_ms");

  g_assert_cmpstr (text, ==, row->expected);
}

#define SLICES "8x 10 f:0-10 a:0-4 b:4-8 c:5-7"
#define SAMPLES "8x 16 *f;a:0-4 *f;b:4-8 *:8-16"

/* cause,its rise */
static const Case cause_cases[] = {
  { "/cause/nothing-recorded", "8x 16 | 50", "," },
  { "/cause/new-function", SLICES " | 40 f:0-40 a:0-4 b:4-8 c:5-7 gc:8-38", "gc,30" },
  { "/cause/deepest-node", SLICES " | 40 f:0-40 a:0-4 b:4-38 c:5-37", "c,30" },
  { "/cause/self-time", SLICES " | 40 f:0-40 a:0-4 b:4-38 c:5-7", "b,30" },
  { "/cause/caller-of-two", SLICES " | 40 f:0-40 a:0-4 b:4-38 c:5-22 d:22-37", "b,30" },
  { "/cause/spread-out", SLICES " | 40 f:0-40 a:0-19 b:19-38 c:20-37", "spread out," },
  { "/cause/two-thirds-is-weak", SLICES " | 40 f:0-40 a:0-24 b:24-38 c:25-27", "spread out," },
  { "/cause/all-slower", "8x 10 a:0-9 b:9-10 | 40 a:0-36 b:36-40", "spread out," },
  { "/cause/called-more-often",
    "8x 10 a:0-5 b:5-10 c:5-9 | 25 a:0-5 b:5-10 c:5-9 b:10-15 c:10-14 b:15-20 c:15-19 b:20-25 c:20-24",
    "b,15" },
  { "/cause/more-calls-explain-little", "8x 10 a:0-5 b:5-10 c:5-9 | 45 a:0-5 b:5-10 c:5-9 b:10-45 c:10-44",
    "c,34" },
  { "/cause/beside-an-everyday-rise", "12x 8 a:0-8 | 4x 16 a:0-8 b:8-16 | 28 a:0-8 b:8-16 gc:16-28",
    "gc,12" },
  { "/cause/samples", SAMPLES " | 40 *f;a:0-4 *f;b:4-8 *f;b;c:8-40", "c,32" },
  { "/cause/waiting", SAMPLES " | 50 *f;a:0-4 *f;b:4-8 *:8-50", "waiting,34" },
  { "/cause/not-recorded", SAMPLES " | 50 *f;a:0-4 *f;b:4-8 *:8-16", "not recorded,34" },
  { "/cause/gap-between-slices", SLICES " | 40 f:0-10 a:0-4 b:4-8 c:5-7", "not recorded,30" },
  { "/cause/missed-refresh", "8x 16 a:0-10 b:10-13 | 32 a:0-10 b:10-18", "b,5" },
  { "/cause/waited-past-a-refresh", "8x 16 a:0-10 b:10-13 | 48 a:0-10 b:10-18", "not recorded,27" },
};

static void
test_cause (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (FgScope) scope = scope_of_run (row->run);
  gsize last = scope->frames->n_frames - 1;

  test_select (&scope, fg_selection_new_frames (scope->frames, last, last));

  g_autofree char *text = test_dup_table (scope, "hitches", "cause,cause_ms");
  g_assert_cmpstr (text, ==, row->expected);
}

#define USUAL "10 b:0-4 a:4-10"
#define THREE_HITCHES                                                                                        \
  "8x " USUAL " | 30 b:0-4 a:4-10 gc:10-30 | 40 b:0-4 a:4-40 | 35 b:0-4 a:4-10 gc:10-35 | 8x " USUAL

static void
test_groups (void)
{
  g_autoptr (FgScope) scope = scope_of_run (THREE_HITCHES);
  g_autofree char *text = test_dup_table (scope, "causes", "cause,hitches,excess_ms,worst_frame");

  g_assert_cmpstr (text, ==, "gc,2,45,11 a,1,30,10");
}

static void
test_other_threads (void)
{
  g_autofree char *main_thread = dup_sketch ("8x 10 a:0-10 | 40 a:0-10");
  g_autofree char *sketch = g_strconcat (main_thread, " #worker load:90-120", NULL);
  g_autoptr (FgProfile) profile = test_profile_from_text (sketch, FG_MS);
  g_autoptr (FgScope) scope = fg_scope_new (profile);
  g_autofree char *text = test_dup_table (scope, "hitches", "frame,cause");

  g_assert_cmpstr (text, ==, "9,not recorded");
}

static void
test_extra (void)
{
  g_autoptr (FgScope) scope = scope_of_run (THREE_HITCHES);
  g_autofree char *of_all = test_dup_table (scope, "functions", "name,extra_ms");

  g_assert_cmpstr (of_all, ==, "a,30 b,0 gc,45");

  /* The hitches beside it are no part of what is usual. */
  test_select (&scope, fg_selection_new_frames (scope->frames, 8, 8));

  g_autofree char *of_one = test_dup_table (scope, "functions", "name,extra_ms");
  g_assert_cmpstr (of_one, ==, "gc,20 a,0 b,0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  TEST_ADD_CASES (finding_cases, test_finding);
  TEST_ADD_CASES (cause_cases, test_cause);
  g_test_add_func ("/cause/other-threads", test_other_threads);
  g_test_add_func ("/causes/ranked-by-time-lost", test_groups);
  g_test_add_func ("/extra/against-usual-frames", test_extra);
  return g_test_run ();
}
