#include "fg-study-opening.h"

#include <glib/gi18n.h>

#include "fg-action-host.h"
#include "fg-dialogs.h"
#include "fg-session-study.h"

static void
on_captures_chosen (GtkWindow *window, GListModel *files, gpointer data)
{
  fg_session_open_study (fg_window_get_free_session (FG_WINDOW (window)), files, NULL);
}

static void
activate_open_study (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_choose_files (window, FG_CHOOSE_FILES, _ ("Open Captures as a Study"), NULL, on_captures_chosen, NULL,
                   NULL);
}

static void
activate_study_tabs (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GtkWidget *tab = GTK_WIDGET (fg_window_get_tab (window));
  AdwTabView *tabs = ADW_TAB_VIEW (gtk_widget_get_ancestor (tab, ADW_TYPE_TAB_VIEW));
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);

  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    {
      FgSession *session =
          fg_tab_get_session (FG_TAB (adw_tab_page_get_child (adw_tab_view_get_nth_page (tabs, i))));

      if (fg_session_get_file (session) != NULL && fg_session_get_study (session) == NULL)
        g_list_store_append (files, fg_session_get_file (session));
    }
  if (g_list_model_get_n_items (G_LIST_MODEL (files)) > 0)
    on_captures_chosen (window, G_LIST_MODEL (files), NULL);
  else
    fg_action_host_toast (window, _ ("No capture is open in a tab"));
}

void
fg_study_opening_install (FgWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "open-study", .activate = activate_open_study },
    { .name = "study-tabs", .activate = activate_study_tabs },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
