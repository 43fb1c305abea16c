#include <string.h>

#include "fg-builder.h"
#include "fg-table-registry.h"
#include "test-load.h"
#include "test-profile-text.h"

/* Places in short.cprh, once inflated. */
#define SHORT_BYTES 792
#define AT_FACTOR 8
#define AT_INTERVAL_COUNT 28
#define AT_FIRST_DATE 36
#define AT_FIRST_SONG 120

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon (a, b, 0.001)

/* @first and @last count from 1. */
static FgTable *
make_table (FgProfile *profile, const char *id, gsize first, gsize last)
{
  g_autoptr (FgScope) scope = fg_scope_new (profile);

  test_select (&scope, fg_selection_new_frames (profile->frames, first - 1, last - 1));
  return test_make_table (id, scope, NULL);
}

static double
find_number (const FgTable *table, const char *key_column, const char *key, const char *column)
{
  for (guint row = 0; row < fg_table_get_n_rows (table); row++)
    if (g_strcmp0 (fg_table_lookup (table, row, key_column).text, key) == 0)
      return fg_table_lookup (table, row, column).number;
  g_error ("no row is named %s", key);
}

static double
get_stat (FgProfile *profile, const char *key, gsize first, gsize last)
{
  g_autoptr (FgTable) table = make_table (profile, "stats", first, last);

  return find_number (table, "key", key, "value");
}

static const FgTable *
get_extra (const FgProfile *profile, const char *name)
{
  for (guint32 i = 0; i < profile->n_extras; i++)
    if (strcmp (profile->extras[i].name, name) == 0)
      return profile->extras[i].table;
  g_error ("no table is named %s", name);
}

/* Takes @converter. */
static GByteArray *
convert (gpointer converter, gconstpointer data, gsize size)
{
  GByteArray *out = g_byte_array_set_size (g_byte_array_new (), 1 << 16);
  gsize n_read = 0;
  gsize n_written = 0;

  g_assert_cmpint (g_converter_convert (converter, data, size, out->data, out->len, G_CONVERTER_INPUT_AT_END,
                                        &n_read, &n_written, NULL),
                   ==, G_CONVERTER_FINISHED);
  g_object_unref (converter);
  return g_byte_array_set_size (out, (guint) n_written);
}

static GByteArray *
inflate_short (void)
{
  g_autoptr (GBytes) bytes = test_data_bytes ("cprh/short.cprh");

  return convert (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_RAW), g_bytes_get_data (bytes, NULL),
                  g_bytes_get_size (bytes));
}

static FgProfile *
try_load (gconstpointer data, gsize size, GError **error)
{
  g_autoptr (GPtrArray) profiles = test_try_load_bytes (data, (gssize) size, "any name.txt", error);

  return profiles != NULL ? g_object_ref (g_ptr_array_index (profiles, 0)) : NULL;
}

static FgProfile *
try_load_inflated (const GByteArray *plain, GError **error)
{
  g_autoptr (GByteArray) packed =
      convert (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_RAW, -1), plain->data, plain->len);

  return try_load (packed->data, packed->len, error);
}

static void
assert_refused (const GByteArray *plain, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (try_load_inflated (plain, &error));
  g_assert_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED);
  g_assert_nonnull (strstr (error->message, cause));
}

static void
put (GByteArray *plain, gsize at, guint64 value, gsize size)
{
  for (gsize i = 0; i < size; i++)
    plain->data[at + i] = (guint8) (value >> 8 * i);
}

/* Returns: where the sort order of the @nth root lies; count, total, min, max and children follow. */
static gsize
find_root (const GByteArray *plain, guint nth)
{
  static const char name[] = "Audio Cycle";

  for (gsize at = 0; at + strlen (name) <= plain->len; at++)
    if (memcmp (plain->data + at, name, strlen (name)) == 0 && --nth == 0)
      return at + strlen (name);
  g_assert_not_reached ();
}

