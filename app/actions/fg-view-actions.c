#include "fg-view-actions.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-dialogs.h"

static const char *const directions[] = { "top-down", "bottom-up", "callers", "callees" };

static const FgSymbol *
get_focused (gpointer window)
{
  const FgScope *scope = fg_document_get_scope (fg_window_get_document (window));

  return scope->focus != FG_NONE ? &scope->profile->symbols[scope->focus] : NULL;
}

static FgTableView *
get_table_view (gpointer window)
{
  return fg_workspace_get_table_view (fg_tab_get_workspace (fg_window_get_tab (window)));
}

/* A view of one function stays on it, while the focus moves over its callers and callees. */
static gboolean
aim_at_focused (gpointer window)
{
  FgScope *scope = fg_document_edit_scope (fg_window_get_document (window));

  if (get_focused (window) == NULL)
    {
      fg_window_toast (window, _ ("Choose a function first"));
      return FALSE;
    }
  g_free (scope->function);
  scope->function = g_strdup (get_focused (window)->name);
  return TRUE;
}

static void
change_direction (GSimpleAction *action, GVariant *value, gpointer window)
{
  FgDocument *document = fg_window_get_document (window);

  for (FgDirection direction = FG_TOP_DOWN; direction <= FG_CALLEES; direction++)
    if (strcmp (directions[direction], g_variant_get_string (value, NULL)) == 0
        && (direction < FG_CALLERS || aim_at_focused (window)))
      {
        fg_document_edit_scope (document)->direction = direction;
        fg_document_set_page (document, "tree");
      }
}

static void
activate_fold_recursion (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  FgScope *scope = fg_document_edit_scope (fg_window_get_document (window));

  scope->folds_recursion = !scope->folds_recursion;
  fg_document_commit (fg_window_get_document (window), FG_CHANGE_QUERY);
}

static void
activate_show_calls (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (aim_at_focused (window))
    fg_document_set_page (fg_window_get_document (window), "calls");
}

static void
activate_hide_focused (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const FgSymbol *symbol = get_focused (window);
  gboolean wants_group = strcmp (g_variant_get_string (parameter, NULL), "group") == 0;
  const char *group =
      wants_group && g_str_equal (fg_document_get_page (fg_window_get_document (window)), "groups")
          ? fg_table_view_get_chosen_name (get_table_view (window))
          : NULL;

  if (group != NULL)
    g_action_group_activate_action (window, "hide", g_variant_new_string (group));
  else if (symbol == NULL || (wants_group && symbol->group == NULL))
    fg_window_toast (window,
                     symbol == NULL ? _ ("Choose a function first") : _ ("This function is in no group"));
  else
    g_action_group_activate_action (window, "hide",
                                    g_variant_new_string (wants_group ? symbol->group : symbol->name));
}

static void
activate_unhide (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_names_set (&fg_document_edit_scope (fg_window_get_document (window))->hidden,
                g_variant_get_string (parameter, NULL), FALSE);
  fg_document_commit (fg_window_get_document (window), FG_CHANGE_QUERY);
}

static void
change_focus (GSimpleAction *action, GVariant *value, gpointer window)
{
  const FgProfile *profile = fg_document_get_scope (fg_window_get_document (window))->profile;
  guint32 symbol = profile->n_symbols;

  while (symbol-- > 0 && strcmp (profile->symbols[symbol].name, g_variant_get_string (value, NULL)) != 0)
    continue;
  fg_document_set_focus (fg_window_get_document (window), symbol);
}

static void
activate_search (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_workspace_open_search (fg_tab_get_workspace (fg_window_get_tab (window)));
}

static void
activate_expand_hottest (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_table_view_expand_hottest (get_table_view (window));
}

static void
activate_copy_rows (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_table_view_copy (get_table_view (window));
}

