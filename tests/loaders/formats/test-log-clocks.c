/* Frames land at the right time whatever the unit, digits and edge of a log's clock. The logs are synthetic.
 */
#include <math.h>

#include "fg-saved-ranges.h"
#include "test-load.h"

#define N_FRAMES 300
#define N_SEEDS 3
#define PAUSE_MS 4000

typedef enum
{
  EDGE_END,
  EDGE_START,
  EDGE_WITHIN,
  N_EDGES,
} Edge;

typedef struct
{
  const char *header;
  double per_second;
  const char *format; /* of a reading */
  Edge edge;
  gboolean has_two_rows;
  gboolean has_pause;
} Writer;

static GPtrArray *
load (const char *data, gsize size, const FgLoadOptions *options)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (data, (gssize) size, NULL);
  g_autoptr (FgSource) source = fg_source_new_for_stream (stream, "log");
  g_autoptr (GError) error = NULL;
  GPtrArray *profiles = fg_load_profiles (source, options, &error);

  g_assert_no_error (error);
  return profiles;
}

static guint
count_warnings (const FgProfile *profile)
{
  guint count = 0;

  for (guint32 i = 0; i < profile->n_warnings; i++)
    count += !profile->warnings[i].is_note;
  return count;
}

/* @starts_ms: (out): where each frame truly starts. @rounding_ms: (out): the largest error of a reading */
static GString *
write_log (const Writer *writer, GRand *random, double *starts_ms, double *rounding_ms)
{
  GString *text = g_string_new (NULL);
  double origin_ms = pow (10, g_rand_double_range (random, 1, 5.5));
  double usual_ms = g_rand_double_range (random, 2, 30);
  double now_ms = 0;

  *rounding_ms = 0;
  g_string_printf (text, "Application,SwapChainAddress,FrameType,%s,FrameTime\n", writer->header);
  for (guint i = 0; i < N_FRAMES; i++)
    {
      double hitch = g_rand_int_range (random, 0, 40) == 0 ? 6 : 1;
      double cost_ms = round (1e4 * usual_ms * hitch * g_rand_double_range (random, 0.7, 1.3)) / 1e4;
      const double shares[N_EDGES] = { 1, 0, g_rand_double (random) };
      char reading[G_ASCII_DTOSTR_BUF_SIZE];

      if (writer->has_pause && i == N_FRAMES / 2)
        now_ms += PAUSE_MS;

      double clock_ms = origin_ms + now_ms + shares[writer->edge] * cost_ms;
      g_ascii_formatd (reading, sizeof reading, writer->format, clock_ms / 1000 * writer->per_second);
      *rounding_ms =
          fmax (*rounding_ms, fabs (g_ascii_strtod (reading, NULL) * 1000 / writer->per_second - clock_ms));
      if (writer->has_two_rows)
        g_string_append_printf (text, "game.exe,0x1,AMD AFMF,%s,%.4f\n", reading, cost_ms);
      g_string_append_printf (text, "game.exe,0x1,Application,%s,%.4f\n", reading, cost_ms);
      starts_ms[i] = now_ms;
      now_ms += cost_ms;
    }
  return text;
}

static void
check_writer (const Writer *writer, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  double starts_ms[N_FRAMES];
  double rounding_ms = 0;
  g_autoptr (GString) text = write_log (writer, random, starts_ms, &rounding_ms);
  g_autoptr (GPtrArray) profiles = load (text->str, text->len, NULL);
  const FgProfile *profile = g_ptr_array_index (profiles, 0);
  const FgFrame *frames = profile->frames->frames;

  g_test_message ("seed %u: %s, %g a second, %s, edge %u, two rows %d, pause %d", seed, writer->header,
                  writer->per_second, writer->format, writer->edge, writer->has_two_rows, writer->has_pause);
  g_assert_cmpuint (profile->frames->n_frames, ==, N_FRAMES);
  g_assert_cmpuint (count_warnings (profile), ==, writer->has_pause ? 1 : 0);
  g_assert_cmpint (test_has_warning (profile, "missing"), ==, writer->has_pause);

  /* Only the clock tells how long a pause was, so what follows one is as vague as the clock. */
  double vagueness_ms = 4 * rounding_ms;
  if (writer->edge == EDGE_WITHIN || rounding_ms > 0.1)
    vagueness_ms += fg_time_to_ms (frames[N_FRAMES / 2].cost_ns + frames[0].cost_ns);
  for (guint i = 0; i < N_FRAMES; i++)
    g_assert_cmpfloat_with_epsilon (fg_time_to_ms (frames[i].start_ns), starts_ms[i],
                                    0.01 + (writer->has_pause && i >= N_FRAMES / 2 ? vagueness_ms : 0));
}

