#include <string.h>

#include "fg-error.h"
#include "test-load.h"

#define PRESENTS "Application,ProcessID,SwapChainAddress,"
#define MANGOHUD "os,cpu,gpu,ram,kernel,driver\nLinux,Some CPU,Some GPU,16000000,6.1,Mesa\n"
#define STALL_AT_SIX "0+10 10+10 20+10 30+10 40+10 50+50 100+10 110+10 120+10 130+10"
#define RUN(members) "{\"Info\":{},\"Runs\":[{" members "}]}"

typedef struct
{
  const char *name;
  const char *text; /* (nullable): else @name is a file */
  const char *format;
  const char *frames;  /* "start+cost" in ms for each */
  const char *warning; /* (nullable): a part of one; else there are none but notes */
} FramesCase;

static const FramesCase frames_cases[] = {
  { "renamed-columns.csv", NULL, "presentmon", "0+10 10+10 20+30 50+10" },
  { "lower-case-ms.csv", NULL, "presentmon", "0+8 8+10 18+12" },
  { "mixed-processes.csv", NULL, "presentmon", "0+20 20+20 40+20" },
  { "frame-generation.csv", NULL, "mangohud", "0+1 1+19 20+1 21+19" },
  { "impossible-frame.csv", NULL, "presentmon", "0+20 20+50000 40+20", "clock, first at frame 2" },
  { "decimal-commas.csv", NULL, "presentmon", "0+12.5 12.5+7.5" },
  { "two-runs-bom.json", NULL, "capframex", "0+10 10+10 20+12" },
  { "busy-and-wait", PRESENTS "CPUStartTime,CPUBusy,CPUWait\na,1,0x0,500.001,7,3\na,1,0x0,511.001,19,1\n",
    "presentmon", "0+10 11+20" },
  { "ticks", PRESENTS "CPUStartQPC,FrameTime\na,1,0x0,100000,10\na,1,0x0,900000,20\n", "presentmon",
    "0+10 10+20" },
  { "desktop-app",
    PRESENTS "CPUStartTime,TimeInSeconds,MsBetweenPresents\na,1,0x0,5,5.01,10\na,1,0x0,5.01,5.03,20\n",
    "presentmon", "0+10 10+20" },
  { "clock-restarts",
    PRESENTS "TimeInMs,MsBetweenPresents\na,1,0x0,900,10\na,1,0x0,5.001,20\na,1,0x0,36.001,30\n",
    "presentmon", "0+10 10+20 31+30", "disagrees" },
  { "bad-frame-times",
    PRESENTS "MsBetweenPresents\na,1,0x0,NA\na,1,0x0,4\na,1,0x0,-1\na,1,0x0,1e300\na,1,0x0,6\n", "presentmon",
    "0+4 4+6", "first on line 2" },
  { "cut-row", PRESENTS "MsBetweenPresents,Dropped\na,1,0x0,16,0\na,1,0x0,1", "presentmon", "0+16",
    "cut short" },
  { "rows-left-out", PRESENTS "TimeInMs,MsBetweenPresents\na,1,0x0,10,10\na,1,0x0,90,10\n", "presentmon",
    "0+10 80+10", "missing" },
  { "ocat", PRESENTS "MsBetweenPresents,Motherboard,Comment\na,1,0x0,4,\"A, B\",x\na,1,0x0,6\n", "ocat",
    "0+4 4+6" },
  { "frameview", "Application,GPU,CPU,Resolution,MsBetweenPresents,CPUUtil(%)\na,G,C,1x1,4, 27\n",
    "frameview", "0+4" },
  { "mangohud-versioned",
    "v1\n0.8.1\n---SYSTEM INFO---\n" MANGOHUD
    "---FRAME METRICS---\nfps,frametime,elapsed\n100,10,10000000\n50,20,30000000\n",
    "mangohud", "0+10 10+20" },
  { "mangohud-no-fps", "frametime,cpu_load,elapsed\n10,5,10000000\n20,5,30000000\n", "mangohud", "0+10 10+20",
    "taken to be milliseconds" },
  { "mangohud-sampled", MANGOHUD "fps,frametime,elapsed\n100,10000,100000000\n50,20000,200000000\n",
    "mangohud", "0+10 90+20", "only some" },
  { "clock-at-end",
    RUN ("\"CaptureData\":{\"TimeInSeconds\":[0,0.03,0.04],\"MsBetweenPresents\":[10,30,10]}"), "capframex",
    "0+10 10+30 40+10" },
  { "clock-at-start",
    RUN ("\"CaptureData\":{\"TimeInSeconds\":[0,0.01,0.04],\"MsBetweenPresents\":[10,30,10]}"), "capframex",
    "0+10 10+30 40+10" },
  { "presentmon-qpc-ms.csv", NULL, "presentmon", STALL_AT_SIX },
  { "presentmon-app-seconds.csv", NULL, "presentmon", STALL_AT_SIX },
  { "presentmon-two-rows.csv", NULL, "presentmon",
    "0+20 20+20 40+20 60+20 80+20 100+20 120+20 140+20 160+20 180+20" },
  { "presentmon-blank-headers.csv", NULL, "presentmon", "0+20 20+20 40+20 60+20 80+20" },
  { "capframex-cpu-start-clock.json", NULL, "capframex",
    "0+10 10+10 20+60 80+10 90+10 100+10 110+10 120+40 160+10 170+10 180+10 190+10 200+10 210+10" },
  { "generated-rows-without-time",
    PRESENTS "FrameType,CPUStartTime,FrameTime\na,1,0x0,AMD AFMF,5,0\na,1,0x0,Application,5,20\n",
    "presentmon", "0+20" },
  { "generated-frames-with-own-presents",
    PRESENTS "FrameType,TimeInMs,MsBetweenPresents\na,1,0x0,Intel XeSS-FG,8,8\na,1,0x0,Application,16,8\n",
    "presentmon", "0+8 8+8" },
  { "one-lost-frame",
    PRESENTS "TimeInMs,MsBetweenPresents\na,1,0x0,101,101\na,1,0x0,202,101\na,1,0x0,313,101\n", "presentmon",
    "0+101 101+101 212+101", "first before frame 3" },
  { "only-hitches", PRESENTS "TimeInSeconds,MsBetweenPresents\na,1,0x0,1.001,50\na,1,0x0,9.001,50\n",
    "presentmon", "0+50 8000+50", "missing" },
  { "not-a-number", RUN ("\"CaptureData\":{\"MsBetweenPresents\":[10,\"NaN\",null,5]}"), "capframex",
    "0+10 10+5", "position 2" },
  { "cut-number", "{\"Info\":{},\"Runs\":[{\"CaptureData\":{\"MsBetweenPresents\":[10,20,3", "capframex",
    "0+10 10+20", "cut short" },
};

