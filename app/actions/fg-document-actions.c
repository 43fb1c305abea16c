#include "fg-document-actions.h"

#include <glib/gi18n.h>

#include "fg-dialogs.h"
#include "fg-export-actions.h"
#include "fg-selection-text.h"

static void
change_range (GSimpleAction *action, GVariant *value, gpointer window)
{
  FgDocument *document = fg_window_get_document (window);
  const FgScope *scope = fg_document_get_scope (document);
  g_autoptr (GError) error = NULL;
  FgSelection *selection =
      fg_selection_parse (scope->profile, scope->frames, g_variant_get_string (value, NULL), &error);

  if (selection == NULL)
    {
      fg_window_toast (window, error->message);
      return;
    }
  fg_document_take_selection (document, selection);
  fg_document_reveal_selection (document);
  if (scope->selection->kind == FG_SELECTION_ALL && fg_tab_get_opening (fg_window_get_tab (window))->is_live)
    fg_document_keep_to_newest (document);
}

static void
activate_type_range (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_workspace_focus_range (fg_tab_get_workspace (fg_window_get_tab (window)));
}

static void
change_page (GSimpleAction *action, GVariant *value, gpointer window)
{
  fg_document_set_page (fg_window_get_document (window), g_variant_get_string (value, NULL));
}

/* A column's id sorts largest first, "+" before it smallest first, and "" gives the table's own order. */
static void
change_sort (GSimpleAction *action, GVariant *value, gpointer window)
{
  const char *id = g_variant_get_string (value, NULL);

  fg_document_set_sort (fg_window_get_document (window), id[0] != '\0' ? id + (id[0] == '+') : NULL,
                        id[0] == '+');
}

static void
set_frame_by (GtkWindow *window, const char *name)
{
  g_autoptr (GError) error = NULL;
  FgDocument *document = fg_window_get_document (window);

  if (document == NULL)
    return;

  gboolean was_comparing = fg_document_get_scope (document)->baseline != NULL;
  if (!fg_document_set_frame_by (document, name[0] != '\0' ? name : NULL, &error))
    fg_window_toast (FG_WINDOW (window), error->message);
  else if (was_comparing)
    fg_window_toast (FG_WINDOW (window),
                     _ ("The comparison has ended: its baseline was cut into other frames"));
}

static void
change_frame_by (GSimpleAction *action, GVariant *value, gpointer window)
{
  set_frame_by (window, g_variant_get_string (value, NULL));
}

static void
activate_ask_frame_by (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_ask_text (window, _ ("Define Frames"),
               _ ("The exact name of a slice or marker that comes once a frame."), _ ("_Define"),
               set_frame_by);
}

static void
change_budget (GSimpleAction *action, GVariant *value, gpointer window)
{
  FgDocument *document = fg_window_get_document (window);

  fg_document_edit_scope (document)->budget_ns =
      round (fmin (fmax (g_variant_get_double (value), 0), 1e9) * 1e6);
  fg_document_commit (document, FG_CHANGE_FRAMES);
}

static void
set_typed_budget (GtkWindow *window, const char *text)
{
  double budget_ms = 0;

  if (fg_parse_typed_number (FG_WINDOW (window), text, &budget_ms))
    g_action_group_activate_action (G_ACTION_GROUP (window), "budget", g_variant_new_double (budget_ms));
}

static void
activate_ask_budget (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_ask_text (window, _ ("Frame Budget"), _ ("How many milliseconds a frame may take."), _ ("_Set"),
               set_typed_budget);
}

static void
change_run (GSimpleAction *action, GVariant *value, gpointer window)
{
  fg_tab_show_run (fg_window_get_tab (window), g_variant_get_uint32 (value) - 1);
}

static void
activate_export (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_export_start (window, g_variant_get_string (parameter, NULL));
}

static void
activate_reload (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_tab_reload (fg_window_get_tab (window), FALSE);
}

static void
activate_compare_previous (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_tab_reload (fg_window_get_tab (window), TRUE);
}

static void
activate_hide (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_names_set (&fg_document_edit_scope (fg_window_get_document (window))->hidden,
                g_variant_get_string (parameter, NULL), TRUE);
  fg_document_commit (fg_window_get_document (window), FG_CHANGE_QUERY);
}

static void
activate_hitch (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (!fg_document_select_hitch (fg_window_get_document (window), g_variant_get_int32 (parameter)))
    gtk_widget_error_bell (window);
}

static void
activate_toggle_hitch_list (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_workspace_toggle_hitch_list (fg_tab_get_workspace (fg_window_get_tab (window)));
}

static void
activate_copy_summary (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_export_copy_summary (window);
}

static const GActionEntry entries[] = {
  { .name = "select-range", .parameter_type = "s", .state = "''", .activate = change_range },
  { .name = "type-range", .activate = activate_type_range },
  { .name = "page", .parameter_type = "s", .state = "''", .activate = change_page },
  { .name = "sort", .parameter_type = "s", .state = "''", .activate = change_sort },
  { .name = "frame-by", .parameter_type = "s", .state = "''", .activate = change_frame_by },
  { .name = "ask-frame-by", .activate = activate_ask_frame_by },
  { .name = "budget", .parameter_type = "d", .state = "0.0", .activate = change_budget },
  { .name = "ask-budget", .activate = activate_ask_budget },
  { .name = "run", .parameter_type = "u", .state = "uint32 1", .activate = change_run },
  { .name = "reload", .activate = activate_reload },
  { .name = "hide", .parameter_type = "s", .activate = activate_hide },
  { .name = "hitch", .parameter_type = "i", .activate = activate_hitch },
  { .name = "toggle-hitch-list", .activate = activate_toggle_hitch_list },
  { .name = "compare-previous", .activate = activate_compare_previous },
  { .name = "copy-summary", .activate = activate_copy_summary },
  { .name = "export", .parameter_type = "s", .activate = activate_export },
};

void
fg_document_actions_install (FgWindow *window)
{
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}

/* Makes the actions' states those of the current document; with none, it turns them off. */
void
fg_document_actions_update (FgWindow *window)
{
  FgDocument *document = fg_window_get_document (window);

  fg_window_enable_actions (window, entries, G_N_ELEMENTS (entries), document != NULL);
  if (document == NULL)
    return;

  const FgScope *scope = fg_document_get_scope (document);
  g_autofree char *range = fg_selection_dup_text (scope->selection);
  g_autofree char *order = g_strconcat (scope->sort_ascending ? "+" : "", scope->sort_id, NULL);
  guint run = 0;

  g_ptr_array_find (fg_tab_get_opening (fg_window_get_tab (window))->profiles, scope->profile, &run);
  g_simple_action_set_state (fg_window_get_action (window, "select-range"), g_variant_new_string (range));
  g_simple_action_set_state (fg_window_get_action (window, "page"),
                             g_variant_new_string (fg_document_get_page (document)));
  g_simple_action_set_state (
      fg_window_get_action (window, "frame-by"),
      g_variant_new_string (fg_scope_get_frame_by (scope) != NULL ? scope->frames->source : ""));
  g_simple_action_set_state (fg_window_get_action (window, "sort"), g_variant_new_string (order));
  g_simple_action_set_state (fg_window_get_action (window, "budget"),
                             g_variant_new_double (scope->budget_ns / 1e6));
  g_simple_action_set_state (fg_window_get_action (window, "run"), g_variant_new_uint32 (run + 1));
}
