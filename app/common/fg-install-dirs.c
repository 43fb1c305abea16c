#include "fg-install-dirs.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "fg-locale.h"
#include "fg-process.h"

/* Returns the folder @built when run from a build tree, or else @installed. Each is absolute, or relative
 * to the program's folder. */
static char *
dup_folder (const char *program, const char *built, const char *installed)
{
  g_autofree char *path = fg_process_dup_path ();

  if (path == NULL)
    path = g_find_program_in_path (program);

  g_autofree char *name = g_canonicalize_filename (path != NULL ? path : program, NULL);
  g_autofree char *folder = g_path_get_dirname (name);
  g_autofree char *build_mark = g_build_filename (folder, "..", "meson-info", NULL);
  return g_canonicalize_filename (g_file_test (build_mark, G_FILE_TEST_IS_DIR) ? built : installed, folder);
}

/* @program is argv[0].
 * Returns: (transfer full) */
char *
fg_places_dup_schema_folder (const char *program)
{
  return dup_folder (program, "../data", FG_SCHEMAS_FROM_BIN);
}

/* @program is argv[0].
 * Returns: (transfer full) */
char *
fg_places_dup_manual_folder (const char *program)
{
  return dup_folder (program, "../data/manual", FG_MANUAL_FROM_BIN);
}

/* @program is argv[0]. */
void
fg_start_translations (const char *program)
{
  g_autofree char *folder = dup_folder (program, "../po", FG_LOCALE_FROM_BIN);

  (void) setlocale (LC_ALL, "");
  fg_locale_bind_translations (folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
