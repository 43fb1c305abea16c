#include "fg-table-actions.h"

#include <glib/gi18n.h>

/* Sets the document's string property that has the action's name. */
static void
activate_property (GSimpleAction *action, GVariant *value, gpointer host)
{
  g_object_set (fg_action_host_get_document (host), g_action_get_name (G_ACTION (action)),
                g_variant_get_string (value, NULL), NULL);
}

/* Makes the focused function the one whose callers, callees or calls are shown. It stays so when the focus
 * moves on. Returns: FALSE, with a toast, if no function has the focus. */
static gboolean
choose_focused_function (FgActionHost *host)
{
  FgDocument *document = fg_action_host_get_document (host);
  guint32 focus = fg_document_get_focus (document);

  if (focus == FG_NONE)
    {
      fg_action_host_toast (host, _ ("Choose a function first"));
      return FALSE;
    }
  fg_document_set_function (document, fg_document_get_scope (document)->profile->symbols[focus].name);
  return TRUE;
}

static void
activate_direction (GSimpleAction *action, GVariant *name, gpointer host)
{
  FgDocument *document = fg_action_host_get_document (host);

  for (FgDirection direction = FG_TOP_DOWN; direction <= FG_CALLEES; direction++)
    {
      gboolean needs_function = direction == FG_CALLERS || direction == FG_CALLEES;

      if (!g_str_equal (fg_direction_to_string (direction), g_variant_get_string (name, NULL)))
        continue;
      if (needs_function && !choose_focused_function (host))
        return;
      fg_document_set_direction (document, direction);
      fg_document_set_page (document, "tree");
    }
}

static void
activate_fold_recursion (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  FgDocument *document = fg_action_host_get_document (host);

  fg_document_set_folds_recursion (document, !fg_document_get_table_options (document)->folds_recursion);
}

static void
activate_per_frame (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  FgDocument *document = fg_action_host_get_document (host);

  fg_document_set_per_frame (document, !fg_document_get_per_frame (document));
}

static void
activate_show_calls (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  if (choose_focused_function (host))
    fg_document_set_page (fg_action_host_get_document (host), "calls");
}

static void
activate_hide (GSimpleAction *action, GVariant *name, gpointer host)
{
  fg_document_set_hidden (fg_action_host_get_document (host), g_variant_get_string (name, NULL), TRUE);
}

static void
activate_unhide (GSimpleAction *action, GVariant *name, gpointer host)
{
  fg_document_set_hidden (fg_action_host_get_document (host), g_variant_get_string (name, NULL), FALSE);
}

void
fg_table_actions_install (FgActionBinder *binder)
{
  static const GActionEntry entries[] = {
    { .name = "page", .parameter_type = "s", .state = "''", .activate = activate_property },
    { .name = "sort", .parameter_type = "s", .state = "''", .activate = activate_property },
    { .name = "focus", .parameter_type = "s", .state = "''", .activate = activate_property },
    { .name = "direction", .parameter_type = "s", .state = "''", .activate = activate_direction },
    { .name = "fold-recursion", .state = "false", .activate = activate_fold_recursion },
    { .name = "hide", .parameter_type = "s", .activate = activate_hide },
    { .name = "unhide", .parameter_type = "s", .activate = activate_unhide },
  };
  static const GActionEntry per_frame = { .name = "per-frame",
                                          .state = "false",
                                          .activate = activate_per_frame };
  static const GActionEntry show_calls = { .name = "show-calls", .activate = activate_show_calls };

  fg_action_binder_add_if (binder, &per_frame, 1, FG_BIND_DOCUMENT, "has-frame-averages");
  fg_action_binder_bind_state (binder, per_frame.name, FG_BIND_DOCUMENT, per_frame.name);
  fg_action_binder_add_if (binder, &show_calls, 1, FG_BIND_DOCUMENT, "has-calls");
  fg_action_binder_add (binder, entries, G_N_ELEMENTS (entries));
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    if (entries[i].state != NULL)
      fg_action_binder_bind_state (binder, entries[i].name, FG_BIND_DOCUMENT, entries[i].name);
}