typedef struct
{
  const char *file;
  gsize first;
  gsize last;
  double process_cpu_pct;
  double system_cpu_pct;
  double peak_working_set;
  double page_faults;
  double max_ms;
  double overloads;
} StatsCase;

static void
test_stats (void)
{
  static const StatsCase cases[] = {
    { "cprh/short.cprh", 1, 3, 14.0625, 23.4375, 125829120, 60, 12, 1 },
    { "cprh/short.cprh", 1, 1, 10, 20, 104857600, 10, 3, 0 },
    { "cprh/gig.cprh", 128, 143, 13.152757, 16.154222, 4179898368, 3317, 8.3743, 8 },
    { "cprh/gig.cprh", 170, 210, 6.006865, 9.124714, 4536537088, 85087, 3.5482, 0 },
    { "cprh/local-time.cprh", 5, 7, 2.47557, 5.211726, 839557120, 400, 0.4732, 0 },
    { "cprh/other-units.cprh", 1, 4, 3.057905, 6.245934, 839495680, 254, 0.717594, 0 },
  };

  for (const StatsCase *row = cases; row < cases + G_N_ELEMENTS (cases); row++)
    {
      g_autoptr (FgProfile) profile = test_load (row->file);

      g_assert_false (test_is_damaged (profile));
      assert_near (get_stat (profile, "process_cpu_pct", row->first, row->last), row->process_cpu_pct);
      assert_near (get_stat (profile, "system_cpu_pct", row->first, row->last), row->system_cpu_pct);
      assert_near (get_stat (profile, "peak_working_set_bytes", row->first, row->last),
                   row->peak_working_set);
      assert_near (get_stat (profile, "page_faults", row->first, row->last), row->page_faults);
      assert_near (get_stat (profile, "max_ms", row->first, row->last), row->max_ms);
      assert_near (get_stat (profile, "over_budget", row->first, row->last), row->overloads);
    }
}

static void
test_metric_rules (void)
{
  g_autoptr (FgBuilder) builder = fg_builder_new ("test", "Test");
  guint32 unused = fg_builder_add_counter (builder, &(FgCounter){ .name = "unused" });
  guint32 used = fg_builder_add_counter (builder, &(FgCounter){ .name = "used" });
  const double values[] = { 1, 7, NAN, 4, 100 };

  for (gint64 i = 0; i < 5; i++)
    fg_builder_add_point (builder, used, 10 * i, 10, values[i]);
  fg_builder_add_metric (builder, &(FgMetric){ "sum", "", "", fg_metric_sum, used, FG_NONE, 2 });
  fg_builder_add_metric (builder, &(FgMetric){ "min", "", "", fg_metric_min, used, FG_NONE, 0 });
  fg_builder_add_metric (builder, &(FgMetric){ "ratio", "", "", fg_metric_ratio, used, unused, 0 });

  g_autoptr (FgProfile) profile = fg_builder_finish (builder);
  g_autoptr (FgSelection) selection = fg_selection_new_time (profile->frames, (FgRange){ 19, 31 });
  assert_near (fg_metric_evaluate (&profile->metrics[0], profile, selection), 22);
  assert_near (fg_metric_evaluate (&profile->metrics[1], profile, selection), 4);
  g_assert_true (isnan (fg_metric_evaluate (&profile->metrics[2], profile, selection)));
}

