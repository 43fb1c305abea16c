#include <string.h>

#include "test-figures.h"

typedef struct
{
  const char *file;
  gsize samples;
  gsize frames;
  const char *warning; /* part of one, or NULL if there must be none */
  const char *function;
  gint64 self_samples;
  gint64 total_samples;
} DumpCase;

static const DumpCase dump_cases[] = {
  { "../../data/demo.dump.gz", 25213, 600, NULL, "render.SceneNode.sync", 828, 1851 },
  { "hashlink/game-small.dump.gz", 1062, 40, NULL, "GC Major", 102, 102 },
  { "hashlink/vm-1.12.dump.gz", 1059, 40, NULL, "engine.App.run", 2, 1059 },
  { "hashlink/threads.dump.gz", 3596, 90, NULL, "Threads.rest", 2897, 2985 },
  { "hashlink/noframes.dump.gz", 649, 0, "hl-profile", "NoFrames.optimise", 331, 331 },
  { "hashlink/paused.dump", 265, 40, NULL, "Paused.frames", 1, 260 },
  { "hashlink/late-first-sample.dump", 12, 3, NULL, "Game.update", 6, 6 },
  { "hashlink/one-slow-frame.dump", 57, 4, NULL, "Main.main", 0, 57 },
  { "hashlink/recursion.dump", 5, 1, NULL, "Node.visit", 4, 5 },
  { "hashlink/shapes.dump", 152, 0, "starved", "Shapes.~sameLine.0", 52, 52 },
  { "hashlink/no-debug-info.dump", 178, 0, "no debug information", "Main.main", 0, 0 },
  { "hashlink/windows-1.11-style.dump", 4, 1, NULL, "hl.types.ArrayObj.push", 2, 2 },
  { "hashlink/rate-zero.dump", 1, 12, "hl --profile 4000", "Main.main", 0, 0 },
  { "hashlink/game-profilegen.json", 1062, 40, NULL, "GC Major", 102, 102 },
  { "hashlink/game-profilegen-1.14.json", 1062, 40, NULL, "render.Driver.drawIndexed", 94, 94 },
  { "hashlink/paused-profilegen-invalid.json", 265, 31, "control character", "Paused.visible", 264, 264 },
};

static void
test_dump (gconstpointer data)
{
  const DumpCase *row = data;
  g_autoptr (FgProfile) profile = test_load (row->file);
  TestFigures figures = test_measure (profile, row->function);

  g_assert_cmpuint (fg_profile_count_spans (profile, FG_LAYER_SAMPLES), ==, row->samples);
  g_assert_cmpuint (profile->frames->n_frames, ==, row->frames);
  g_assert_cmpint (figures.self_samples, ==, row->self_samples);
  g_assert_cmpint (figures.total_samples, ==, row->total_samples);
  g_assert_true (row->warning != NULL ? test_has_warning (profile, row->warning) : profile->n_warnings == 0);
}

static void
test_symbols (gconstpointer file)
{
  g_autoptr (FgProfile) profile = test_load (file);

  g_assert_cmpstr (profile->group_title, ==, "Package");
  g_assert_cmpstr (test_find_symbol (profile, "world.PngDecoder.inflate")->group, ==, "world");
  g_assert_null (test_find_symbol (profile, "Main.main")->group);
  g_assert_cmpuint (test_find_symbol (profile, "Main.main")->flags, ==, 0);
  g_assert_cmpuint (test_find_symbol (profile, "GC Major")->flags, ==, FG_SYMBOL_GC);
}

static void
test_windows_path (void)
{
  g_autoptr (FgProfile) profile = test_load ("hashlink/windows-1.11-style.dump");
  const FgSymbol *symbol = test_find_symbol (profile, "hl.types.ArrayObj.push");
  guint n_found = 0;

  g_assert_nonnull (strstr (symbol->file, "(x86)"));
  g_assert_cmpstr (symbol->group, ==, "hl.types");
  for (gsize i = 0; i < profile->tracks[0].n_spans; i++)
    {
      const FgSourceLine *place = fg_profile_get_source_line (profile, profile->tracks[0].spans[i].detail);

      n_found += place != NULL && place->line == 44 && g_str_equal (place->file, symbol->file);
    }
  g_assert_cmpuint (n_found, ==, 2);
}

