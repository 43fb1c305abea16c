#include "test-folder.h"

#include <glib/gstdio.h>

static char *folder;

void
test_enter_new_folder (void)
{
  folder = g_dir_make_tmp ("frameglass-test-XXXXXX", NULL);
  g_assert_nonnull (folder);
  g_assert_no_errno (g_chdir (folder));
}

/* Any folders within it must be empty. */
void
test_remove_folder (void)
{
  GDir *listing = g_dir_open (folder, 0, NULL);

  for (const char *name = NULL; (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_assert_no_errno (g_remove (path));
    }
  g_dir_close (listing);
  g_assert_no_errno (g_chdir (g_get_tmp_dir ()));
  g_assert_no_errno (g_rmdir (folder));
  g_clear_pointer (&folder, g_free);
}
