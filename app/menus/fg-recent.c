#include "fg-recent.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-menus.h"
#include "fg-settings.h"

#define MAX_ON_WELCOME_PAGE 4

/* Some recorders always write the same file name, so the folder is shown too.
 * @folder: (out) (transfer full). Returns: (transfer full) */
static char *
dup_names (const char *uri, char **folder)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autofree char *path = g_file_get_parse_name (file);
  g_autofree char *escaped = fg_escape_controls (path);

  *folder = g_path_get_dirname (escaped);
  return g_path_get_basename (escaped);
}

static void
fill_menu (GMenu *section)
{
  g_auto (GStrv) uris = g_settings_get_strv (fg_settings_get (), FG_RECENT_FILES_KEY);

  g_menu_remove_all (section);
  for (gsize i = 0; uris[i] != NULL; i++)
    {
      g_autofree char *folder = NULL;
      g_autofree char *name = dup_names (uris[i], &folder);
      g_autofree char *parent = g_path_get_basename (folder);
      g_autofree char *label = g_strconcat (name, " – ", parent, NULL);

      fg_menu_add (section, label, "win.open-uri", g_variant_new_string (uris[i]));
    }
}

/* The menu is filled in place, as GTK 4.8 leaks one that is replaced. An empty section shows no heading. */
void
fg_recent_attach_menu (AdwSplitButton *button)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenu *section = fg_menu_add_section (menu, _ ("Recent"));

  g_signal_connect_object (fg_settings_get (), "changed::" FG_RECENT_FILES_KEY, G_CALLBACK (fill_menu),
                           section, G_CONNECT_SWAPPED);
  fill_menu (section);
  section = fg_menu_add_section (menu, NULL);
  g_menu_append (section, _ ("Open Capture _Folder…"), "win.open-folder");
  g_menu_append (section, _ ("Open Captures as a _Study…"), "win.open-study");
  g_menu_append (section, _ ("Study the Open _Tabs"), "win.study-tabs");
  g_menu_append (section, _ ("Open the _Demo"), "win.open-demo");
  adw_split_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
fill_list (GtkListBox *list)
{
  g_auto (GStrv) uris = g_settings_get_strv (fg_settings_get (), FG_RECENT_FILES_KEY);

  while (gtk_list_box_get_row_at_index (list, 0) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (gtk_list_box_get_row_at_index (list, 0)));
  for (gsize i = 0; uris[i] != NULL && i < MAX_ON_WELCOME_PAGE; i++)
    {
      g_autofree char *folder = NULL;
      g_autofree char *name = dup_names (uris[i], &folder);
      GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                     "title-lines", 1, "subtitle-lines", 1, NULL);

      g_object_set (row, "title", name, "subtitle", folder, "action-target", g_variant_new_string (uris[i]),
                    "action-name", "win.open-uri", NULL);
      gtk_list_box_append (list, row);
    }
  gtk_widget_set_visible (GTK_WIDGET (list), uris[0] != NULL);
}

/* Every tab has such a list, and nearly all are out of sight. */
static void
fill_list_if_seen (GtkWidget *list)
{
  if (gtk_widget_get_parent (list) != NULL && gtk_widget_get_mapped (gtk_widget_get_parent (list)))
    fill_list (GTK_LIST_BOX (list));
}

void
fg_recent_attach_list (GtkListBox *list)
{
  g_signal_connect_object (fg_settings_get (), "changed::" FG_RECENT_FILES_KEY,
                           G_CALLBACK (fill_list_if_seen), list, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_widget_get_parent (GTK_WIDGET (list)), "map", G_CALLBACK (fill_list), list,
                           G_CONNECT_SWAPPED);
}