static void
test_frame_times (void)
{
  g_autoptr (FgProfile) demo = test_load ("../../data/demo.dump.gz");
  g_autoptr (FgProfile) lengthy = test_load ("hashlink/forty-minutes.dump");
  g_autoptr (FgProfile) late = test_load ("hashlink/late-first-sample.dump");

  g_assert_cmpint (demo->frames->frames[136].start_ns, ==, 2267334223);
  g_assert_cmpint (demo->frames->frames[136].cost_ns, ==, 85429907);
  g_assert_cmpfloat_with_epsilon (fg_time_to_ms (lengthy->frames->frames[1].cost_ns), 2399998, 0.001);
  /* Four samples of a millisecond each: the hole before them is nobody's. */
  g_assert_cmpfloat_with_epsilon (fg_time_to_ms (late->frames->frames[0].busy_ns), 4, 0.01);
}

static void
test_markers (void)
{
  g_autoptr (FgProfile) profile = test_load ("hashlink/paused.dump");
  const char *names[] = { "Event 44", "héllo 世界 🎮", "Event 66", "resumed" };

  g_assert_cmpuint (profile->n_markers, ==, G_N_ELEMENTS (names));
  for (gsize i = 0; i < profile->n_markers; i++)
    g_assert_cmpstr (profile->markers[i].name, ==, names[i]);
  g_assert_cmpstr (fg_profile_get_detail (profile, profile->markers[1].detail), ==, "{\"code\":55}");
}

static void
test_thread_names (void)
{
  g_autoptr (FgProfile) ended = test_load ("hashlink/name-of-ended-thread.dump");
  g_autoptr (FgProfile) profile = test_load ("hashlink/threads.dump.gz");
  guint n_named = 0;

  g_assert_cmpuint (ended->n_threads, ==, 1);
  g_assert_cmpstr (ended->threads[0].name, ==, "Game");
  g_assert_cmpstr (profile->threads[0].name, ==, "Main");
  for (guint32 i = 0; i < profile->n_tracks; i++)
    n_named += strcmp (profile->tracks[i].name, "Décodeur 画像") == 0 && profile->tracks[i].n_spans == 345;
  g_assert_cmpuint (n_named, ==, 1);
}

/* A dump of an old VM, with a frame end at each of the times. */
static FgProfile *
load_frame_ends (const double *seconds, gsize count)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  const guint8 rest[12] = { 0 };

  g_byte_array_append (bytes, (const guint8 *) "PROF\0\x0c\x01\0\xe8\x03\0\0", 12);
  for (gsize i = 0; i < count; i++)
    {
      guint64 bits = 0;

      memcpy (&bits, &seconds[i], sizeof bits);
      bits = GUINT64_TO_LE (bits);
      g_byte_array_append (bytes, (const guint8 *) &bits, sizeof bits);
      g_byte_array_append (bytes, rest, sizeof rest);
    }
  return test_load_bytes (bytes->data, bytes->len);
}

static void
test_clock_set_back (void)
{
  const double seconds[] = { 1.7e9, 1.7e9 + 0.5, 1.7e9 - 3600, 1.7e9 - 3599.75 };
  g_autoptr (FgProfile) profile = load_frame_ends (seconds, G_N_ELEMENTS (seconds));

  g_assert_true (test_has_warning (profile, "set back"));
  g_assert_cmpint (profile->frames->frames[3].start_ns, ==, 500 * FG_MS);
  g_assert_cmpint (profile->frames->frames[3].cost_ns, ==, 250 * FG_MS);
  g_assert_cmpint (profile->wall_clock_us, ==, G_GINT64_CONSTANT (1700000000000000));
}

