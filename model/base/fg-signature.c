#include "fg-signature.h"

#include <string.h>

/* The brackets and spaces in the name of an operator other than () are not a signature's. */
static gboolean
is_plain_signature (const char *name)
{
  const char *operator_name = strstr (name, "operator");

  if (operator_name != NULL && !g_str_has_prefix (operator_name, "operator()")
      && !g_str_has_prefix (operator_name, "operator ()"))
    return FALSE;
  return strstr (name, "::") != NULL || strstr (name, " __cdecl ") != NULL;
}

/* Returns: where the function's own name starts in @text, whose brackets are empty. */
static const char *
skip_return_type (const char *text)
{
  const char *start = text;

  for (const char *at = text; *at != '\0'; at++)
    {
      /* A bracket that opens a word is "(anonymous namespace)" or a remark, and not the parameters. */
      if (*at == '(' && at > start)
        return start;
      if (*at == ' ')
        start = at + 1;
    }
  return text;
}

/* Returns: (transfer full): @name without its return type, parameters and template arguments, as in
 * "Layer::OnUpdate()". Any other name is copied whole. */
char *
fg_signature_shorten (const char *name)
{
  g_autoptr (GString) bare = g_string_new (NULL);
  int depth = 0;

  /* A module's name, as in "game (x64).exe!Map::Find", is no part of the signature. */
  const char *bang = strchr (name, '!');
  const char *start = bang != NULL ? bang + 1 : name;

  if (!is_plain_signature (name))
    return g_strdup (name);
  for (const char *at = start; *at != '\0' && depth >= 0; at++)
    {
      depth -= *at == ')' || *at == '>';
      if (depth == 0)
        g_string_append_c (bare, *at);
      depth += *at == '(' || *at == '<';
    }
  if (depth != 0)
    return g_strdup (name);
  return g_strdup_printf ("%.*s%s", (int) (start - name), name, skip_return_type (bare->str));
}
