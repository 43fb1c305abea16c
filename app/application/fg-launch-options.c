#include "fg-launch-options.h"

#include <glib/gi18n.h>

/* With --help it prints the help and exits. */
gboolean
fg_launch_options_parse (FgLaunchOptions *self, const char *const *arguments, GError **error)
{
  const GOptionEntry entries[] = {
    { "demo", 0, 0, G_OPTION_ARG_NONE, &self->show_demo, N_ ("Open the built-in profile"), NULL },
    { "follow", 0, 0, G_OPTION_ARG_NONE, &self->follows, N_ ("Keep reading FILE as it grows"), NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, &self->show_version, N_ ("Print the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (_ ("[FILE…]"));
  g_auto (GStrv) spread = fg_request_spread_arguments (arguments);

  g_option_context_set_summary (
      context, _ ("Shows which frames were slow, and what ran in them. FILE may be - for standard input."));
  g_option_context_set_main_group (context, fg_request_new_option_group (&self->request));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &spread, error))
    return FALSE;
  if (self->follows && self->files == NULL)
    {
      g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("--follow takes a file"));
      return FALSE;
    }
  return fg_request_check (&self->request, error);
}

void
fg_launch_options_clear (FgLaunchOptions *self)
{
  fg_request_clear (&self->request);
  g_strfreev (self->files);
}