static void
test_damaged_time (void)
{
  const double bad[] = { 0, NAN, INFINITY, 1e300 };

  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      const double seconds[] = { 1.7e9, 1.7e9 + 0.5, bad[i] };
      g_autoptr (FgProfile) profile = load_frame_ends (seconds, G_N_ELEMENTS (seconds));

      g_assert_true (test_has_warning (profile, "byte 52 is damaged"));
      g_assert_cmpuint (profile->frames->n_frames, ==, 2);
    }
}

static void
append_u32 (GByteArray *bytes, guint32 value)
{
  value = GUINT32_TO_LE (value);
  g_byte_array_append (bytes, (const guint8 *) &value, sizeof value);
}

/* Each sample has one entry: a letter defines the key as that function, a dot refers to the key, and a
 * question mark refers to another that is never defined. */
static void
test_repeated_stacks (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  g_byte_array_append (bytes, (const guint8 *) "PROF\0\x0c\x01\0\xe8\x03\0\0", 12);
  for (const char *entry = "a..b...???"; *entry != '\0'; entry++)
    {
      gboolean defines = g_ascii_isalpha (*entry);

      append_u32 (bytes, bytes->len << 8); /* with the next word, a rising time in 2004 */
      append_u32 (bytes, 0x41d00000);
      append_u32 (bytes, 1);
      append_u32 (bytes, 1U << 31 | 1);
      append_u32 (bytes, defines ? 0 : 1U << 31);
      append_u32 (bytes, *entry == '?' ? 2 : 1);
      if (defines)
        {
          append_u32 (bytes, 1);
          g_byte_array_append (bytes, (const guint8[]){ (guint8) *entry, 0 }, 2);
        }
    }

  g_autoptr (FgProfile) profile = test_load_bytes (bytes->data, bytes->len);
  const FgWarning *last = &profile->warnings[profile->n_warnings - 1];
  g_assert_cmpint (test_measure (profile, "a").self_samples, ==, 3);
  g_assert_cmpint (test_measure (profile, "b").self_samples, ==, 4);
  g_assert_nonnull (strstr (last->text, "never defines"));
  g_assert_cmpuint (last->count, ==, 3);
}

static void
test_empty_at_rate_zero (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (test_try_load_bytes ("PROF\0\x0c\x01\0\0\0\0\0", 12, "hlprofile.dump", &error));
  g_assert_nonnull (strstr (error->message, "profileSamples"));
}

static void
test_prefixes (void)
{
  test_assert_prefixes_load ("hashlink/name-of-ended-thread.dump", 0);
  test_assert_prefixes_load ("hashlink/phases.dump", 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (dump_cases); i++)
    {
      g_autofree char *path = g_strconcat ("/hashlink/file", strrchr (dump_cases[i].file, '/'), NULL);

      g_test_add_data_func (path, &dump_cases[i], test_dump);
    }
  g_test_add_data_func ("/hashlink/symbols/dump", "hashlink/game-small.dump.gz", test_symbols);
  g_test_add_data_func ("/hashlink/symbols/profilegen", "hashlink/game-profilegen.json", test_symbols);
  g_test_add_func ("/hashlink/windows-path", test_windows_path);
  g_test_add_func ("/hashlink/frame-times", test_frame_times);
  g_test_add_func ("/hashlink/markers", test_markers);
  g_test_add_func ("/hashlink/thread-names", test_thread_names);
  g_test_add_func ("/hashlink/clock-set-back", test_clock_set_back);
  g_test_add_func ("/hashlink/damaged-time", test_damaged_time);
  g_test_add_func ("/hashlink/repeated-stacks", test_repeated_stacks);
  g_test_add_func ("/hashlink/empty-at-rate-zero", test_empty_at_rate_zero);
  g_test_add_func ("/hashlink/prefixes", test_prefixes);
  return g_test_run ();
}
