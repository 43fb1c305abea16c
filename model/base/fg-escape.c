#include "fg-escape.h"

/* Returns: whether it is a control character, a line separator, or a bidirectional override or isolate. */
gboolean
fg_is_control_char (gunichar character)
{
  return g_unichar_iscntrl (character) || (character >= 0x2028 && character <= 0x202e)
         || (character >= 0x2066 && character <= 0x2069);
}

/* Appends @text with its control characters escaped, so that a name from a profile cannot break a
 * line, send commands to a terminal or reverse what follows it. */
void
fg_append_escaped (GString *out, const char *text)
{
  gsize n_plain = 0;

  while (text[n_plain] >= ' ' && text[n_plain] <= '~')
    n_plain++;
  g_string_append_len (out, text, (gssize) n_plain);
  text += n_plain;

  g_autofree char *valid = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);

  for (const char *at = valid != NULL ? valid : text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character == '\n' || character == '\t')
        g_string_append (out, character == '\n' ? "\\n" : "\\t");
      else if (fg_is_control_char (character))
        g_string_append_printf (out, character < 0x100 ? "\\x%02x" : "\\u%04x", character);
      else
        g_string_append_unichar (out, character);
    }
}

/* Returns: (transfer full): see fg_append_escaped(). */
char *
fg_escape_controls (const char *text)
{
  GString *out = g_string_new (NULL);

  fg_append_escaped (out, text);
  return g_string_free (out, FALSE);
}
