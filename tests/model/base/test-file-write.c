/* Writing a file whole or not at all. Each test runs in a new folder that holds the file "old". */
#include <glib/gstdio.h>

#include "fg-file-write.h"
#include "test-folder.h"

#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

#define NEW_TEXT "the new contents"

static void
enter_folder (gpointer unused, gconstpointer data)
{
  test_enter_new_folder ();
  g_assert_true (g_file_set_contents ("old", "old", -1, NULL));
}

static void
leave_folder (gpointer unused, gconstpointer data)
{
  test_remove_folder ();
}

/* @input: (nullable) */
static GError *
save (const char *path, const char *input)
{
  g_autoptr (GFile) target = g_file_new_for_path (path);
  g_autoptr (GBytes) bytes = g_bytes_new_static (NEW_TEXT, sizeof NEW_TEXT - 1);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);
  GError *error = NULL;

  if (input != NULL)
    g_ptr_array_add (inputs, g_file_new_for_path (input));

  gboolean was_saved = fg_file_write (target, bytes, inputs, &error);
  g_assert_cmpint (was_saved, ==, error == NULL);
  return error;
}

static void
assert_refused (const char *path, const char *input, GIOErrorEnum code)
{
  g_autoptr (GError) error = save (path, input);

  g_assert_error (error, G_IO_ERROR, (int) code);
}

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static guint
count_files (void)
{
  g_autoptr (GDir) folder = g_dir_open (".", 0, NULL);
  guint count = 0;

  while (g_dir_read_name (folder) != NULL)
    count++;
  return count;
}

static void
test_new_and_replaced (gpointer unused, gconstpointer data)
{
  g_assert_null (save ("new", "old"));
  g_assert_null (save ("old", "new"));
  assert_holds ("new", NEW_TEXT);
  assert_holds ("old", NEW_TEXT);
  g_assert_cmpuint (count_files (), ==, 2);
}

static void
test_no_place (gpointer unused, gconstpointer data)
{
  assert_refused ("missing/new", NULL, G_IO_ERROR_NOT_FOUND);
  assert_refused (".", NULL, G_IO_ERROR_IS_DIRECTORY);
  g_assert_cmpuint (count_files (), ==, 1);
}

#ifdef G_OS_UNIX
static void
test_input_under_any_name (gpointer unused, gconstpointer data)
{
  static const char *const names[] = { "old", "./old", "soft", "hard", "here/old" };

  g_assert_no_errno (symlink ("old", "soft"));
  g_assert_no_errno (symlink (".", "here"));
  g_assert_no_errno (link ("old", "hard"));
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    for (gsize k = 0; k < G_N_ELEMENTS (names); k++)
      {
        assert_refused (names[i], names[k], G_IO_ERROR_EXISTS);
        assert_holds (names[i], "old");
      }
}

static void
test_through_link (gpointer unused, gconstpointer data)
{
  g_assert_no_errno (symlink ("old", "soft"));
  g_assert_null (save ("soft", NULL));
  g_assert_true (g_file_test ("soft", G_FILE_TEST_IS_SYMLINK));
  assert_holds ("old", NEW_TEXT);
}

static void
test_stays_private (gpointer unused, gconstpointer data)
{
  GStatBuf status;

  g_assert_no_errno (g_chmod ("old", 0600));
  g_assert_null (save ("old", NULL));
  g_assert_no_errno (g_stat ("old", &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0600);
}

static void
test_mode_outlasts_umask (gpointer unused, gconstpointer data)
{
  mode_t old_umask = umask (022);
  GStatBuf status;

  g_assert_no_errno (g_chmod ("old", 0664));
  g_assert_no_errno (symlink ("old", "soft"));
  g_assert_null (save ("soft", NULL));
  g_assert_null (save ("new", NULL));
  umask (old_umask);

  g_assert_no_errno (g_stat ("old", &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0664);
  g_assert_no_errno (g_stat ("new", &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0644);
}

/* A limit on the size of files stands in for a disk that fills up part of the way. */
static void
test_failure_midway (gpointer unused, gconstpointer data)
{
  struct rlimit before;

  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &before));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 5, before.rlim_max }));
  g_autoptr (GError) replacing = save ("old", NULL);
  g_autoptr (GError) creating = save ("new", NULL);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &before));

  g_assert_nonnull (replacing);
  g_assert_nonnull (creating);
  assert_holds ("old", "old");
  g_assert_cmpuint (count_files (), ==, 1);
}
#endif

static void
add_test (const char *path, GTestFixtureFunc function)
{
  g_test_add_vtable (path, 0, NULL, enter_folder, function, leave_folder);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/save/new-and-replaced", test_new_and_replaced);
  add_test ("/save/no-place", test_no_place);
#ifdef G_OS_UNIX
  add_test ("/save/input-under-any-name", test_input_under_any_name);
  add_test ("/save/through-link", test_through_link);
  add_test ("/save/stays-private", test_stays_private);
  add_test ("/save/mode-outlasts-umask", test_mode_outlasts_umask);
  add_test ("/save/failure-midway", test_failure_midway);
#endif
  return g_test_run ();
}