static void
test_functions (void)
{
  g_autoptr (FgProfile) profile = test_load ("cprh/short.cprh");
  g_autoptr (FgTable) table = make_table (profile, "functions", 1, 3);

  /* Clamped in each interval; clamping the sums would give 0. */
  assert_near (find_number (table, "name", "Audio Cycle", "self_ms"), 50);
  assert_near (find_number (table, "name", "Rack: Keys", "self_ms"), 130);
  assert_near (find_number (table, "name", "Synth", "total_ms"), 470);
  assert_near (find_number (table, "name", "Synth", "min_ms"), 0.4);
  assert_near (find_number (table, "name", "Synth", "max_ms"), 11);
  assert_near (find_number (table, "name", "Synth", "calls"), 300);
  assert_near (profile->tracks[0].buckets[0].budget_ns, 1e7);
  assert_near (profile->tracks[0].buckets[0].cycles, 100);
  assert_near (get_stat (profile, "mean_load_pct", 1, 3), 30);
  g_assert_cmpuint (fg_table_get_n_rows (get_extra (profile, "ranges")), ==, 4);
}

static void
test_songs (void)
{
  g_autoptr (FgProfile) profile = test_load ("cprh/short.cprh");
  g_autoptr (FgProfile) gig = test_load ("cprh/gig.cprh");
  const FgTable *songs = get_extra (profile, "songs");

  g_assert_cmpuint (fg_table_get_n_rows (songs), ==, 3);
  g_assert_cmpuint (fg_table_get_row (songs, 0)->depth, ==, 0);
  g_assert_cmpuint (fg_table_get_row (songs, 2)->depth, ==, 1);
  g_assert_cmpint (fg_table_get_row (songs, 2)->range.start_ns, ==, 2 * FG_SECOND);
  assert_near (find_number (songs, "name", "Verse", "mean_load_pct"), 30);
  assert_near (find_number (songs, "name", "Verse", "peak_load_pct"), 120);
  assert_near (find_number (songs, "name", "Chorus", "max_ms"), 5);
  g_assert_cmpstr (fg_table_lookup (songs, 1, "heaviest").text, ==, "Synth");
  g_assert_cmpstr (fg_table_lookup (songs, 2, "heaviest").text, ==, "Reverb");

  songs = get_extra (gig, "songs");
  g_assert_cmpuint (fg_table_get_n_rows (songs), ==, 10);
  assert_near (find_number (songs, "name", "Déjà vu à Zürich", "overloads"), 8);
  assert_near (find_number (songs, "name", "Outro", "overloads"), 0);
  g_assert_cmpuint (gig->n_markers, ==, 7);
  g_assert_cmpstr (gig->markers[3].name, ==, "Déjà vu à Zürich – Solo");
  g_assert_cmpint (gig->markers[3].start_ns, ==, gig->frames->frames[120].start_ns);
  g_assert_cmpint (gig->markers[3].start_ns + gig->markers[3].length_ns, ==, gig->frames->frames[159].end_ns);
}

static void
test_stops (void)
{
  g_autoptr (FgProfile) gig = test_load ("cprh/gig.cprh");
  g_autoptr (FgProfile) local = test_load ("cprh/local-time.cprh");
  const FgFrame *frames = gig->frames->frames;

  assert_near ((double) (frames[180].start_ns - frames[179].end_ns) / 1e9, 14.001194);
  assert_near (fg_time_to_ms (frames[179].budget_ns), 5.3333);
  assert_near (fg_time_to_ms (frames[180].budget_ns), 10.6667);
  g_assert_cmpuint (gig->counters[0].n_points, ==, 301);
  g_assert_true (isnan (gig->counters[0].points[180].value));
  g_assert_cmpuint (local->frames->n_frames, ==, 10);
  g_assert_cmpint (local->frames->frames[5].cost_ns, ==, FG_NO_TIME);
  g_assert_cmpint (local->frames->frames[5].budget_ns, ==, FG_NO_TIME);
  g_assert_true (isnan (local->counters[2].points[5].value));
  g_assert_cmpuint (local->n_markers, ==, 1);
  assert_near (fg_table_lookup (get_extra (gig, "intervals"), 0, "running_racks").number, 2);
  assert_near (fg_table_lookup (get_extra (gig, "intervals"), 0, "loaded_racks").number, 4);
}

