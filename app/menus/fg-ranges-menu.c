#include "fg-ranges-menu.h"

#include <glib/gi18n.h>

#include "fg-menus.h"

/* GTK builds every item of a menu before it opens, so this has only the newest ranges. */
#define MOST_LISTED 15

static void
fill_menu (GtkMenuButton *button, gpointer session)
{
  const GPtrArray *ranges = fg_session_get_saved_ranges (session);
  guint n_ranges = ranges != NULL ? ranges->len : 0;
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) forget_menu = g_menu_new ();
  GMenu *named = fg_menu_add_section (menu, NULL);
  GMenu *commands = fg_menu_add_section (menu, NULL);

  for (guint i = n_ranges - MIN (n_ranges, MOST_LISTED); i < n_ranges; i++)
    {
      const FgSavedRange *range = g_ptr_array_index (ranges, i);

      fg_menu_add (named, range->name, "win.open-range", g_variant_new_string (range->name));
      fg_menu_add (forget_menu, range->name, "win.forget-range", g_variant_new_string (range->name));
    }
  if (n_ranges > MOST_LISTED)
    g_menu_append (named, _ ("_All Named Ranges…"), "win.find-range");
  g_menu_append (commands, _ ("_Name This Range…"), "win.ask-save-range");
  if (n_ranges > 0)
    g_menu_append_submenu (commands, _ ("_Forget"), G_MENU_MODEL (forget_menu));
  g_menu_append (commands, _ ("Select Frames _Over…"), "win.ask-select-over");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
fg_ranges_menu_attach (GtkMenuButton *button, FgSession *session)
{
  gtk_menu_button_set_create_popup_func (button, fill_menu, g_object_ref (session), g_object_unref);
}
