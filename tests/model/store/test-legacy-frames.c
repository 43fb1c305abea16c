/* Marks that version 0.1 did not know give frames, and leave its stored ranges within reach. */
#include "fg-saved-ranges.h"
#include "test-load.h"
#include "test-profile-text.h"

typedef struct
{
  const char *path;
  const char *file;
  const char *fingerprint; /* as version 0.1 gave it */
} LegacyCase;

static const LegacyCase legacy_cases[] = {
  { "/legacy-frames/bevy", "chrome/bevy-update.json", "e199f75983bc489c" },
  { "/legacy-frames/numbered", "chrome/numbered-frames.json", "709a773238772c0d" },
};

static void
test_legacy (gconstpointer data)
{
  const LegacyCase *row = data;
  g_autofree char *path = test_data_path (row->file);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FgSource) source = fg_source_new_for_file (file);
  g_autoptr (GPtrArray) runs = fg_load_profiles (source, &(FgLoadOptions){ .is_legacy = TRUE }, NULL);
  const FgProfile *legacy = g_ptr_array_index (runs, 0);
  g_autofree char *fingerprint = fg_profile_dup_fingerprint (legacy);
  g_autoptr (FgProfile) profile = test_load (row->file);

  g_assert_cmpstr (fingerprint, ==, row->fingerprint);
  g_assert_cmpuint (legacy->frames->n_frames, ==, 0);
  g_assert_cmpuint (profile->frames->n_frames, ==, 6);
  g_assert_true (profile->differs_from_legacy);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  TEST_ADD_CASES (legacy_cases, test_legacy);
  return g_test_run ();
}
