#include <glib/gstdio.h>
#include <string.h>

#include "fg-saved-ranges.h"
#include "test-folder.h"
#include "test-profile-text.h"

#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#endif

#define FOLDER "frameglass/ranges/"

static void
assert_ranges (const char *fingerprint, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) ranges = fg_saved_ranges_load (fingerprint, &error);
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_no_error (error);
  for (guint i = 0; i < ranges->len; i++)
    {
      const FgSavedRange *range = g_ptr_array_index (ranges, i);

      g_string_append_printf (text, "<%s|%s|%s>", range->name, range->range,
                              range->frame_by != NULL ? range->frame_by : "-");
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
put (const char *fingerprint, char *name, char *range, char *frame_by)
{
  g_autoptr (GError) error = NULL;

  g_assert_true (fg_saved_ranges_put (fingerprint, &(FgSavedRange){ name, range, frame_by }, &error));
  g_assert_no_error (error);
}

static void
plant (const char *path, const char *text)
{
  g_assert_no_errno (g_mkdir_with_parents (FOLDER, 0700));
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

/* Removes the file too. */
static void
assert_file (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
  g_assert_no_errno (g_remove (path));
}

static void
test_round_trip (void)
{
  assert_ranges ("a", "");
  put ("a", " [é]=\\;\n# ", "1-2", "tick");
  put ("a", "all", "", NULL);
  assert_ranges ("a", "< [é]=\\;\n# |1-2|tick><all||->");
  assert_ranges ("another", "");
  put ("a", " [é]=\\;\n# ", "3", NULL);
  assert_ranges ("a", "< [é]=\\;\n# |3|-><all||->");
  g_assert_true (fg_saved_ranges_remove ("a", " [é]=\\;\n# ", NULL));
  g_assert_true (fg_saved_ranges_remove ("a", "absent", NULL));
  put ("a", "last", "4", NULL);
  assert_ranges ("a", "<all||-><last|4|->");
  g_assert_no_errno (g_remove (FOLDER "a.ini"));
}

static char *version_1;

static void
test_version_1 (void)
{
  plant (FOLDER "b.ini", version_1);
  assert_ranges ("b", "<Boss fight|120-480|->< Chargement [é]\n2|3,7-9|Game.tick>");
  assert_file (FOLDER "b.ini", version_1);
}

static void
test_damaged (void)
{
  static const char *const texts[] = { "", "\377junk", "[Frameglass Ranges]\nVersion=x\n",
                                       "[Frameglass Ranges]\nVersion=1\n[Range 1]\nName=a\n" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;

      plant (FOLDER "c.ini", texts[i]);
      g_assert_null (fg_saved_ranges_load ("c", &error));
      g_assert_error (error, FG_STORE_ERROR, FG_STORE_ERROR_DAMAGED);
      g_assert_nonnull (strstr (error->message, "c.ini.damaged-1"));
      assert_ranges ("c", "");

      plant (FOLDER "c.ini", "damaged again");
      put ("c", "new", "1", NULL);
      assert_ranges ("c", "<new|1|->");
      assert_file (FOLDER "c.ini.damaged-1", texts[i]);
      assert_file (FOLDER "c.ini.damaged-2", "damaged again");
    }
  g_assert_no_errno (g_remove (FOLDER "c.ini"));
}

static void
test_newer (void)
{
  const char *text = "[Frameglass Ranges]\nVersion=2\nanything at all\n";
  GError *errors[3] = { NULL };

  plant (FOLDER "d.ini", text);
  g_assert_null (fg_saved_ranges_load ("d", &errors[0]));
  g_assert_false (fg_saved_ranges_put ("d", &(FgSavedRange){ "a", "1" }, &errors[1]));
  g_assert_false (fg_saved_ranges_remove ("d", "a", &errors[2]));
  for (gsize i = 0; i < G_N_ELEMENTS (errors); i++)
    {
      g_assert_error (errors[i], FG_STORE_ERROR, FG_STORE_ERROR_NEWER);
      g_error_free (errors[i]);
    }
  assert_file (FOLDER "d.ini", text);
}

/* Here a folder stands where the file should be. What cannot be read might be sound, so it stays. */
static void
test_unreadable (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (g_mkdir_with_parents (FOLDER "f.ini", 0700));
  g_assert_false (fg_saved_ranges_put ("f", &(FgSavedRange){ "a", "1" }, &error));
  g_assert_error (error, FG_STORE_ERROR, FG_STORE_ERROR_FAILED);
  g_assert_no_errno (g_rmdir (FOLDER "f.ini"));
}

#ifdef G_OS_UNIX
static void
test_full_disk (void)
{
  g_autoptr (GError) error = NULL;
  struct rlimit before;

  plant (FOLDER "g.ini", version_1);
  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &before));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 5, before.rlim_max }));
  fg_saved_ranges_put ("g", &(FgSavedRange){ "a", "1" }, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &before));
  g_assert_error (error, FG_STORE_ERROR, FG_STORE_ERROR_FAILED);
  assert_file (FOLDER "g.ini", version_1);
}
#endif

