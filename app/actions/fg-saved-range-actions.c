#include "fg-saved-range-actions.h"

#include <glib/gi18n.h>

#include "fg-dialogs.h"
#include "fg-range-finder.h"

static void
on_name_typed (GtkWindow *window, const char *name, gconstpointer data)
{
  FgActionHost *host = FG_ACTION_HOST (window);

  /* A script can change tabs while the dialog is open. */
  if (fg_action_host_get_document (host) != NULL)
    fg_session_save_range (fg_action_host_get_session (host), name);
}

static void
activate_ask_save_range (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  if (fg_session_is_live (fg_action_host_get_session (host)))
    fg_action_host_toast (host, _ ("Ranges can be named once the input has ended"));
  else
    fg_ask_text (host, _ ("Name This Range"), _ ("It will be there again whenever this profile is opened."),
                 _ ("_Save"), on_name_typed, NULL);
}

static void
activate_open_range (GSimpleAction *action, GVariant *name, gpointer host)
{
  const FgSavedRange *range =
      fg_session_find_saved_range (fg_action_host_get_session (host), g_variant_get_string (name, NULL));

  if (range == NULL)
    return;

  const char *frame_by = fg_scope_get_frame_by (fg_document_get_scope (fg_action_host_get_document (host)));
  if (g_strcmp0 (range->frame_by, frame_by) != 0)
    g_action_group_activate_action (host, "frame-by",
                                    g_variant_new_string (range->frame_by != NULL ? range->frame_by : ""));
  g_action_group_activate_action (host, "select-range", g_variant_new_string (range->range));
}

static void
activate_forget_range (GSimpleAction *action, GVariant *name, gpointer host)
{
  fg_session_forget_range (fg_action_host_get_session (host), g_variant_get_string (name, NULL));
}

static void
activate_find_range (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  fg_show_range_finder (host);
}

void
fg_saved_range_actions_install (FgActionBinder *binder)
{
  static const GActionEntry entries[] = {
    { .name = "ask-save-range", .activate = activate_ask_save_range },
    { .name = "find-range", .activate = activate_find_range },
    { .name = "open-range", .parameter_type = "s", .activate = activate_open_range },
    { .name = "forget-range", .parameter_type = "s", .activate = activate_forget_range },
  };

  fg_action_binder_add (binder, entries, G_N_ELEMENTS (entries));
}
