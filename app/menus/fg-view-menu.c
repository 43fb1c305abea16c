#include "fg-view-menu.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-label-text.h"
#include "fg-menus.h"

/* Returns: (transfer container) (element-type utf8) */
static GPtrArray *
list_families (const FgProfile *profile)
{
  GPtrArray *families = g_ptr_array_new ();

  for (guint32 i = 0; i < profile->n_symbols; i++)
    if (profile->symbols[i].family != NULL && !g_ptr_array_find (families, profile->symbols[i].family, NULL))
      g_ptr_array_add (families, (gpointer) profile->symbols[i].family);
  return families;
}

static void
change_family (GSimpleAction *action, GVariant *state, gpointer document)
{
  const char *family = g_object_get_data (G_OBJECT (action), "fg-family");
  const char *choice = g_variant_get_string (state, NULL);

  fg_document_set_hidden (document, family, g_str_equal (choice, "hide"));
  fg_document_set_collapsed (document, family, g_str_equal (choice, "collapse"));
}

/* Each family needs an action of its own, to hold which of its three items is marked. */
static void
add_family (GMenu *menu, GActionMap *actions, FgDocument *document, const char *family, guint index)
{
  const FgScope *scope = fg_document_get_scope (document);
  const char *state = fg_names_have (scope->collapsed, family) ? "collapse" : "show";
  g_autofree char *name = g_strdup_printf ("family%u", index);
  g_autofree char *full_name = g_strconcat ("families.", name, NULL);
  g_autofree char *title = fg_dup_label_text (family);
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
      name, G_VARIANT_TYPE_STRING,
      g_variant_new_string (fg_names_have (scope->hidden, family) ? "hide" : state));
  g_autoptr (GMenu) section = g_menu_new ();

  g_object_set_data_full (G_OBJECT (action), "fg-family", g_strdup (family), g_free);
  g_signal_connect (action, "change-state", G_CALLBACK (change_family), document);
  g_action_map_add_action (actions, G_ACTION (action));
  fg_menu_add (section, _ ("Show"), full_name, g_variant_new_string ("show"));
  fg_menu_add (section, _ ("Collapse to One Row"), full_name, g_variant_new_string ("collapse"));
  fg_menu_add (section, _ ("Hide"), full_name, g_variant_new_string ("hide"));
  g_menu_append_submenu (menu, title, G_MENU_MODEL (section));
}

static void
add_tree_items (GMenu *menu, const FgScope *scope)
{
  GMenu *section = fg_menu_add_section (menu, NULL);

  g_menu_append (section, _ ("_Top-Down"), "win.direction::top-down");
  g_menu_append (section, _ ("_Bottom-Up"), "win.direction::bottom-up");
  g_menu_append (section, _ ("Calle_rs of the Function"), "win.direction::callers");
  g_menu_append (section, _ ("Call_ees of the Function"), "win.direction::callees");
  section = fg_menu_add_section (menu, NULL);
  g_menu_append (section, _ ("_Fold Recursion"), "win.fold-recursion");
  g_menu_append (section, _ ("E_xpand the Hottest Path"), "win.expand-hottest");
  section = fg_menu_add_section (menu, scope->hidden != NULL ? _ ("Show Again") : NULL);
  for (gsize i = 0; scope->hidden != NULL && scope->hidden[i] != NULL; i++)
    fg_menu_add (section, scope->hidden[i], "win.unhide", g_variant_new_string (scope->hidden[i]));
}

static void
fill_menu (GtkMenuButton *button, gpointer document)
{
  g_autoptr (GPtrArray) families = list_families (fg_document_get_scope (document)->profile);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  add_tree_items (menu, fg_document_get_scope (document));

  GMenu *submenus = fg_menu_add_section (menu, NULL);
  g_menu_append_submenu (submenus, _ ("Colu_mns"), g_object_get_data (G_OBJECT (button), "fg-columns"));
  for (guint i = 0; i < families->len; i++)
    add_family (submenus, G_ACTION_MAP (actions), document, g_ptr_array_index (families, i), i);
  gtk_widget_insert_action_group (GTK_WIDGET (button), "families", G_ACTION_GROUP (actions));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

/* @document must outlive @button. @columns is the submenu that chooses the table's columns. */
void
fg_view_menu_attach (GtkMenuButton *button, FgDocument *document, GMenuModel *columns)
{
  g_object_set_data_full (G_OBJECT (button), "fg-columns", g_object_ref (columns), g_object_unref);
  gtk_menu_button_set_create_popup_func (button, fill_menu, document, NULL);
}
