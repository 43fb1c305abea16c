#include "test-figures.h"

static double
get_off_us (const FgProfile *profile, guint32 thread, gint64 start_us, gint64 end_us)
{
  return round (fg_profile_get_off_cpu_ns (profile, thread, (FgRange){ start_us * FG_US, end_us * FG_US })
                / FG_US);
}

/* A frame of 10 ms is off the CPU for 5: 3 in a wait, none in some work, and 2 in its own 4 ms. */
static void
test_nested (gconstpointer text)
{
  g_autoptr (FgProfile) profile = test_load_json (text);

  g_assert_cmpfloat (get_off_us (profile, 0, 0, 10000), ==, 5000);
  g_assert_cmpfloat (get_off_us (profile, 0, 1000, 5000), ==, 3000);
  g_assert_cmpfloat (get_off_us (profile, 0, 5000, 7000), ==, 0);
  g_assert_cmpfloat (get_off_us (profile, 0, 7000, 9000), ==, 1000);
  g_assert_cmpfloat (get_off_us (profile, 0, 10000, 20000), ==, 0);
}

static void
test_threads (void)
{
  g_autoptr (FgProfile) profile = test_load_json (
      "[{'ph':'X','tid':1,'ts':0,'dur':900},{'ph':'X','tid':2,'ts':0,'dur':900,'tdur':701},"
      "{'ph':'X','tid':3,'ts':0,'dur':900,'tdur':700},{'ph':'X','tid':4,'ts':0,'dur':900,'tdur':0},"
      "{'ph':'X','tid':5,'ts':0,'dur':900,'tdur':950},{'ph':'X','tid':6,'ts':0,'dur':900,'tdur':-1}]");

  g_assert_true (isnan (get_off_us (profile, 0, 0, 900)));
  g_assert_cmpfloat (get_off_us (profile, 1, 0, 900), ==, 0);
  g_assert_cmpfloat (get_off_us (profile, 2, 0, 900), ==, 200);
  g_assert_true (isnan (get_off_us (profile, 3, 0, 900)));
  g_assert_cmpfloat (get_off_us (profile, 4, 0, 900), ==, 0);
  g_assert_true (isnan (get_off_us (profile, 5, 0, 900)));
}

static void
test_partial_overlap (void)
{
  g_autoptr (FgProfile) profile =
      test_load_json ("[{'ph':'X','ts':0,'dur':1000,'tdur':100},{'ph':'X','ts':100,'dur':1000,'tdur':100}]");

  g_assert_cmpfloat (get_off_us (profile, 0, 0, 2000), ==, 900);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func (
      "/chrome/cpu-times/complete",
      "[{'ph':'X','ts':2000,'dur':4000,'tdur':1000},{'ph':'X','ts':6000,'dur':2000,'tdur':2000},"
      "{'ph':'X','ts':1000,'dur':10000,'tdur':5000}]",
      test_nested);
  g_test_add_data_func (
      "/chrome/cpu-times/begin-end",
      "[{'ph':'E','ts':11000,'tts':5050},{'ph':'B','ts':1000,'tts':50},{'ph':'B','ts':2000,'tts':550},"
      "{'ph':'E','ts':6000,'tts':1550},{'ph':'X','ts':6000,'dur':2000,'tdur':2000}]",
      test_nested);
  g_test_add_func ("/chrome/cpu-times/threads", test_threads);
  g_test_add_func ("/chrome/cpu-times/partial-overlap", test_partial_overlap);
  return g_test_run ();
}
