#include "fg-paths.h"

#include <string.h>

/* Returns: (transfer full) */
GFile *
fg_file_new_for_argument (const char *path)
{
  g_autofree char *resolved = fg_resolve_parents (path, NULL);

  return g_file_new_for_path (resolved);
}

/**
 * fg_file_new_for_path_or_uri:
 * @folder: (nullable): where a relative path starts, if not in the current folder
 *
 * GIO takes any name with a colon, such as "trace-12:30.json", for a URI. Here a URI also needs a slash
 * after its scheme, and must not be the path of a file that exists.
 *
 * Returns: (transfer full)
 */
GFile *
fg_file_new_for_path_or_uri (const char *argument, const char *folder)
{
  g_autofree char *resolved = fg_resolve_parents (argument, folder);
  g_autofree char *path = g_canonicalize_filename (resolved, folder);
  const char *scheme = g_uri_peek_scheme (argument);
  gboolean is_uri = scheme != NULL && argument[strlen (scheme) + 1] == '/' && !g_path_is_absolute (argument)
                    && !g_file_test (path, G_FILE_TEST_EXISTS);

  return is_uri ? g_file_new_for_uri (argument) : g_file_new_for_path (path);
}
