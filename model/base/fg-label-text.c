#include "fg-label-text.h"

#include <string.h>

#include "fg-escape.h"

/* Returns: (transfer full): @text, or its first FG_LONGEST_LABEL_BYTES with an ellipsis. */
char *
fg_dup_cut_text (const char *text)
{
  if (strnlen (text, FG_LONGEST_LABEL_BYTES + 1) <= FG_LONGEST_LABEL_BYTES)
    return g_strdup (text);

  const char *end = g_utf8_find_prev_char (text, text + FG_LONGEST_LABEL_BYTES + 1);
  return g_strdup_printf ("%.*s…", end != NULL ? (int) (end - text) : 0, text);
}

/* Returns: (transfer full): likewise, with its control characters escaped. */
char *
fg_dup_label_text (const char *text)
{
  g_autofree char *cut = fg_dup_cut_text (text);

  return fg_escape_controls (cut);
}
