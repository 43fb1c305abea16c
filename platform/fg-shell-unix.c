#include "fg-shell.h"

#include <stdlib.h>

#include "fg-posix-quote.h"

GStrv
fg_shell_dup_arguments (char **argv)
{
  return g_strdupv (argv);
}

/* The shell has done it. */
void
fg_shell_expand_wildcards (GStrv *files, const char *folder)
{
}

char *
fg_shell_join (const char *const *arguments)
{
  return fg_posix_join (arguments);
}

/* GFile takes ".." away as text, which after a symbolic link is another file than the shell's. */
char *
fg_resolve_parents (const char *path, const char *folder)
{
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
  return g_strdup (path);
}
