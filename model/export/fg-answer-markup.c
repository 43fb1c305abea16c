#include "fg-answer-markup.h"

#include <string.h>

static char *
dup_link (guint32 symbol, const char *text)
{
  return g_markup_printf_escaped ("<a href=\"%u\">%s</a>", symbol, text);
}

/* Only ASCII counts, since Chinese sets no spaces around a name. */
static gboolean
is_inside_word (const char *text, const char *position)
{
  return position > text && g_ascii_isalnum (position[-1]) && g_ascii_isalnum (position[0]);
}

/* Returns: (transfer none) (nullable): the longest mention that stands whole at @position of @text. */
static const FgMention *
find_mention (const GArray *mentions, const char *text, const char *position)
{
  const FgMention *found = NULL;
  gsize longest = 0;

  for (guint i = 0; i < mentions->len && !is_inside_word (text, position); i++)
    {
      const FgMention *mention = &g_array_index (mentions, FgMention, i);
      gsize length = strlen (mention->text);

      if (length > longest && g_str_has_prefix (position, mention->text)
          && !is_inside_word (text, position + length))
        {
          found = mention;
          longest = length;
        }
    }
  return found;
}

/* @text: the headline or the detail of @self. Returns: (transfer full) */
char *
fg_answer_dup_markup (const FgAnswer *self, const char *text)
{
  GString *markup = g_string_new (NULL);

  for (const char *position = text; *position != '\0';)
    {
      const FgMention *mention = find_mention (self->mentions, text, position);
      const char *end = mention != NULL ? position + strlen (mention->text) : g_utf8_next_char (position);
      g_autofree char *piece = mention != NULL ? dup_link (mention->symbol, mention->text)
                                               : g_markup_escape_text (position, end - position);

      g_string_append (markup, piece);
      position = end;
    }
  return g_string_free (markup, FALSE);
}

/* Returns: (transfer full): empty if the answer has no place. */
char *
fg_answer_dup_place_markup (const FgAnswer *self)
{
  return self->place != NULL ? dup_link (self->symbol, self->place) : g_strdup ("");
}