static gpointer
put_ten (gpointer prefix)
{
  for (guint i = 0; i < 10; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s%u", (char *) prefix, i);

      put ("e", name, "1", NULL);
    }
  return NULL;
}

static void
test_threads (void)
{
  GThread *other = g_thread_new ("other", put_ten, "x");

  put_ten ("y");
  g_thread_join (other);

  g_autoptr (GPtrArray) ranges = fg_saved_ranges_load ("e", NULL);
  g_assert_cmpuint (ranges->len, ==, 20);
  g_assert_no_errno (g_remove (FOLDER "e.ini"));
}

/* Users' files are named by these, so they must never change. */
static void
test_fingerprint (void)
{
  static const char *const cases[][2] = {
    { "f:0-5 #w g:1-9", "dd0ae1e12449cb5e" }, { "renamed:1-9 #other f:0-5", "dd0ae1e12449cb5e" },
    { "f:0-6 #w g:1-9", "625bb0feaa6743df" }, { "*f:0-1 *g:1-2", "79e2d6cc4a6c30b9" },
    { "|:0-5 |:5-9", "cb9adc2817f1d8fa" },    { "|:0-4 |:4-9", "efae9f5a0a1b7b17" },
    { "!m:0 !n:3", "1753f1671f6fb6c3" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FgProfile) profile = test_profile_from_text (cases[i][0], FG_MS);
      g_autofree char *fingerprint = fg_profile_dup_fingerprint (profile);

      g_assert_cmpstr (fingerprint, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autofree char *sample = g_test_build_filename (G_TEST_DIST, "data", "store", "version-1.ini", NULL);
  g_assert_true (g_file_get_contents (sample, &version_1, NULL, NULL));
  test_enter_new_folder ();

  g_autofree char *folder = g_get_current_dir ();
  g_setenv ("XDG_DATA_HOME", folder, TRUE);
  g_assert_cmpstr (g_get_user_data_dir (), ==, folder);
  g_test_add_func ("/saved-ranges/round-trip", test_round_trip);
  g_test_add_func ("/saved-ranges/version-1", test_version_1);
  g_test_add_func ("/saved-ranges/damaged", test_damaged);
  g_test_add_func ("/saved-ranges/newer", test_newer);
  g_test_add_func ("/saved-ranges/unreadable", test_unreadable);
#ifdef G_OS_UNIX
  g_test_add_func ("/saved-ranges/full-disk", test_full_disk);
#endif
  g_test_add_func ("/saved-ranges/threads", test_threads);
  g_test_add_func ("/saved-ranges/fingerprint", test_fingerprint);

  int status = g_test_run ();
  g_rmdir (FOLDER);
  test_remove_folder ();
  g_free (version_1);
  return status;
}
