#include <glib/gstdio.h>
#include <string.h>

#include "fg-error.h"
#include "fg-saved-ranges.h"
#include "test-load.h"

#define TWO_FUNCTIONS "mod,function,exclusive_ms\nA,f,1.5\nB,f,2\n"

static const FgTrack *
find_track (const FgProfile *profile, FgTrackKind kind)
{
  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (profile->tracks[i].kind == kind)
      return &profile->tracks[i];
  g_assert_not_reached ();
}

static const FgSymbol *
get_symbol (const FgProfile *profile, const FgBucketEntry *entry)
{
  return &profile->symbols[profile->nodes[entry->node].symbol];
}

static const FgBucketEntry *
find_entry (const FgProfile *profile, const char *mod, const char *name)
{
  const FgTrack *track = find_track (profile, FG_TRACK_SUMMARY);

  for (gsize i = 0; i < track->buckets[0].n_entries; i++)
    {
      const FgSymbol *symbol = get_symbol (profile, &track->entries[i]);

      if (g_strcmp0 (symbol->group, mod) == 0 && g_str_equal (symbol->name, name))
        return &track->entries[i];
    }
  g_assert_not_reached ();
}

static double
sum_self_us (const FgProfile *profile)
{
  const FgTrack *track = find_track (profile, FG_TRACK_SUMMARY);
  double sum_ns = 0;

  for (gsize i = 0; i < track->buckets[0].n_entries; i++)
    sum_ns = fg_add_known (sum_ns, track->entries[i].self_ns);
  return sum_ns / 1e3;
}

static const FgCounter *
find_counter (const FgProfile *profile, const char *name)
{
  for (guint32 i = 0; i < profile->n_counters; i++)
    if (g_str_equal (profile->counters[i].name, name))
      return &profile->counters[i];
  g_assert_not_reached ();
}

static void
assert_only_notes (const FgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_warnings; i++)
    g_assert_cmpstr (profile->warnings[i].is_note ? NULL : profile->warnings[i].text, ==, NULL);
}

static void
assert_frames (const FgProfile *profile, gsize count, gint64 length_us, gint64 cost_us)
{
  gint64 length_ns = 0;
  gint64 cost_ns = 0;

  g_assert_cmpuint (profile->frames->n_frames, ==, count);
  g_assert_cmpint (profile->frames->cost_kind, ==, FG_COST_SCRIPT_TIME);
  for (gsize i = 0; i < count; i++)
    {
      length_ns += profile->frames->frames[i].end_ns - profile->frames->frames[i].start_ns;
      cost_ns += profile->frames->frames[i].cost_ns;
    }
  g_assert_cmpint (length_ns, ==, length_us * FG_US);
  g_assert_cmpint (cost_ns, ==, cost_us * FG_US);
}

