/* Selections, and their text. */
#include <string.h>

#include "fg-selection-text.h"
#include "test-profile-text.h"

#define FIVE_FRAMES "|:0-10 |:10-20 |:20-40 |:40-50 |:50-2000 !a:5 !b:25 !twice:1 !twice:2"

typedef struct
{
  const char *path;
  const char *typed;
  const char *text;
  const char *description;
  gint64 length_ns;
  gsize n_frames;
  double weight;
} ParseCase;

static const ParseCase parse_cases[] = {
  { "/parse/blank", " ", "", "Whole capture", 2 * FG_SECOND, 5, 5 },
  { "/parse/frame", "3", "3", "Frame 3", 20 * FG_MS, 1, 1 },
  { "/parse/frames", "2-4", "2-4", "Frames 2–4", 40 * FG_MS, 3, 3 },
  { "/parse/dash-and-spaces", " 2 – 4 ", "2-4", "Frames 2–4", 40 * FG_MS, 3, 3 },
  { "/parse/list", "4,1-2", "1-2,4", "3 chosen frames", 30 * FG_MS, 3, 3 },
  { "/parse/list-merges", "1-2,2,3", "1-3", "Frames 1–3", 40 * FG_MS, 3, 3 },
  { "/parse/time-on-edges", "10-20ms", "10ms-20ms", "10.0 ms to 20.0 ms", 10 * FG_MS, 1, 1 },
  { "/parse/time-cuts-frames", "5000us-.025s", "5ms-25ms", "5.0 ms to 25.0 ms", 20 * FG_MS, 3, 1.75 },
  { "/parse/time-past-the-end", "0s-9s", "0ms-9000ms", "0 ms to 9.00 s", 2 * FG_SECOND, 5, 5 },
  { "/parse/nanoseconds", "1ns-11ns", "0.000001ms-0.000011ms", "0.000001 ms to 0.000011 ms", 10, 1, 1e-6 },
};

static void
test_parse (gconstpointer data)
{
  const ParseCase *row = data;
  g_autoptr (FgProfile) profile = test_profile_from_text (FIVE_FRAMES, FG_MS);
  g_autoptr (GError) error = NULL;
  g_autoptr (FgSelection) selection = fg_selection_parse (profile, profile->frames, row->typed, &error);

  g_assert_no_error (error);

  g_autofree char *text = fg_selection_dup_text (selection);
  g_autofree char *description = fg_selection_dup_description (selection, profile->frames);
  g_autoptr (FgSelection) again = fg_selection_parse (profile, profile->frames, text, &error);
  g_assert_cmpstr (text, ==, row->text);
  g_assert_cmpstr (description, ==, row->description);
  g_assert_cmpint (fg_selection_get_length_ns (selection, profile), ==, row->length_ns);
  g_assert_cmpuint (fg_selection_count_frames (selection), ==, row->n_frames);
  g_assert_cmpfloat_with_epsilon (fg_selection_weigh_frames (selection, profile->frames), row->weight, 1e-12);
  g_assert_no_error (error);
  g_assert_true (fg_selection_equal (selection, again));
}

static void
test_seconds_stay_seconds (void)
{
  g_autoptr (FgProfile) profile = test_profile_from_text ("|:0-400", FG_SECOND);
  g_autoptr (FgSelection) selection = fg_selection_parse (profile, profile->frames, "2.5s-302.5s", NULL);
  g_autofree char *text = fg_selection_dup_typed_text (selection);
  g_autofree char *description = fg_selection_dup_description (selection, profile->frames);

  g_assert_cmpstr (text, ==, "2.5s-302.5s");
  g_assert_cmpstr (description, ==, "2.5 s to 302.5 s");
}

typedef struct
{
  const char *path;
  const char *typed;
  const char *second_marker; /* (nullable) */
  const char *complaint;
} RefusalCase;

