#include "fg-paths.h"

#include <stdlib.h>

/**
 * fg_resolve_parents:
 * @folder: (nullable): where a relative @path starts, if not in the current folder
 *
 * GFile takes ".." away as text, which after a symbolic link is another file than the shell's. Windows
 * itself does as GFile does.
 *
 * Returns: (transfer full): @path, with all up to its last ".." resolved as the system would
 */
char *
fg_resolve_parents (const char *path, const char *folder)
{
#ifdef G_OS_UNIX
  g_autofree char *padded = g_strconcat ("/", path, "/", NULL);
  const char *last = g_strrstr (padded, "/../");

  if (last != NULL)
    {
      g_autofree char *head = g_strndup (path, (gsize) (last - padded) + 2);
      g_autofree char *start = folder != NULL && !g_path_is_absolute (head)
                                   ? g_build_filename (folder, head, NULL)
                                   : g_strdup (head);
      g_autofree char *real = realpath (start, NULL);

      if (real != NULL)
        return g_build_filename (real, path + (last - padded) + 2, NULL);
    }
#endif
  return g_strdup (path);
}

/* Returns: (transfer full) */
GFile *
fg_file_new_for_argument (const char *path)
{
  g_autofree char *resolved = fg_resolve_parents (path, NULL);

  return g_file_new_for_path (resolved);
}