static void
test_any_clock (void)
{
  static const char *const headers[] = { "TimeInSeconds", "TimeInMs", "CPUStartTime" };
  static const double units[] = { 1, 1e3, 1e6 };
  static const char *const formats[] = { "%.4g", "%.5g", "%.6g", "%.2f", "%.4f", "%.9f" };
  guint32 seed = 0;

  for (gsize unit = 0; unit < G_N_ELEMENTS (units); unit++)
    for (gsize format = 0; format < G_N_ELEMENTS (formats); format++)
      for (Edge edge = 0; edge < N_EDGES; edge++)
        for (guint variant = 0; variant < 4 * N_SEEDS; variant++)
          check_writer (&(Writer){ headers[variant % G_N_ELEMENTS (headers)], units[unit], formats[format],
                                   edge, (variant & 1) != 0, (variant & 2) != 0 },
                        ++seed);
}

static FgProfile *
load_sample (const char *name, gboolean is_legacy)
{
  g_autofree char *path = g_build_filename ("frametimes", name, NULL);
  g_autoptr (GBytes) bytes = test_data_bytes (path);
  g_autoptr (GPtrArray) profiles = load (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                         &(FgLoadOptions){ .is_legacy = is_legacy });

  return g_object_ref (g_ptr_array_index (profiles, 0));
}

static void
test_rounded_clock (gconstpointer name)
{
  g_autoptr (FgProfile) profile = load_sample (name, FALSE);
  gint64 sum_ns = 0;

  g_assert_cmpuint (count_warnings (profile), ==, 0);
  g_assert_cmpuint (profile->frames->n_frames, >=, 30);
  for (gsize i = 0; i < profile->frames->n_frames; i++)
    {
      g_assert_cmpint (profile->frames->frames[i].start_ns, ==, sum_ns);
      sum_ns += profile->frames->frames[i].cost_ns;
      g_assert_cmpint (profile->frames->frames[i].end_ns, ==, sum_ns);
    }
}

static void
test_legacy (void)
{
  static const struct
  {
    const char *name;
    const char *fingerprint; /* from version 0.1 */
    guint rows_per_frame;    /* 0 if the timings are unchanged */
  } cases[] = {
    { "capframex-cpu-start-clock.json", "40289e6a675498e2", 1 },
    { "capframex-never-shown.json", "8801fd425609b0f2", 0 },
    { "mangohud-no-procmem.csv", "93f83bc424dd31ca", 0 },
    { "presentmon-app-digits.csv", "7579f78beb143648", 1 },
    { "presentmon-app-seconds.csv", "8bf096c2cf107794", 1 },
    { "presentmon-coarse-clock.csv", "39f397ecb2c4ed79", 1 },
    { "presentmon-qpc-ms.csv", "88f32ce54b921290", 1 },
    { "presentmon-two-rows.csv", "788525556d44f050", 2 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FgProfile) today = load_sample (cases[i].name, FALSE);
      g_autoptr (FgProfile) old = load_sample (cases[i].name, today->differs_from_legacy);
      g_autofree char *fingerprint = fg_profile_dup_fingerprint (old);

      g_assert_cmpstr (fingerprint, ==, cases[i].fingerprint);
      g_assert_cmpint (today->differs_from_legacy, ==, cases[i].rows_per_frame > 0);
      g_assert_cmpint (old->numbers_are_successors, ==, cases[i].rows_per_frame > 0);
      for (gsize k = 0; k < old->frames->n_frames && cases[i].rows_per_frame > 0; k++)
        g_assert_cmpint (old->frames->frames[k].number, ==, (gint64) (k / cases[i].rows_per_frame));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/log-clocks/legacy", test_legacy);
  g_test_add_data_func ("/log-clocks/steps-of-10-ms", "presentmon-coarse-clock.csv", test_rounded_clock);
  g_test_add_data_func ("/log-clocks/steps-of-100-ms", "presentmon-app-digits.csv", test_rounded_clock);
  g_test_add_func ("/log-clocks/any-clock", test_any_clock);
  return g_test_run ();
}
