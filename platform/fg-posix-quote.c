#include "fg-posix-quote.h"

/* Returns: (transfer full) */
char *
fg_posix_join (const char *const *arguments)
{
  GString *line = g_string_new (NULL);

  for (gsize i = 0; arguments[i] != NULL; i++)
    {
      g_autofree char *quoted = g_shell_quote (arguments[i]);
      gboolean is_plain =
          g_regex_match_simple ("^[A-Za-z0-9_.,-]+$", arguments[i], G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);

      g_string_append_printf (line, "%s%s", i > 0 ? " " : "", is_plain ? arguments[i] : quoted);
    }
  return g_string_free (line, FALSE);
}