static void
test_clock (void)
{
  g_autoptr (FgProfile) local = test_load ("cprh/local-time.cprh");
  g_autoptr (GByteArray) plain = inflate_short ();

  g_assert_cmpint (local->wall_clock_us, ==, G_GINT64_CONSTANT (1737321300) * G_USEC_PER_SEC);
  g_assert_cmpstr (fg_table_lookup (get_extra (local, "intervals"), 0, "system_time").text, ==,
                   "2025-01-19T21:15:00.0000000Z");

  /* The first interval is dated 2060, so the clock goes back after it. */
  put (plain, AT_FIRST_DATE, G_GUINT64_CONSTANT (650000000000000000), 8);
  g_autoptr (FgProfile) profile = try_load_inflated (plain, NULL);
  g_assert_true (test_has_warning (profile, "went back"));
  g_assert_cmpint (profile->frames->frames[2].start_ns, ==, 2 * FG_SECOND);
}

static void
test_units (void)
{
  /* With the last two no unit makes an interval a second long, so the typical load decides. */
  static const struct
  {
    guint64 numerator, denominator;
    gint64 cost_ns;
  } cases[] = {
    { 1, 10000000, 12 * FG_MS }, { 100, 1, 12 * FG_MS }, { 1, 3, 40 * FG_MS }, { 0, 5, 120 * FG_US }
  };
  g_autoptr (FgProfile) other = test_load ("cprh/other-units.cprh");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GByteArray) plain = inflate_short ();

      put (plain, AT_FACTOR, cases[i].numerator, 8);
      put (plain, AT_FACTOR + 8, cases[i].denominator, 8);
      g_autoptr (FgProfile) profile = try_load_inflated (plain, NULL);
      g_assert_cmpint (profile->frames->frames[1].cost_ns, ==, cases[i].cost_ns);
    }
  g_assert_true (test_has_warning (other, "a tick taken as 410.523 ns"));
  g_assert_true (isnan (get_stat (other, "process_cpu_pct", 1, 1)));
  g_assert_cmpstr (other->symbols[0].name, ==, "Audio cycle");
}

static void
test_given_tick (void)
{
  g_autofree char *path = test_data_path ("cprh/short.cprh");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FgSource) source = fg_source_new_for_file (file);
  g_autoptr (GHashTable) values = test_new_option_values ("tick-ns", "25");
  g_autoptr (GPtrArray) profiles = fg_load_profiles (source, &(FgLoadOptions){ .values = values }, NULL);
  const FgProfile *profile = g_ptr_array_index (profiles, 0);

  g_assert_cmpstrv (profile->option_ids, ((const char *[]){ "tick-ns", NULL }));
  g_assert_true (profile->has_assumed_time_unit);
  g_assert_cmpint (profile->frames->frames[1].cost_ns, ==, 3 * FG_MS);
  g_assert_cmpint (profile->duration_ns, ==, 3 * FG_SECOND);
}

static void
test_untimed_root (void)
{
  g_autoptr (GByteArray) plain = inflate_short ();

  put (plain, find_root (plain, 3) + 4, 0, 8);
  g_autoptr (FgProfile) profile = try_load_inflated (plain, NULL);
  g_assert_cmpint (profile->frames->frames[2].cost_ns, ==, 2800 * FG_US);
  g_assert_true (test_has_warning (profile, "its slowest part"));
}

static void
test_empty_and_newer (void)
{
  g_autoptr (FgProfile) empty = test_load ("cprh/empty.cprh");
  g_autoptr (GBytes) newer = test_data_bytes ("cprh/version2.cprh");
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (empty->frames->n_frames, ==, 0);
  g_assert_false (test_is_damaged (empty));
  g_assert_null (try_load (g_bytes_get_data (newer, NULL), g_bytes_get_size (newer), &error));
  g_assert_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED);
  g_assert_nonnull (strstr (error->message, "version 2"));
}