static const RefusalCase refusal_cases[] = {
  { "/refuse/frame-0", "0-2", NULL, "1 to 5" },
  { "/refuse/past-the-last", "5-6", NULL, "1 to 5" },
  { "/refuse/huge-frame", "1-99999999999999999999999", NULL, "1 to 5" },
  { "/refuse/backwards", "4-2", NULL, "ends before it starts" },
  { "/refuse/open-ended", "2-", NULL, "no range of frames" },
  { "/refuse/trailing-comma", "2,", NULL, "no range of frames" },
  { "/refuse/fraction", "1.5", NULL, "no range of frames" },
  { "/refuse/not-utf8", "1\xff", NULL, "no range of frames" },
  { "/refuse/one-time", "5ms", NULL, "no range of time" },
  { "/refuse/decimal-comma", "1,5s-2s", NULL, "no range of time" },
  { "/refuse/empty-time", "5ms-5ms", NULL, "must end after" },
  { "/refuse/time-outside", "3s-99999999999999999999999s", NULL, "lasts 2.00 s" },
  { "/refuse/no-such-marker", "a", "c", "no marker named “c”" },
  { "/refuse/ambiguous-marker", "twice", "b", "2 markers" },
  { "/refuse/markers-backwards", "b", "a", "does not come after" },
};

static void
test_refusal (gconstpointer data)
{
  const RefusalCase *row = data;
  g_autoptr (FgProfile) profile = test_profile_from_text (FIVE_FRAMES, FG_MS);
  g_autoptr (GError) error = NULL;
  g_autoptr (FgSelection) selection =
      row->second_marker != NULL
          ? fg_selection_new_between (profile, profile->frames, row->typed, row->second_marker, &error)
          : fg_selection_parse (profile, profile->frames, row->typed, &error);

  g_assert_null (selection);
  g_assert_error (error, FG_USAGE_ERROR, 0);
  g_assert_nonnull (strstr (error->message, row->complaint));
}

static void
test_between (void)
{
  g_autoptr (FgProfile) profile = test_profile_from_text (FIVE_FRAMES, FG_MS);
  g_autoptr (FgSelection) selection = fg_selection_new_between (profile, profile->frames, "a", "b", NULL);
  g_autofree char *text = fg_selection_dup_text (selection);

  g_assert_cmpstr (text, ==, "5ms-25ms");
}

static void
test_no_frames (void)
{
  g_autoptr (FgProfile) profile = test_profile_from_text ("a:0-10", FG_MS);
  g_autoptr (GError) error = NULL;
  g_autoptr (FgSelection) selection = fg_selection_parse (profile, profile->frames, "2-4", NULL);

  g_assert_cmpint (fg_selection_get_length_ns (selection, profile), ==, 2 * FG_MS);
  g_assert_null (fg_selection_parse_frames (profile->frames, "1", &error));
  g_assert_nonnull (strstr (error->message, "no frames"));
}

static void
test_membership (void)
{
  g_autoptr (FgProfile) profile = test_profile_from_text (FIVE_FRAMES, 1);
  g_autoptr (FgSelection) selection = fg_selection_parse_frames (profile->frames, "2,4", NULL);

  for (gsize frame = 0; frame < 5; frame++)
    g_assert_cmpint (fg_selection_has_frame (selection, frame), ==, frame == 1 || frame == 3);
  for (gint64 time = 0; time < 60; time++)
    {
      gboolean is_inside = (time >= 10 && time < 20) || (time >= 40 && time < 50);

      g_assert_cmpint (fg_selection_touches (selection, time, time), ==, is_inside);
      g_assert_cmpint (fg_selection_touches (selection, time, time + 1), ==, is_inside);
    }
  g_assert_true (fg_selection_touches (selection, 20, 41));
  g_assert_false (fg_selection_touches (selection, 20, 40));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  TEST_ADD_CASES (parse_cases, test_parse);
  TEST_ADD_CASES (refusal_cases, test_refusal);
  g_test_add_func ("/selection/between", test_between);
  g_test_add_func ("/selection/no-frames", test_no_frames);
  g_test_add_func ("/selection/membership", test_membership);
  g_test_add_func ("/parse/seconds-stay-seconds", test_seconds_stay_seconds);
  return g_test_run ();
}
