#include "fg-shell.h"

#include <string.h>

#include "fg-posix-quote.h"

/* PowerShell passes on the rest of a line after this word as it stands. Command Prompt passes the word too.
 */
#define VERBATIM_MARK "--%"
#define CURLY_QUOTES "[“”„]"

/* @argv is in the system's code page, which cannot spell every name. */
GStrv
fg_shell_dup_arguments (char **argv)
{
  g_auto (GStrv) given = g_win32_get_command_line ();
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();

  for (gsize i = 0; given[i] != NULL; i++)
    if (!g_str_equal (given[i], VERBATIM_MARK))
      g_strv_builder_add (kept, given[i]);
  return g_strv_builder_end (kept);
}

/* Windows takes ".." away as text, as GFile does. */
char *
fg_resolve_parents (const char *path, const char *folder)
{
  return g_strdup (path);
}

/* Adds @parent and the name to @found, for each name in the folder @parent that matches @pattern in any case.
 * FindFirstFile() is avoided, as it also matches short names: "*.csv" would find "run.csv2". */
static void
add_matches (GPtrArray *found, const char *parent, const char *pattern, const char *folder)
{
  g_autofree char *place = g_canonicalize_filename (parent[0] != '\0' ? parent : ".", folder);
  g_autofree char *folded_pattern = g_utf8_casefold (pattern, -1);
  g_autoptr (GDir) listing = g_dir_open (place, 0, NULL);

  for (const char *name = NULL; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *folded_name = g_utf8_casefold (name, -1);

      if ((name[0] != '.' || pattern[0] == '.') && g_pattern_match_simple (folded_pattern, folded_name))
        g_ptr_array_add (found, g_strconcat (parent, name, NULL));
    }
}

static gint
compare_paths (gconstpointer first, gconstpointer second)
{
  return strcmp (*(const char *const *) first, *(const char *const *) second);
}

/* Returns: (transfer full) (element-type filename): the sorted paths that match, found part by part. */
static GPtrArray *
list_matches (const char *pattern, const char *folder)
{
  const char *rest = g_path_is_absolute (pattern) ? g_path_skip_root (pattern) : pattern;
  g_auto (GStrv) parts = g_strsplit_set (rest, "/\\", -1);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (paths, g_strndup (pattern, (gsize) (rest - pattern)));
  for (gsize i = 0; parts[i] != NULL; i++)
    {
      g_autoptr (GPtrArray) parents = paths;

      paths = g_ptr_array_new_with_free_func (g_free);
      for (guint k = 0; k < parents->len; k++)
        {
          g_autofree char *parent = g_strconcat (g_ptr_array_index (parents, k), i > 0 ? "\\" : "", NULL);
          g_autofree char *path = g_strconcat (parent, parts[i], NULL);
          g_autofree char *place = g_canonicalize_filename (path, folder);

          if (strpbrk (parts[i], "*?") != NULL)
            add_matches (paths, parent, parts[i], folder);
          else if (g_file_test (place, G_FILE_TEST_EXISTS))
            g_ptr_array_add (paths, g_steal_pointer (&path));
        }
    }
  g_ptr_array_sort (paths, compare_paths);
  return paths;
}

void
fg_shell_expand_wildcards (GStrv *files, const char *folder)
{
  if (*files == NULL)
    return;

  g_auto (GStrv) given = *files;
  g_autoptr (GStrvBuilder) expanded = g_strv_builder_new ();
  for (gsize i = 0; given[i] != NULL; i++)
    {
      g_autoptr (GPtrArray) matches =
          strpbrk (given[i], "*?") != NULL ? list_matches (given[i], folder) : NULL;

      if (matches == NULL || matches->len == 0)
        g_strv_builder_add (expanded, given[i]);
      for (guint k = 0; matches != NULL && k < matches->len; k++)
        g_strv_builder_add (expanded, g_ptr_array_index (matches, k));
    }
  *files = g_strv_builder_end (expanded);
}

/* A line is read twice: by the shell, for which every " opens or closes quotes, and by the program, for which
 * \" does not. So after a literal quote, exactly one of the two is within quotes. */
typedef struct
{
  GString *text;
  gboolean is_quoted_for_shell;
  gboolean is_quoted_for_program;
} Line;

static void
append_quote (Line *line, gboolean is_literal)
{
  /* Backslashes before a quote are halved when they are read. */
  for (gsize end = line->text->len; end > 0 && line->text->str[end - 1] == '\\'; end--)
    g_string_append_c (line->text, '\\');
  g_string_append (line->text, is_literal ? "\\\"" : "\"");
  line->is_quoted_for_shell = !line->is_quoted_for_shell;
  if (!is_literal)
    line->is_quoted_for_program = !line->is_quoted_for_program;
}

static void
append_character (Line *line, char character)
{
  gboolean is_operator = strchr ("&|<>^()", character) != NULL;

  if ((character == ' ' && !line->is_quoted_for_program) || (is_operator && !line->is_quoted_for_shell)
      || (character == '%' && line->is_quoted_for_program))
    append_quote (line, FALSE);
  if (character == '"')
    append_quote (line, TRUE);
  else
    g_string_append_c (line->text, character);
  /* %NAME% is expanded even within quotes, but no variable's name starts with a quote. */
  if (character == '%')
    append_quote (line, FALSE);
}

static void
append_quoted (Line *line, const char *argument)
{
  append_quote (line, FALSE);
  for (const char *next = argument; *next != '\0'; next++)
    append_character (line, *next);
  if (line->is_quoted_for_program)
    append_quote (line, FALSE);
}

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);
}

/* PowerShell counts curly quotes as quotes and Command Prompt does not, so that no quoting of a later | or &
 * suits both. They become question marks: such a command finds nothing, but it runs nothing else either.
 * Returns: (transfer full) */
static char *
dup_without_curly_quotes (const char *argument)
{
  g_auto (GStrv) parts =
      g_regex_split_simple (CURLY_QUOTES, argument, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);

  return g_strjoinv ("?", parts);
}

/* The line may be pasted into Command Prompt or PowerShell, so it must mean the same to both. The shells of
 * MSYS2 and Git for Windows make themselves known by MSYSTEM. */
char *
fg_shell_join (const char *const *arguments)
{
  if (g_getenv ("MSYSTEM") != NULL)
    return fg_posix_join (arguments);

  g_autofree char *whole = g_strjoinv (" ", (GStrv) arguments);
  gboolean has_operator = strpbrk (whole, "|&") != NULL;
  gboolean is_verbatim = FALSE;
  Line line = { g_string_new (NULL) };
  for (gsize i = 0; arguments[i] != NULL; i++)
    {
      g_autofree char *argument =
          has_operator ? dup_without_curly_quotes (arguments[i]) : g_strdup (arguments[i]);

      g_string_append (line.text, i > 0 ? " " : "");
      if (!is_verbatim && matches ("^$|[\"%$`]|\\\\$|" CURLY_QUOTES, argument))
        {
          g_string_append (line.text, VERBATIM_MARK " ");
          is_verbatim = TRUE;
        }
      if (matches ("^[A-Za-z0-9_.-]+$", argument))
        g_string_append (line.text, argument);
      else
        append_quoted (&line, argument);
    }
  return g_string_free (line.text, FALSE);
}