static void
test_impossible (void)
{
  g_autoptr (GByteArray) count = inflate_short ();
  g_autoptr (GByteArray) text = inflate_short ();
  g_autoptr (GByteArray) tree = inflate_short ();
  static const guint8 parent_of_one[25] = { [21] = 1 };
  gsize at_children = find_root (tree, 1) + 20;

  put (count, AT_INTERVAL_COUNT, G_MAXUINT32, 4);
  assert_refused (count, "count of intervals");
  put (count, AT_INTERVAL_COUNT, G_MAXINT32, 4);
  assert_refused (count, "count of intervals");
  put (text, AT_FIRST_SONG, G_GUINT64_CONSTANT (0x07ffffffff), 5);
  assert_refused (text, "impossible length");
  put (tree, at_children, G_MAXINT32, 4);
  assert_refused (tree, "count of ranges");
  put (tree, at_children, 1, 4);
  g_byte_array_set_size (tree, (guint) at_children + 4);
  for (guint i = 0; i < 2000; i++)
    g_byte_array_append (tree, parent_of_one, sizeof parent_of_one);
  assert_refused (tree, "impossible depth");
}

/* A cut file never passes for a whole one, and what it keeps is right. */
static void
test_prefixes (void)
{
  static const gint64 costs_ms[] = { 3, 12, 5 };
  g_autoptr (GBytes) bytes = test_data_bytes ("cprh/short.cprh");
  g_autoptr (GBytes) gig = test_data_bytes ("cprh/gig.cprh");
  g_autoptr (FgProfile) cut_gig = try_load (g_bytes_get_data (gig, NULL), 20000, NULL);
  gsize n_kept = 0;

  for (gsize size = 0; size < g_bytes_get_size (bytes); size++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (FgProfile) profile = try_load (g_bytes_get_data (bytes, NULL), size, &error);

      g_assert_true (profile != NULL ? test_is_damaged (profile) : error != NULL && n_kept == 0);
      if (profile == NULL)
        continue;
      g_assert_cmpuint (profile->frames->n_frames, >=, n_kept);
      n_kept = profile->frames->n_frames;
      for (gsize i = 0; i < MIN (n_kept, G_N_ELEMENTS (costs_ms)); i++)
        g_assert_cmpint (profile->frames->frames[i].cost_ns, ==, costs_ms[i] * FG_MS);
    }
  g_assert_cmpuint (n_kept, >=, 2);
  g_assert_cmpuint (cut_gig->frames->n_frames, ==, 92);
}

static void
test_any_byte_changed (void)
{
  for (gsize at = 0; at < SHORT_BYTES; at++)
    {
      g_autoptr (GByteArray) plain = inflate_short ();
      g_autoptr (GError) error = NULL;

      plain->data[at] ^= 0xff;
      g_autoptr (FgProfile) profile = try_load_inflated (plain, &error);
      g_assert_true ((profile == NULL) == (error != NULL));
      for (gsize i = 0; profile != NULL && i < profile->frames->n_frames; i++)
        g_assert_cmpint (profile->frames->frames[i].end_ns, >, profile->frames->frames[i].start_ns);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cprh/stats", test_stats);
  g_test_add_func ("/cprh/metric-rules", test_metric_rules);
  g_test_add_func ("/cprh/functions", test_functions);
  g_test_add_func ("/cprh/songs", test_songs);
  g_test_add_func ("/cprh/stops", test_stops);
  g_test_add_func ("/cprh/clock", test_clock);
  g_test_add_func ("/cprh/units", test_units);
  g_test_add_func ("/cprh/given-tick", test_given_tick);
  g_test_add_func ("/cprh/untimed-root", test_untimed_root);
  g_test_add_func ("/cprh/empty-and-newer", test_empty_and_newer);
  g_test_add_func ("/cprh/impossible", test_impossible);
  g_test_add_func ("/cprh/prefixes", test_prefixes);
  g_test_add_func ("/cprh/any-byte-changed", test_any_byte_changed);
  return g_test_run ();
}
