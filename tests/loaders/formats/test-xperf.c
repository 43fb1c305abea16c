#include <string.h>

#include "fg-selection.h"
#include "test-figures.h"

#define WHOLE (-1)
#define SAMPLE_HEADER                                                                                        \
  "SampledProfile, TimeStamp, Process Name ( PID), ThreadID, CPU, ThreadStartImage!Function, "               \
  "Image!Function, Count, Type\n"                                                                            \
  "Stack, TimeStamp, ThreadID, No., Address, Image!Function\n"

static double
measure (const FgProfile *profile, const char *key, gint64 start_us, gint64 end_us)
{
  g_autoptr (FgSelection) selection =
      end_us == WHOLE
          ? fg_selection_new_all (profile->frames)
          : fg_selection_new_time (profile->frames, (FgRange){ start_us * FG_US, end_us * FG_US });

  for (guint32 i = 0; i < profile->n_metrics; i++)
    if (strcmp (profile->metrics[i].key, key) == 0)
      return fg_metric_evaluate (&profile->metrics[i], profile, selection);
  g_error ("no figure is called %s", key);
}

static FgProfile *
load_text (const char *text)
{
  return test_load_bytes (text, (gssize) strlen (text));
}

static void
assert_window (const FgProfile *profile, gboolean has_cpu_rows)
{
  static const struct
  {
    const char *key;
    double value;
  } figures[] = {
    { "seconds", 300 }, { "lost_events", 3 }, { "lost_buffers", 1 }, { "context_switches", 6 },
    { "context_switches_per_s", 0.02 }, { "wakeups_per_s", 0.01 }, { "dpcs", 3 }, { "interrupts", 2 },
    { "hard_faults", 1 }, { "disk_reads", 2 }, { "disk_writes", 2 }, { "disk_read_mib", 1.5 },
    { "disk_write_mib", 2.25 }, { "recorder_write_mib", 2 }, { "processes_started", 1 }, { "threads_started", 3 },
    { "processes_at_end", 3 }, { "threads_at_end", 6 }, { "working_set_mib", 544 }, { "commit_mib", 621 },
    { "handles", 1500 }, { "rundown_first_s", 0.2 }, { "rundown_last_s", 0.5 },
  }, cpu[] = {
    { "processors", 2 }, { "cpu_pct", 516.5 / 300 }, { "cpu_peak_pct", 80 }, { "core_seconds", 10.33 },
    { "cpu_pct_minute_1", 218 / 60.5 }, { "cpu_pct_minute_2", 119.0 / 60 }, { "cpu_pct_minute_5", 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    g_assert_cmpfloat_with_epsilon (measure (profile, figures[i].key, 2500000, 302500000), figures[i].value,
                                    1e-9);
  for (gsize i = 0; has_cpu_rows && i < G_N_ELEMENTS (cpu); i++)
    g_assert_cmpfloat_with_epsilon (measure (profile, cpu[i].key, 2500000, 302500000), cpu[i].value, 1e-9);
  g_assert_cmpuint (profile->n_markers, ==, 3);
  g_assert_cmpstr (profile->markers[1].name, ==, "level 1, loaded");
  g_assert_cmpint (profile->wall_clock_us, ==, G_GINT64_CONSTANT (1767225600) * G_USEC_PER_SEC);
  g_assert_true (test_has_warning (profile, "lost events: 3, lost buffers: 1"));
  g_assert_cmpint (test_has_warning (profile, "is an estimate"), ==, !has_cpu_rows);
}

static void
test_folder (void)
{
  g_autoptr (FgProfile) profile = test_load ("xperf/synthetic");

  assert_window (profile, TRUE);
  g_assert_cmpuint (profile->n_counters, ==, 8);
  g_assert_cmpfloat (fg_table_lookup (profile->extras[0].table, 1, "cpu_peak_pct").number, ==, 60);
  /* Nothing comes after the whole trace, so it takes the closing rundown that it holds. */
  g_assert_cmpfloat (measure (profile, "handles", 0, WHOLE), ==, 1500);
  g_assert_cmpfloat (measure (profile, "context_switches", 2499999, 2500000), ==, 1);
  g_assert_cmpfloat (measure (profile, "context_switches", 2499999, 2500001), ==, 2);
  g_assert_cmpfloat (measure (profile, "processes_at_end", 0, 89999999), ==, 4);
  g_assert_cmpfloat (measure (profile, "processes_at_end", 0, 90000000), ==, 3);
  g_assert_true (isnan (measure (profile, "cpu_pct_minute_2", 0, 30000000)));
}

static void
test_joined (void)
{
  static const char *const names[] = { "tracestats", "profile-util", "marks", "process-thread", "dumper" };
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_strdup_printf ("xperf/synthetic/%s.txt", names[i]);
      g_autoptr (GBytes) bytes = test_data_bytes (path);

      g_string_append (text, "\xef\xbb\xbf");
      g_string_append_len (text, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
    }
  g_string_replace (text, "\n", "\r\n", 0);

  g_autoptr (FgProfile) profile = load_text (text->str);
  assert_window (profile, TRUE);
  for (guint32 i = 0; i < profile->n_warnings; i++)
    g_assert_cmpuint (profile->warnings[i].count, ==, 1);
}

static void
test_dump_alone (void)
{
  g_autoptr (FgProfile) profile = test_load ("xperf/synthetic/dumper.txt");

  assert_window (profile, FALSE);
  g_assert_cmpfloat_with_epsilon (measure (profile, "cpu_pct", 0, WHOLE), 500.0 / 7, 1e-9);
  g_assert_true (test_has_warning (profile, "have no samples"));
  g_assert_cmpuint (fg_profile_count_spans (profile, FG_LAYER_SAMPLES), ==, 7);
  g_assert_cmpint (test_measure (profile, "game (x64).exe!main").total_samples, ==, 3);
  g_assert_cmpint (test_measure (profile, "game (x64).exe!Draw").self_ns, ==, 2 * FG_MS);
  g_assert_cmpint (test_measure (profile, "ntoskrnl.exe!Worker").total_samples, ==, 0);
  g_assert_cmpstr (test_find_symbol (profile, "game (x64).exe!Map<int,float>::Find")->group, ==,
                   "game (x64).exe");
}

static void
test_columns (void)
{
  g_autoptr (FgProfile) profile = load_text ("DiskRead, TimeStamp, Process Name ( PID), IOSize, FileName\n"
                                             "DiskWrite, TimeStamp, FileName\n"
                                             "DiskRead, 20, a, b (1).exe (  7), 0x100000, \"x\"\n"
                                             "DiskRead, 10, Unknown (  -1), 0x200000, \"x\"\n"
                                             "DiskWrite, 10, \"x\"\n"
                                             "DiskRead, 30, a.exe (7), 0x10");

  g_assert_cmpfloat (measure (profile, "disk_read_mib", 0, 15), ==, 2);
  g_assert_cmpfloat (measure (profile, "disk_read_mib", 0, WHOLE), ==, 3);
  g_assert_true (isnan (measure (profile, "disk_writes", 0, WHOLE)));
  g_assert_true (isnan (measure (profile, "dpcs", 0, WHOLE)));
  g_assert_true (test_has_warning (profile, "DiskWrite lacks"));
  g_assert_true (test_has_warning (profile, "cut short"));
}

static void
test_stacks (void)
{
  g_autoptr (FgProfile) profile = load_text (
      SAMPLE_HEADER "ProfileFreq-DCEnd, TimeStamp, New Interval\n"
                    "SampledProfile, 1000, a.exe (7), 5, 0, a!Run<x,y>::operator!=, a!F<p,q>, 1, Unbatched\n"
                    "SampledProfile, 2000, a.exe (7), 5, 0, a!Run, a!G, 1, Unbatched\n"
                    "SampledProfile, 3000, a.exe (7), 5, 0, a!Run, a!H<p,q>, 1, Unbatched\n"
                    "SampledProfile, 4000, b.exe (8), 5, 0, b!Run, b!G, 1, Unbatched\n"
                    "Stack, 4000, 5, b!G, b!Outer<p,q>, b!Run\n"
                    "SampledProfile, 5000, b.exe (8), 5, 0, b!Run, b!G, 1, Unbatched\n"
                    "SampledProfile, 6000, b.exe (8), 5, 0, b!Run, b!K, 1, Unbatched\n"
                    "Stack, 5000, 5, 1, 0x1, b!G\n"
                    "Stack, 5000, 5, 2, 0x1, b!Late\n"
                    "ProfileFreq-DCEnd, 7000, 1250\n");

  g_assert_cmpuint (profile->n_tracks, ==, 2);
  g_assert_cmpint (test_measure (profile, "a!F<p,q>").self_ns, ==, 125 * FG_US);
  g_assert_cmpint (test_measure (profile, "b!Outer<p,q>").total_samples, ==, 1);
  g_assert_cmpint (test_measure (profile, "b!Late").total_samples, ==, 1);
  g_assert_cmpint (test_measure (profile, "b!G").self_samples, ==, 2);
  g_assert_true (isnan (measure (profile, "cpu_pct", 0, WHOLE)));
}

static void
test_far_time (void)
{
  g_autoptr (FgProfile) profile = load_text ("DPC, TimeStamp\nDPC, 1\nDPC, 2\nDPC, 1000000000000000\n"
                                             "DPC, 99999999999999999999\n");

  g_assert_cmpuint (profile->counters[0].n_points, ==, 3);
  g_assert_cmpfloat (profile->counters[0].points[0].value, ==, 2);
  g_assert_cmpfloat (measure (profile, "dpcs", 0, WHOLE), ==, 3);
  g_assert_true (test_has_warning (profile, "line 5"));
}

static void
assert_refused (const void *data, gsize size, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (test_try_load_bytes (data, (gssize) size, "trace", &error));
  g_assert_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED);
  g_assert_nonnull (strstr (error->message, part));
}

static void
test_refusals (void)
{
  static const char twice[] = "BeginHeader\nEndHeader\nBeginHeader\n";

  assert_refused (twice, strlen (twice), "line 3");
}

static void
test_prefixes (void)
{
  /* A cut at the end of a line cannot be told from the end of the trace, nor can one in its padding. */
  g_autoptr (GBytes) bytes = test_data_bytes ("xperf/synthetic/dumper.txt");
  const char *text = g_bytes_get_data (bytes, NULL);
  gsize n_silent = 0;
  gboolean is_blank = FALSE;

  for (gsize i = 0; i < g_bytes_get_size (bytes); i++)
    {
      is_blank = text[i] == '\n' || (is_blank && text[i] == ' ');
      n_silent += is_blank ? 1 : 0;
    }
  test_assert_prefixes_load ("xperf/synthetic/dumper.txt", n_silent);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/xperf/folder", test_folder);
  g_test_add_func ("/xperf/joined", test_joined);
  g_test_add_func ("/xperf/dump-alone", test_dump_alone);
  g_test_add_func ("/xperf/columns", test_columns);
  g_test_add_func ("/xperf/stacks", test_stacks);
  g_test_add_func ("/xperf/far-time", test_far_time);
  g_test_add_func ("/xperf/refusals", test_refusals);
  g_test_add_func ("/xperf/prefixes", test_prefixes);
  return g_test_run ();
}
