#include "fg-hide-folders.h"

#include <string.h>

/* A profile may come from another system, so the paths of all systems are looked for. */
#define SLASH "[/\\\\]"
#define WORD_START "(?<![^\\s(\\[{\"'“„‘«=@,;:!（：])"
#define ROOT                                                                                                 \
  "(?:" WORD_START "(?:[a-z][a-z-]+:///(?:[A-Za-z]:/)?|(?:\\\\\\\\\\?\\\\|\\\\\\?\\?\\\\)?[A-Za-z]:" SLASH   \
  "+|~?/(?![/ ])|\\\\\\\\|\\\\Device\\\\)|(?:\\.\\." SLASH ")+|" SLASH "(?=(?:home|Users)" SLASH "))"
/* A folder's name may hold spaces, but a space after "name.c" or "name.c:12" ends the path. */
#define FOLDER "(?:(?!(?:\\.[A-Za-z]\\w{0,9}|:\\d+)[)\\]”]?[,.:;]? )[^/\\\\<>|\"“”\\n])++(?<! )" SLASH "+"
/* Sentences leave out the middle of a long name, which may take a path's root or its last slash. */
#define CUT_ROOT "…(?=[^/\\\\<>\\n]*" SLASH "[^/\\\\ ]*(?:" SLASH "|\\.[A-Za-z]))"
#define CUT_END "(?:[^/\\\\ …]*…)?"

static GRegex *
get_folders_pattern (void)
{
  static GRegex *pattern;

  if (g_once_init_enter (&pattern))
    g_once_init_leave (&pattern, g_regex_new ("(?:" ROOT "|" CUT_ROOT ")(?:" FOLDER ")+" CUT_END,
                                              G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL));
  return pattern;
}

/* Returns: (transfer full): @text with each absolute path cut to "…/" and its last name. */
char *
fg_hide_folders (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  if (strpbrk (valid, "/\\") == NULL)
    return g_steal_pointer (&valid);

  char *hidden =
      g_regex_replace_literal (get_folders_pattern (), valid, -1, 0, "…/", G_REGEX_MATCH_DEFAULT, NULL);
  /* Text that is too long to search cannot be vouched for. */
  return hidden != NULL ? hidden : g_strdup ("…");
}

/* Returns: (transfer none): what follows the last slash or backslash. */
const char *
fg_path_get_name (const char *path)
{
  const char *name = path + strlen (path);

  while (name > path && name[-1] != '/' && name[-1] != '\\')
    name--;
  return name;
}
