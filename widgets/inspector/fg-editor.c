#include "fg-editor.h"

#include <glib/gi18n.h>
#include <string.h>

/* How an editor's command line names a line. */
typedef struct
{
  const char *program;
  const char *option;      /* (nullable): an argument that comes first */
  const char *line_prefix; /* (nullable): the line is an argument that starts so; or else it is FILE:LINE */
} Editor;

static const Editor editors[] = {
  { "code", "--goto", NULL },     { "codium", "--goto", NULL }, { "subl", NULL, NULL },
  { "sublime_text", NULL, NULL }, { "kate", NULL, "--line=" },  { "kwrite", NULL, "--line=" },
  { "geany", NULL, "--line=" },   { "gedit", NULL, "+" },       { "pluma", NULL, "+" },
  { "xed", NULL, "+" },           { "gvim", NULL, "+" },        { "notepad++", NULL, "-n" },
};

/* @executable: (nullable). Returns: (transfer none) (nullable) */
static const Editor *
find_editor (const char *executable)
{
  g_autofree char *name = g_path_get_basename (executable != NULL ? executable : "");
  g_autofree char *program = g_ascii_strdown (name, -1);

  if (g_str_has_suffix (program, ".exe"))
    *strrchr (program, '.') = '\0';
  for (gsize i = 0; i < G_N_ELEMENTS (editors); i++)
    if (g_str_equal (editors[i].program, program))
      return &editors[i];
  return NULL;
}

/* No shell sees the arguments, and @path is absolute, so it cannot be taken for an option. */
static gboolean
open_at_line (const char *executable, const Editor *editor, const char *path, guint32 line, GError **error)
{
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (arguments, g_strdup (executable));
  if (editor->option != NULL)
    g_ptr_array_add (arguments, g_strdup (editor->option));
  if (editor->line_prefix != NULL)
    {
      g_ptr_array_add (arguments, g_strdup_printf ("%s%u", editor->line_prefix, line));
      g_ptr_array_add (arguments, g_strdup (path));
    }
  else
    g_ptr_array_add (arguments, g_strdup_printf ("%s:%u", path, line));
  g_ptr_array_add (arguments, NULL);

  g_autoptr (GSubprocess) process =
      g_subprocess_newv ((const char *const *) arguments->pdata, G_SUBPROCESS_FLAGS_NONE, error);
  return process != NULL;
}

/* The program is the one for plain text, since the one for the file's own type might run it. An editor that
 * is not known gets the file without @line. */
gboolean
fg_editor_open (GFile *file, guint32 line, GAppLaunchContext *context, GError **error)
{
  g_autofree char *type = g_content_type_from_mime_type ("text/plain");
  g_autoptr (GAppInfo) program = g_app_info_get_default_for_type (type, FALSE);

  if (program == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("No program is set to open plain text."));
      return FALSE;
    }

  const char *executable = g_app_info_get_executable (program);
  const Editor *editor = find_editor (executable);
  if (editor != NULL && g_file_peek_path (file) != NULL)
    return open_at_line (executable, editor, g_file_peek_path (file), line, error);
  return g_app_info_launch (program, &(GList){ .data = file }, context, error);
}