/* @files: names and contents in turn. Loads @target from a folder of them, which is then removed. */
static FgProfile *
load_folder_as (const char *const *files, const char *target, const char *key_file, gboolean is_legacy,
                GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("frameglass-XXXXXX", NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, target, NULL);
  g_autoptr (GFile) keys = key_file != NULL ? g_file_new_build_filename (folder, key_file, NULL) : NULL;
  g_autoptr (FgSource) source = fg_source_new_for_file (file);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; files[i] != NULL; i += 2)
    {
      char *path = g_build_filename (folder, files[i], NULL);

      g_assert_true (g_file_set_contents_full (path, files[i + 1], -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
      g_ptr_array_add (paths, path);
    }

  g_autofree char *keys_uri = keys != NULL ? g_file_get_uri (keys) : NULL;
  g_autoptr (GHashTable) values = test_new_option_values ("columns", keys_uri);
  g_autoptr (GPtrArray) profiles =
      fg_load_profiles (source, &(FgLoadOptions){ .values = values, .is_legacy = is_legacy }, error);
  for (guint i = 0; i < paths->len; i++)
    g_assert_cmpint (g_remove (g_ptr_array_index (paths, i)), ==, 0);
  g_assert_cmpint (g_rmdir (folder), ==, 0);
  return profiles != NULL ? g_object_ref (g_ptr_array_index (profiles, 0)) : NULL;
}

static FgProfile *
load_folder (const char *const *files, const char *target, const char *key_file, GError **error)
{
  return load_folder_as (files, target, key_file, FALSE, error);
}

#define FILES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static void
test_summary (void)
{
  g_autoptr (FgProfile) profile = test_load ("redprofiler/capture-a");
  const FgBucketEntry *update = find_entry (profile, "NeonCompass", "NeonCompass.Dial::Update;Float");
  const FgBucketEntry *hook = find_entry (profile, "cet:PocketRadio", "modules/tuner.lua:44");
  const FgBucketEntry *vanilla = find_entry (profile, "Vanilla", "Vanilla");

  assert_only_notes (profile);
  g_assert_cmpuint (profile->n_extras, ==, 12);
  g_assert_cmpfloat (sum_self_us (profile), ==, 7757858);
  g_assert_cmpfloat (update->self_ns, ==, 1225238e3);
  g_assert_cmpfloat (update->total_ns, ==, 3190329e3);
  g_assert_cmpstr (get_symbol (profile, update)->family, ==, "RedScript");
  g_assert_cmpfloat (hook->worker_ns, ==, 129061e3);
  g_assert_cmpstr (get_symbol (profile, hook)->file, ==, "modules/tuner.lua");
  g_assert_cmpstr (get_symbol (profile, hook)->family, ==, "CET");
  g_assert_cmpuint (profile->nodes[hook->node].depth, ==, 3);
  g_assert_cmpfloat (vanilla->total_ns, ==, 5940106e3);
  g_assert_cmpuint (get_symbol (profile, vanilla)->flags, ==, FG_SYMBOL_CONTAINER);
}

static void
test_timeline (void)
{
  g_autoptr (FgProfile) profile = test_load ("redprofiler/capture-a/summary.txt");
  const FgTrack *spikes = find_track (profile, FG_TRACK_BUCKETED);
  const FgCounter *leak = find_counter (profile, "TrophyLedger: live objects");

  assert_frames (profile, 3600, 58687000, 7757858);
  g_assert_true (spikes->is_partial);
  g_assert_cmpuint (spikes->n_buckets, ==, 10);
  g_assert_cmpint (spikes->buckets[0].start_ns, ==, profile->frames->frames[239].start_ns);
  g_assert_cmpint (spikes->buckets[0].end_ns - spikes->buckets[0].start_ns, ==, 77 * FG_MS);
  g_assert_cmpfloat (spikes->entries[0].self_ns, ==, 61e6);
  g_assert_true (get_symbol (profile, &spikes->entries[0])
                 == get_symbol (profile, find_entry (profile, "Café Noir", "Kiosk::OnAttach;")));
  g_assert_cmpuint (leak->n_points, ==, 58);
  g_assert_cmpfloat (leak->points[57].value, ==, 2132);
  g_assert_cmpfloat (find_counter (profile, "Lua heap")->points[0].value, ==, 50380 * 1024);
}

static void
test_other_headers (void)
{
  g_autofree char *path = test_data_path ("redprofiler/capture-b/frames.csv");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FgSource) source = fg_source_new_for_file (file);
  g_autoptr (GPtrArray) profiles = fg_load_profiles (source, NULL, NULL);
  g_autoptr (GPtrArray) inputs = fg_source_dup_inputs (source);
  const FgProfile *profile = g_ptr_array_index (profiles, 0);

  assert_only_notes (profile);
  assert_frames (profile, 1800, 19009430, 3248943);
  g_assert_cmpfloat (sum_self_us (profile), ==, 3248943);
  g_assert_cmpint (profile->frames->frames[0].number, ==, 184220);
  g_assert_cmpint (find_track (profile, FG_TRACK_BUCKETED)->buckets[0].start_ns, ==,
                   profile->frames->frames[899].start_ns);
  g_assert_cmpuint (inputs->len, ==, 9);
}

static void
test_saved_by_spreadsheet (void)
{
  static const char *const texts[] = {
    "Name,SelfTime (µs)\nCafé,1234500\n",
    "My mods;;\r\n;;\r\nmod;exclusive_ms;\r\nCaf\xe9;1.234,5;\r\n",
    "\xef\xbb\xbfsep=;\nmod;exclusive_ms\nCafé;1234,5\n",
    "exclusive_ms_per_frame\tOwner\texclusive_ms\r9\tCafé\t1234.5\r",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (FgProfile) profile =
          load_folder (FILES ("Mods (1).csv", texts[i]), "Mods (1).csv", NULL, NULL);
      const FgBucketEntry *entry = find_entry (profile, "Café", "Café");

      assert_only_notes (profile);
      g_assert_cmpfloat (entry->self_ns, ==, 1234.5e6);
      g_assert_true (isnan (entry->calls));
      g_assert_cmpuint (get_symbol (profile, entry)->flags, ==, 0);
    }
}