static char *
describe_frames (const FgProfile *profile)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < profile->frames->n_frames; i++)
    g_string_append_printf (text, "%s%g+%g", i > 0 ? " " : "",
                            fg_time_to_ms (profile->frames->frames[i].start_ns),
                            fg_time_to_ms (profile->frames->frames[i].cost_ns));
  return g_string_free (text, FALSE);
}

static GPtrArray *
try_load (const char *name, const char *text, GError **error)
{
  if (text != NULL)
    return test_try_load_bytes (text, -1, name, error);

  g_autofree char *path = g_build_filename ("frametimes", name, NULL);
  g_autoptr (GBytes) bytes = test_data_bytes (path);
  return test_try_load_bytes (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes), name, error);
}

static GPtrArray *
load (const char *name, const char *text)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *profiles = try_load (name, text, &error);

  g_assert_no_error (error);
  return profiles;
}

static const FgFact *
find_fact (const FgProfile *profile, const char *key)
{
  for (guint32 i = 0; i < profile->n_facts; i++)
    if (g_str_equal (profile->facts[i].key, key))
      return &profile->facts[i];
  return NULL;
}

static double
sum_counter (const FgProfile *profile, const char *name)
{
  double sum = NAN;

  for (guint32 i = 0; i < profile->n_counters; i++)
    for (gsize k = 0; k < profile->counters[i].n_points && g_str_equal (profile->counters[i].name, name); k++)
      sum = fg_add_known (sum, profile->counters[i].points[k].value);
  return sum;
}

