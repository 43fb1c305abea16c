#include "fg-menus.h"

#include "fg-format.h"
#include "fg-label-text.h"

#define MAX_ITEM_CHARS 60

/* Adds an item whose @text may come from a profile: it is cut short, and has no mnemonic.
 * @target: (transfer floating) (nullable) */
void
fg_menu_add (GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autofree char *escaped = fg_dup_label_text (text);
  g_autoptr (GString) label = g_string_new (escaped);

  if (g_utf8_strlen (escaped, -1) > MAX_ITEM_CHARS)
    g_string_append (
        g_string_truncate (label, (gsize) (g_utf8_offset_to_pointer (escaped, MAX_ITEM_CHARS) - escaped)),
        "…");
  g_string_replace (label, "_", "__", 0);

  g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

/* @label: (nullable). Returns: (transfer none): the new section. */
GMenu *
fg_menu_add_section (GMenu *menu, const char *label)
{
  g_autoptr (GMenu) section = g_menu_new ();

  g_menu_append_section (menu, label, G_MENU_MODEL (section));
  return section;
}

static void
show_offered (GtkMenuButton *button, gpointer menu)
{
  if (gtk_menu_button_get_menu_model (button) != menu)
    gtk_menu_button_set_menu_model (button, menu);
}

/* Makes @menu the button's from its next opening. GTK 4.8 never frees the sections of a menu that it has
 * built, so the menu is built only when it is first opened. */
void
fg_menu_offer (GtkMenuButton *button, GMenuModel *menu)
{
  gtk_menu_button_set_create_popup_func (button, show_offered, g_object_ref (menu), g_object_unref);
}