static void
test_bad_files (void)
{
  g_autoptr (FgProfile) profile = load_folder (
      FILES ("functions.csv", "", "MODS.CSV", "mod,self_ms\nA,3\nB,lots\nCET,2\n", "cet_functions.csv",
             "cet_mod,source,line,self_ms\nL,a.lua,1,2\n", "frames.csv", "when,what\n1,2\n"),
      "functions.csv", NULL, NULL);

  g_assert_cmpfloat (sum_self_us (profile), ==, 5000);
  g_assert_true (test_has_warning (profile, "functions.csv was not used"));
  g_assert_true (test_has_warning (profile, "when, what"));
  g_assert_true (test_has_warning (profile, "spikes.csv is missing"));
  g_assert_true (test_has_warning (profile, "mods.csv, line 3"));
  g_assert_cmpuint (profile->n_extras, ==, 3);
}

static void
test_row_of_totals (void)
{
  static const char *const texts[] = { "mod,self_ms\nA,6\nTotal,6\n", "mod,self_ms\nA,1\nB,2\nC,3\nSumme,6\n",
                                       "mod,self_ms\nA,3\nB,3\n" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (FgProfile) profile = load_folder (FILES ("mods.csv", texts[i]), "mods.csv", NULL, NULL);

      g_assert_cmpfloat (sum_self_us (profile), ==, 6000);
      g_assert_cmpint (test_has_warning (profile, "totals"), ==, i < 2);
    }
}

static void
test_spikes_by_stamp (void)
{
  g_autoptr (FgProfile) profile = load_folder (FILES ("functions.csv", TWO_FUNCTIONS, "frames.csv",
                                                      "time_s,script_ms\n0.02,9\n0,1\n0.01,1\n", "spikes.csv",
                                                      "t,mod,ms\n0.019,A,8\n5,A,1\n"),
                                               ".", NULL, NULL);
  const FgTrack *spikes = find_track (profile, FG_TRACK_BUCKETED);

  assert_frames (profile, 3, 30000, 11000);
  g_assert_cmpuint (spikes->n_buckets, ==, 1);
  g_assert_cmpuint (spikes->buckets[0].n_entries, ==, 1);
  g_assert_cmpint (spikes->buckets[0].start_ns, ==, 20 * FG_MS);
  g_assert_true (test_has_warning (profile, "spikes.csv, line 3"));
}

static void
test_key_file (void)
{
  const char *table = "mod,function,Own cost\nA,f,250\n";
  const char *keys = "[functions.csv]\nself=Own cost\nself.unit=us\n";
  g_autoptr (GError) unknown = NULL;
  g_autoptr (GError) misspelt = NULL;
  g_autoptr (FgProfile) beside = load_folder (FILES ("functions.csv", table, "frameglass-columns.ini", keys),
                                              "functions.csv", NULL, NULL);
  g_autoptr (FgProfile) chosen =
      load_folder (FILES ("functions.csv", table, "my.ini", keys), "functions.csv", "my.ini", NULL);

  g_assert_cmpfloat (sum_self_us (beside), ==, 250);
  g_assert_cmpfloat (sum_self_us (chosen), ==, 250);
  g_assert_null (load_folder (FILES ("functions.csv", table), "functions.csv", NULL, &unknown));
  g_assert_nonnull (strstr (unknown->message, "mod, function, Own cost"));
  g_assert_null (
      load_folder (FILES ("functions.csv", TWO_FUNCTIONS, "my.ini", "[functions.csv]\nself.unit=kb\n"),
                   "functions.csv", "my.ini", &misspelt));
  g_assert_nonnull (strstr (misspelt->message, "self.unit"));
  g_assert_error (misspelt, FG_LOAD_ERROR, FG_LOAD_ERROR_OPTION_FILE);
  g_assert_error (unknown, FG_LOAD_ERROR, FG_LOAD_ERROR_UNSUPPORTED);
}

static void
test_other_folders (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (
      load_folder (FILES ("GRSP_functions.csv", TWO_FUNCTIONS, "summary.txt", "x"), ".", NULL, &error));
  g_assert_nonnull (strstr (error->message, "folder"));
}

#define HEADER "mod,file,line,class,function,calls,exclusive_ms,inclusive_ms,max_ms\n"

static void
test_names_hold_their_class (void)
{
  const char *functions = HEADER "A,a.reds,4,Tick,Call;,1,1,1,1\nA,a.reds,9,Tock,Call;,1,2,2,2\n"
                                 "A,a.reds,12,,IsLit;Bool,1,3,3,3\nA,a.reds,20,Door,wrapper$7,1,4,4,4\n";
  g_autoptr (FgProfile) profile = load_folder (
      FILES ("functions.csv", functions, "frames.csv", "frame,time_s,script_ms\n0,0,9\n1,0.02,1\n",
             "spikes.csv",
             "frame,mod,class,function,ms\n0,A,Tock,Call;,2\n0,A,,Tick::Call;,1\n0,A,,wrapper$7,4\n"),
      ".", NULL, NULL);
  const FgTrack *spikes = find_track (profile, FG_TRACK_BUCKETED);
  static const char *const names[] = { "Tock::Call;", "Tick::Call;", "Door::wrapper:20" };

  g_assert_cmpfloat (find_entry (profile, "A", "Tock::Call;")->self_ns, ==, 2e6);
  g_assert_cmpfloat (find_entry (profile, "A", "IsLit;Bool")->self_ns, ==, 3e6);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_true (get_symbol (profile, &spikes->entries[i])
                   == get_symbol (profile, find_entry (profile, "A", names[i])));
}