static void
test_frames (gconstpointer data)
{
  const FramesCase *row = data;
  g_autoptr (GPtrArray) profiles = load (row->name, row->text);
  const FgProfile *profile = g_ptr_array_index (profiles, 0);
  g_autofree char *frames = describe_frames (profile);

  g_assert_cmpstr (profile->format, ==, row->format);
  g_assert_cmpstr (frames, ==, row->frames);
  g_assert_cmpint (profile->frames->cost_kind, ==, FG_COST_FRAME_TIME);
  g_assert_cmpint (find_fact (profile, "frames_sampled") != NULL, ==,
                   g_str_equal (row->name, "mangohud-sampled"));
  if (row->warning != NULL)
    g_assert_true (test_has_warning (profile, row->warning));
  else
    for (guint32 i = 0; i < profile->n_warnings; i++)
      g_assert_true (profile->warnings[i].is_note);
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *name;
    const char *text;
    FgLoadError code;
  } cases[] = {
    { "no-frame-times.csv", NULL, FG_LOAD_ERROR_UNSUPPORTED },
    { "summary", "TimeStamp,Application,Log Name,Avg FPS\n1,a,b,30\n", FG_LOAD_ERROR_UNSUPPORTED },
    { "header", PRESENTS "FrameTime\n", FG_LOAD_ERROR_EMPTY },
    { "zeros", MANGOHUD "fps,frametime\n0,0\n", FG_LOAD_ERROR_DAMAGED },
    { "no-runs", "{\"Info\":{},\"Runs\":null}", FG_LOAD_ERROR_EMPTY },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (try_load (cases[i].name, cases[i].text, &error));
      g_assert_error (error, FG_LOAD_ERROR, (int) cases[i].code);
    }
}

static void
test_swap_chains (void)
{
  g_autoptr (GPtrArray) profiles = load ("mixed-processes.csv", NULL);
  const FgProfile *game = g_ptr_array_index (profiles, 0);
  const FgProfile *compositor = g_ptr_array_index (profiles, 1);

  g_assert_cmpuint (profiles->len, ==, 4);
  g_assert_cmpstr (game->label, ==, "game.exe 40 0x1A0");
  g_assert_cmpstr (compositor->stream_id, ==, "dwm.exe 8 0xD0");
  g_assert_cmpuint (compositor->frames->n_frames, >, game->frames->n_frames);
}

static void
test_dropped (void)
{
  g_autoptr (GPtrArray) by_flag = load ("lower-case-ms.csv", NULL);
  g_autoptr (GPtrArray) by_absence = load ("renamed-columns.csv", NULL);

  g_assert_cmpfloat (sum_counter (g_ptr_array_index (by_flag, 0), "Dropped"), ==, 2);
  g_assert_cmpfloat (sum_counter (g_ptr_array_index (by_absence, 0), "Dropped"), ==, 1);
}

static double
sum_in_log (const char *name, const char *text, const char *counter)
{
  g_autoptr (GPtrArray) profiles = load (name, text);

  return sum_counter (g_ptr_array_index (profiles, 0), counter);
}

static void
test_never_shown (void)
{
  const char *two_rows =
      PRESENTS "FrameType,TimeInMs,MsBetweenPresents,MsUntilDisplayed\n"
               "a,1,0x0,AMD AFMF,21,21,5\na,1,0x0,Application,21,21,NA\na,1,0x0,Application,42,21,NA\n";

  g_assert_cmpfloat (sum_in_log ("capframex-never-shown.json", NULL, "Dropped"), ==, 2);
  g_assert_cmpfloat (sum_in_log ("log", two_rows, "Dropped"), ==, 1);
}

static void
test_unmeasured_sensors (void)
{
  const char *log = PRESENTS
      "MsBetweenPresents,GPUPower,GPUUtilization,MsUntilDisplayed\na,1,0x0,4,0,0,NA\na,1,0x0,4,NA,7,NA\n";
  const char *capture =
      RUN ("\"CaptureData\":{\"TimeInSeconds\":[0],\"MsBetweenPresents\":[9],\"MsUntilDisplayed\":[0]},"
           "\"SensorData\":{\"MeasureTime\":[0,1],\"GpuTemp\":[0,0],\"GpuUsage\":[0,3]}");

  g_assert_true (isnan (sum_in_log ("mangohud-no-procmem.csv", NULL, "process_rss")));
  g_assert_cmpfloat (sum_in_log ("mangohud-no-procmem.csv", NULL, "ram_used"), >, 0);
  g_assert_true (isnan (sum_in_log ("log", log, "GPUPower")));
  g_assert_true (isnan (sum_in_log ("log", log, "Dropped")));
  g_assert_cmpfloat (sum_in_log ("log", log, "GPUUtilization"), ==, 7);
  g_assert_true (isnan (sum_in_log ("capture", capture, "GPU Core / Temperature")));
  g_assert_true (isnan (sum_in_log ("capture", capture, "Dropped")));
  g_assert_cmpfloat (sum_in_log ("capture", capture, "GPU Core / Load"), ==, 3);
}

static void
test_preamble (void)
{
  g_autoptr (GPtrArray) profiles =
      load ("log", "//CreationDate=2019-03-30\n//CreationTime=12:01:36\n//Comment= a=b, c ,,,\n" PRESENTS
                   "MsBetweenPresents\na,1,0x0,4\n");
  const FgProfile *profile = g_ptr_array_index (profiles, 0);

  g_assert_cmpstr (profile->format, ==, "capframex-csv");
  g_assert_cmpstr (profile->label, ==, "a=b, c");
  g_assert_cmpstr (find_fact (profile, "created")->text, ==, "2019-03-30T12:01:36");
}