/* "selection" zooms the timeline, and "bars" the frame bars too. */
static void
activate_zoom (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  FgDocument *document = fg_window_get_document (window);
  const FgScope *scope = fg_document_get_scope (document);
  const char *target = g_variant_get_string (parameter, NULL);
  gboolean shows_all = g_str_equal (target, "all");
  FgRange range = shows_all ? (FgRange){ 0, scope->profile->duration_ns }
                            : fg_selection_get_bounds (scope->selection, scope->profile);

  fg_document_set_view (document, FG_VIEW_TIMELINE, range);
  if (shows_all || g_str_equal (target, "bars") || !fg_profile_has_timed_tracks (scope->profile))
    fg_document_set_view (document, FG_VIEW_CAPTURE, range);
}

typedef struct
{
  const FgFrameSet *frames;
  double least_ns;
} Threshold;

static gboolean
is_over (gsize frame, gconstpointer data)
{
  const Threshold *threshold = data;

  return (double) threshold->frames->frames[frame].cost_ns > threshold->least_ns;
}

static void
activate_select_over (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const FgFrameSet *frames = fg_document_get_scope (fg_window_get_document (window))->frames;
  FgSelection *selection =
      fg_selection_new_where (frames, 0, frames->n_frames, is_over,
                              &(Threshold){ frames, fmax (g_variant_get_double (parameter), 0) * 1e6 });

  if (selection == NULL)
    {
      fg_window_toast (window, _ ("No frame took that long"));
      return;
    }
  fg_document_take_selection (fg_window_get_document (window), selection);
  fg_document_reveal_selection (fg_window_get_document (window));
}

static void
select_over_typed (GtkWindow *window, const char *text)
{
  double least_ms = 0;

  if (fg_parse_typed_number (FG_WINDOW (window), text, &least_ms))
    g_action_group_activate_action (G_ACTION_GROUP (window), "select-over", g_variant_new_double (least_ms));
}

static void
activate_ask_select_over (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_ask_text (window, _ ("Select Slow Frames"),
               _ ("Every frame that cost more than this many milliseconds."), _ ("_Select"),
               select_over_typed);
}

static const GActionEntry entries[] = {
  { .name = "direction", .parameter_type = "s", .state = "''", .activate = change_direction },
  { .name = "fold-recursion", .state = "false", .activate = activate_fold_recursion },
  { .name = "focus", .parameter_type = "s", .state = "''", .activate = change_focus },
  { .name = "show-calls", .activate = activate_show_calls },
  { .name = "hide-focused", .parameter_type = "s", .activate = activate_hide_focused },
  { .name = "unhide", .parameter_type = "s", .activate = activate_unhide },
  { .name = "search", .activate = activate_search },
  { .name = "expand-hottest", .activate = activate_expand_hottest },
  { .name = "copy-rows", .activate = activate_copy_rows },
  { .name = "zoom", .parameter_type = "s", .activate = activate_zoom },
  { .name = "select-over", .parameter_type = "d", .activate = activate_select_over },
  { .name = "ask-select-over", .activate = activate_ask_select_over },
};

void
fg_view_actions_install (FgWindow *window)
{
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}

/* Makes the actions' states those of the current document; with none, it turns them off. */
void
fg_view_actions_update (FgWindow *window)
{
  FgDocument *document = fg_window_get_document (window);

  fg_window_enable_actions (window, entries, G_N_ELEMENTS (entries), document != NULL);
  if (document == NULL)
    return;

  const FgScope *scope = fg_document_get_scope (document);
  g_simple_action_set_state (fg_window_get_action (window, "direction"),
                             g_variant_new_string (directions[scope->direction]));
  g_simple_action_set_state (fg_window_get_action (window, "fold-recursion"),
                             g_variant_new_boolean (scope->folds_recursion));
  g_simple_action_set_state (
      fg_window_get_action (window, "focus"),
      g_variant_new_string (get_focused (window) != NULL ? get_focused (window)->name : ""));
  g_simple_action_set_enabled (fg_window_get_action (window, "search"), scope->profile->n_tracks > 0);
  g_simple_action_set_enabled (fg_window_get_action (window, "ask-select-over"), scope->frames->n_frames > 0);
}