static void
test_wrappers_stay_apart (void)
{
  g_autoptr (FgProfile) profile =
      load_folder (FILES ("functions.csv",
                          HEADER "A,a.reds,4,Door,wrapper$1,1,1,1,1\nA,a.reds,9,Door,wrapper$2,1,2,2,2\n"
                                 "A,a.reds,12,Door,wrapper$3,1,3,3,3\nA,a.reds,12,Door,wrapper$4,1,4,4,4\n"
                                 "A,a.reds,,Door,wrapper$5,1,5,5,5\nA,,4,Door,wrapper$6,1,6,6,6\n"),
                   "functions.csv", NULL, NULL);
  static const char *const names[] = { "Door::wrapper:4", "Door::wrapper:9", "Door::wrapper$3",
                                       "Door::wrapper$4", "Door::wrapper$5", "Door::wrapper$6" };

  assert_only_notes (profile);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_cmpfloat (find_entry (profile, "A", names[i])->self_ns, ==, (i + 1) * 1e6);
}

static void
test_several_captures_in_a_table (void)
{
  g_autoptr (FgProfile) profile = load_folder (
      FILES ("both.csv", "capture,cet_mod,source,line,exclusive_ms\nx,L,init.lua,3,1\ny,L,init.lua,3,2\n"),
      "both.csv", NULL, NULL);

  g_assert_cmpfloat (find_entry (profile, "cet:L", "init.lua:3")->self_ns, ==, 1e6);
  g_assert_cmpfloat (sum_self_us (profile), ==, 3000);
  g_assert_true (test_has_warning (profile, "several captures"));
}

static void
assert_fingerprint (const FgProfile *profile, const char *expected)
{
  g_autofree char *fingerprint = fg_profile_dup_fingerprint (profile);

  g_assert_cmpstr (fingerprint, ==, expected);
}

static void
test_released_fingerprints (void)
{
  g_autoptr (FgProfile) first = test_load ("redprofiler/capture-a");
  g_autoptr (FgProfile) second = test_load ("redprofiler/capture-b");

  assert_fingerprint (first, "bc2753f2a6053813");
  assert_fingerprint (second, "ee7d6e36be2cbb40");
}

/* The first release opened the capture instead. */
static void
test_renamed_table_in_a_capture (void)
{
  const char *renamed = HEADER "A,a.reds,4,,f,1,7,7,7\n";
  const char *const *files = FILES ("functions.csv", TWO_FUNCTIONS, "summary.txt", "x", "old.csv", renamed);
  g_autoptr (FgProfile) table = load_folder (files, "old.csv", NULL, NULL);
  g_autoptr (FgProfile) legacy = load_folder_as (files, "old.csv", NULL, TRUE, NULL);

  g_assert_cmpfloat (sum_self_us (table), ==, 7000);
  g_assert_true (table->differs_from_legacy);
  assert_fingerprint (legacy, "769625e19c8e3466");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/redprofiler/summary", test_summary);
  g_test_add_func ("/redprofiler/timeline", test_timeline);
  g_test_add_func ("/redprofiler/other-headers", test_other_headers);
  g_test_add_func ("/redprofiler/saved-by-spreadsheet", test_saved_by_spreadsheet);
  g_test_add_func ("/redprofiler/bad-files", test_bad_files);
  g_test_add_func ("/redprofiler/row-of-totals", test_row_of_totals);
  g_test_add_func ("/redprofiler/spikes-by-stamp", test_spikes_by_stamp);
  g_test_add_func ("/redprofiler/key-file", test_key_file);
  g_test_add_func ("/redprofiler/other-folders", test_other_folders);
  g_test_add_func ("/redprofiler/names-hold-their-class", test_names_hold_their_class);
  g_test_add_func ("/redprofiler/wrappers-stay-apart", test_wrappers_stay_apart);
  g_test_add_func ("/redprofiler/several-captures-in-a-table", test_several_captures_in_a_table);
  g_test_add_func ("/redprofiler/released-fingerprints", test_released_fingerprints);
  g_test_add_func ("/redprofiler/renamed-table-in-a-capture", test_renamed_table_in_a_capture);
  return g_test_run ();
}
