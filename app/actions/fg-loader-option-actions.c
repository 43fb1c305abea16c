#include "fg-loader-option-actions.h"

#include <glib/gi18n.h>

#include "fg-dialogs.h"
#include "fg-settings.h"

/* What the command line said no longer holds once the user has answered in the window. */
static void
reload (GtkWindow *window)
{
  FgTab *tab = fg_window_get_tab (FG_WINDOW (window));
  FgOpening *opening = fg_tab_get_opening (tab);

  if (fg_tab_get_document (tab) == NULL)
    return;
  g_clear_pointer (&opening->request.tick, g_free);
  g_clear_pointer (&opening->request.columns, g_free);
  fg_tab_reload (tab, FALSE);
}

static void
set_tick (GtkWindow *window, const char *text)
{
  double tick_ns = 0;

  if (text[0] != '\0' && !fg_parse_typed_number (FG_WINDOW (window), text, &tick_ns))
    return;
  g_settings_set_double (fg_settings_get (), "tick-ns", tick_ns);
  reload (window);
}

static void
activate_ask_tick (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_ask_text (window, _ ("Length of a Tick"),
               _ ("In nanoseconds. It is remembered for every file of this kind. Leave it blank to have it "
                  "worked out."),
               _ ("_Set"), set_tick);
}

static void
set_columns (GtkWindow *window, GFile *file, gpointer data)
{
  g_autofree char *uri = file != NULL ? g_file_get_uri (file) : g_strdup ("");

  g_settings_set_string (fg_settings_get (), "columns-uri", uri);
  reload (window);
}

static void
activate_ask_columns (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_choose_file (window, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open Column Key File"), NULL, set_columns, NULL,
                  NULL);
}

static void
activate_forget_columns (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  set_columns (window, NULL, NULL);
}

void
fg_override_actions_install (FgWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "ask-tick", .activate = activate_ask_tick },
    { .name = "ask-columns", .activate = activate_ask_columns },
    { .name = "forget-columns", .activate = activate_forget_columns },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