static void
test_runs (void)
{
  g_autoptr (GPtrArray) profiles = load ("two-runs-bom.json", NULL);
  const FgProfile *second = g_ptr_array_index (profiles, 1);
  g_autofree char *frames = describe_frames (second);

  g_assert_cmpuint (profiles->len, ==, 2);
  g_assert_cmpstr (frames, ==, "0+30 30+38");
  g_assert_cmpstr (second->label, ==, "Base");
  g_assert_cmpstr (second->created, ==, "2026-01-02T03:04:05.6789012Z");
  g_assert_cmpint (second->counters[0].points[0].time_ns, ==, 8 * FG_MS);
  g_assert_cmpfloat (sum_counter (second, "GPU Core / Load"), ==, 160);
  g_assert_cmpfloat (sum_counter (g_ptr_array_index (profiles, 0), "GPU Core / Load"), ==, 50);
}

static void
test_old_sensors (void)
{
  g_autoptr (FgProfile) profile = test_load ("frametimes/old-sensors.json");

  g_assert_null (profile->label);
  g_assert_cmpstr (profile->counters[0].name, ==, "CPU Total / Load");
  g_assert_cmpint (profile->counters[0].role, ==, FG_ROLE_CPU);
  g_assert_cmpstr (profile->counters[1].unit, ==, "GiB");
  g_assert_cmpint (profile->counters[1].role, ==, FG_ROLE_MEMORY);
  g_assert_cmpfloat (sum_counter (profile, "GPU Core / Temperature"), ==, 121);
  g_assert_true (isnan (sum_counter (profile, "GPU Power / Power")));
}

static void
test_recorded_mangohud (void)
{
  g_autoptr (FgProfile) profile = test_load ("frametimes/mangohud-0.6.8-recorded.csv");

  g_assert_cmpuint (profile->frames->n_frames, ==, 209);
  g_assert_cmpint (profile->frames->frames[0].cost_ns, ==, 185281 * FG_US);
  g_assert_cmpuint (profile->n_warnings, ==, 0);
  g_assert_cmpstr (find_fact (profile, "os")->text, ==, "Linux");
  g_assert_cmpstr (profile->counters[1].name, ==, "ram_used");
  g_assert_cmpfloat_with_epsilon (profile->counters[1].points[0].value, 4.60828, 1e-9);
}

/* No cut may give a frame that the whole file does not have. */
static void
test_cut_capture (void)
{
  g_autoptr (GBytes) bytes = test_data_bytes ("frametimes/two-runs-bom.json");
  g_autoptr (FgProfile) whole = test_load ("frametimes/two-runs-bom.json");

  for (gsize size = 1; size < g_bytes_get_size (bytes); size++)
    {
      g_autoptr (GPtrArray) profiles =
          test_try_load_bytes (g_bytes_get_data (bytes, NULL), (gssize) size, "cut", NULL);
      const FgProfile *profile = profiles != NULL ? g_ptr_array_index (profiles, 0) : NULL;

      g_assert_true (profile == NULL || test_has_warning (profile, "byte"));
      for (gsize i = 0; profile != NULL && i < profile->frames->n_frames; i++)
        g_assert_cmpint (profile->frames->frames[i].cost_ns, ==, whole->frames->frames[i].cost_ns);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (frames_cases); i++)
    {
      g_autofree char *path = g_strconcat ("/frametimes/frames/", frames_cases[i].name, NULL);

      g_test_add_data_func (path, &frames_cases[i], test_frames);
    }
  g_test_add_func ("/frametimes/refusals", test_refusals);
  g_test_add_func ("/frametimes/swap-chains", test_swap_chains);
  g_test_add_func ("/frametimes/dropped", test_dropped);
  g_test_add_func ("/frametimes/never-shown", test_never_shown);
  g_test_add_func ("/frametimes/unmeasured-sensors", test_unmeasured_sensors);
  g_test_add_func ("/frametimes/preamble", test_preamble);
  g_test_add_func ("/frametimes/runs", test_runs);
  g_test_add_func ("/frametimes/old-sensors", test_old_sensors);
  g_test_add_func ("/frametimes/recorded-mangohud", test_recorded_mangohud);
  g_test_add_func ("/frametimes/cut-capture", test_cut_capture);
  return g_test_run ();
}
