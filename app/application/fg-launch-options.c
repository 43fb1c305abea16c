#include "fg-launch-options.h"

#include <glib/gi18n.h>

#include "fg-view-arguments.h"

/* With --help it prints the help and exits. */
gboolean
fg_launch_options_parse (FgLaunchOptions *self, const char *const *arguments, GError **error)
{
  const GOptionEntry entries[] = {
    { "demo", 0, 0, G_OPTION_ARG_NONE, &self->show_demo, N_ ("Open the built-in profile"), NULL },
    { "follow", 0, 0, G_OPTION_ARG_NONE, &self->follows, N_ ("Keep reading FILE as it grows"), NULL },
    { "study", 0, 0, G_OPTION_ARG_NONE, &self->is_study, N_ ("Open the files and folders as one study"),
      NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, &self->show_version, N_ ("Print the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (FgViewArguments) view = fg_view_arguments_new ();
  g_autoptr (GOptionContext) context = g_option_context_new (_ ("[FILE…]"));
  g_auto (GStrv) split = fg_view_arguments_split_pairs (arguments);

  g_option_context_set_summary (
      context, _ ("Shows which frames were slow, and what ran in them. FILE may be - for standard input."));
  g_option_context_set_main_group (context, fg_view_arguments_new_option_group (view));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &split, error))
    return FALSE;
  if (self->follows && self->files == NULL)
    {
      g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("--follow takes a file"));
      return FALSE;
    }
  if (self->is_study && (self->files == NULL || self->follows || self->show_demo))
    {
      g_set_error_literal (error, FG_USAGE_ERROR, 0,
                           _ ("--study takes files or folders, and neither --follow nor --demo"));
      return FALSE;
    }
  self->spec = fg_view_spec_from_arguments (view, error);
  return self->spec != NULL;
}

void
fg_launch_options_clear (FgLaunchOptions *self)
{
  g_clear_pointer (&self->spec, fg_view_spec_free);
  g_strfreev (self->files);
}
