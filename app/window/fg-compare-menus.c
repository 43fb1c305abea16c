#include "fg-compare-menus.h"

#include <glib/gi18n.h>

#include "fg-action-host.h"
#include "fg-menus.h"

static FgActionHost *
get_host (GtkMenuButton *button)
{
  return FG_ACTION_HOST (gtk_widget_get_root (GTK_WIDGET (button)));
}

/* Adds an item for each other tab that shows a profile. */
static void
add_tabs (GMenu *section, FgActionHost *host, const char *action)
{
  g_autoptr (GPtrArray) sessions = fg_action_host_dup_sessions (host);

  for (guint i = 0; i < sessions->len; i++)
    {
      FgSession *session = g_ptr_array_index (sessions, i);

      if (session == fg_action_host_get_session (host) || fg_session_get_document (session) == NULL)
        continue;

      /* Translators: such as "Tab 2: before.dump" */
      g_autofree char *label = g_strdup_printf (_ ("Tab %u: %s"), i + 1, fg_session_get_name (session));
      fg_menu_add (section, label, action, g_variant_new_uint32 (i + 1));
    }
}

static void
fill_compare_menu (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenu *baselines = fg_menu_add_section (menu, _ ("Compare With"));
  GMenu *own = fg_menu_add_section (menu, NULL);
  GMenu *commands = fg_menu_add_section (menu, NULL);

  add_tabs (baselines, get_host (button), "win.compare-tab");
  g_menu_append (baselines, _ ("_Files…"), "win.compare-files");
  g_menu_append (baselines, _ ("F_olders…"), "win.compare-folders");
  g_menu_append (own, _ ("Set as _Baseline"), "win.set-baseline");
  g_menu_append (own, _ ("Reload and Compare with _Previous"), "win.compare-previous");
  g_menu_append (commands, _ ("Add _Runs…"), "win.add-runs");
  g_menu_append (commands, _ ("S_wap Before and After"), "win.swap-sides");
  g_menu_append (commands, _ ("_Stop Comparing"), "win.clear-baseline");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
fill_add_menu (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenu *before = fg_menu_add_section (menu, _ ("Before"));
  GMenu *after = fg_menu_add_section (menu, _ ("After"));

  g_menu_append (before, _ ("_Files…"), "win.add-baseline-runs");
  g_menu_append (before, _ ("F_olders…"), "win.add-baseline-folders");
  add_tabs (before, get_host (button), "win.add-baseline-tab");
  g_menu_append (after, _ ("F_iles…"), "win.add-runs");
  g_menu_append (after, _ ("Fol_ders…"), "win.add-folders");
  add_tabs (after, get_host (button), "win.add-tab");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

/* @runs: (nullable) */
static void
add_runs (GMenu *section, FgSession *session, const GPtrArray *runs, const char *action)
{
  for (guint i = 0; runs != NULL && i < runs->len; i++)
    {
      g_autofree char *name = fg_session_dup_run_name (session, g_ptr_array_index (runs, i));

      fg_menu_add (section, name, action, g_variant_new_uint32 (i + 1));
    }
}

/* The run that the tab shows is not listed, as it cannot be removed. */
static void
fill_remove_menu (GtkMenuButton *button, gpointer data)
{
  FgSession *session = fg_action_host_get_session (get_host (button));
  const FgComparison *others = fg_document_get_comparison (fg_session_get_document (session));
  g_autoptr (GMenu) menu = g_menu_new ();

  if (others->base != NULL)
    add_runs (fg_menu_add_section (menu, _ ("Before")), session, others->base, "win.remove-baseline-run");
  if (others->next != NULL)
    add_runs (fg_menu_add_section (menu, _ ("After")), session, others->next, "win.remove-run");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
fg_compare_menu_attach (GtkMenuButton *button)
{
  gtk_menu_button_set_create_popup_func (button, fill_compare_menu, NULL, NULL);
}

void
fg_add_runs_menu_attach (GtkMenuButton *button)
{
  gtk_menu_button_set_create_popup_func (button, fill_add_menu, NULL, NULL);
}

void
fg_remove_runs_menu_attach (GtkMenuButton *button)
{
  gtk_menu_button_set_create_popup_func (button, fill_remove_menu, NULL, NULL);
}
