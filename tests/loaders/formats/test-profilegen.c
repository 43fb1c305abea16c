/* ProfileGen's JSON gives the times that the dump of the same run gives. */
#include "fg-saved-ranges.h"
#include "test-figures.h"

typedef struct
{
  const char *json;
  const char *dump;        /* (nullable): of the same run */
  const char *fingerprint; /* as the first release gave it */
} Run;

static const Run runs[] = {
  { "hashlink/game-profilegen.json", "hashlink/game-small.dump.gz", "dc56226a8b1734fd" },
  { "hashlink/game-profilegen-1.14.json", "hashlink/game-small.dump.gz", "dc56226a8b1734fd" },
  { "hashlink/paused-profilegen-invalid.json", "hashlink/paused.dump", "285c8d912e867214" },
  { "hashlink/profilegen-pauses.json", NULL, "075267eed5286d2b" },
};

static void
assert_same_self_times (const FgProfile *converted, const FgProfile *dump)
{
  for (guint32 i = 0; i < dump->n_symbols; i++)
    {
      const char *name = dump->symbols[i].name;
      double expected_ns = (double) test_measure (dump, name).self_ns;

      /* The JSON's times are whole microseconds, and its sampling interval is an estimate. */
      g_assert_cmpfloat_with_epsilon ((double) test_measure (converted, name).self_ns, expected_ns,
                                      0.01 * expected_ns + 5 * FG_US);
    }
}

static void
test_run (gconstpointer data)
{
  const Run *run = data;
  g_autoptr (FgProfile) converted = test_load (run->json);
  g_autoptr (FgProfile) dump = run->dump != NULL ? test_load (run->dump) : NULL;
  g_autofree char *fingerprint = fg_profile_dup_fingerprint (converted);

  g_assert_cmpstr (fingerprint, ==, run->fingerprint);
  if (dump != NULL)
    assert_same_self_times (converted, dump);
}

static void
test_wait_for_display (void)
{
  g_autoptr (FgProfile) profile = test_load ("hashlink/profilegen-pauses.json");

  g_assert_cmpint (test_measure (profile, "World.update").self_ns, ==, 80 * FG_MS);
  g_assert_cmpint (test_measure (profile, "Hud.draw").self_ns, ==, 20 * FG_MS);
  g_assert_cmpuint (profile->n_warnings, ==, 0);
}

/* Each of the frames has five samples of "work", with @deltas_us before them. */
static FgProfile *
load_frames (guint n_frames, const char *deltas_us)
{
  g_autoptr (GString) json = g_string_new ("[{'ph':'P','name':'Profile','id':'0x1','pid':0,'tid':1,'ts':0}");

  for (guint i = 0; i < n_frames; i++)
    g_string_append_printf (
        json,
        ",{'ph':'P','name':'ProfileChunk','id':'0x1','pid':0,'tid':1,'ts':0,'args':{'data':{"
        "'cpuProfile':{'nodes':[{'id':1,'callFrame':{'functionName':'work'}}],"
        "'samples':[1,1,1,1,1]},'timeDeltas':[%s]}}}",
        deltas_us);
  g_string_append_c (json, ']');
  return test_load_json (json->str);
}

static void
test_pause_within_frame (void)
{
  g_autoptr (FgProfile) profile = load_frames (4, "12000,1000,90000,1000,1000");

  g_assert_cmpint (test_measure (profile, "work").self_ns, ==, 20 * FG_MS);
  g_assert_cmpuint (profile->n_warnings, ==, 0);
}

/* The interval is 500 µs, which the median gap of 2 µs does not show. */
static void
test_starved_sampler (void)
{
  g_autoptr (FgProfile) starved = load_frames (4, "12000,2,2,1994,2");

  g_assert_true (test_has_warning (starved, "starved"));
  g_assert_cmpint (test_measure (starved, "work").self_ns, ==, 4 * (2 + 2 + 500 + 2 + 500) * FG_US);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autofree char *path = g_strconcat ("/profilegen/", runs[i].json, NULL);

      g_test_add_data_func (path, &runs[i], test_run);
    }
  g_test_add_func ("/profilegen/wait-for-display", test_wait_for_display);
  g_test_add_func ("/profilegen/pause-within-frame", test_pause_within_frame);
  g_test_add_func ("/profilegen/starved-sampler", test_starved_sampler);
  return g_test_run ();
}
