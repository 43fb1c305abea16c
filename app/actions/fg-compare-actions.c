#include "fg-compare-actions.h"

#include <glib/gi18n.h>

#include "fg-dialogs.h"

static void
on_baseline_chosen (GtkWindow *window, GListModel *files, gpointer data)
{
  fg_session_compare_with_files (fg_action_host_get_session (FG_ACTION_HOST (window)), FG_SIDE_BASE, files);
}

static void
on_runs_chosen (GtkWindow *window, GListModel *files, gpointer data)
{
  fg_session_compare_with_files (fg_action_host_get_session (FG_ACTION_HOST (window)), FG_SIDE_NEW, files);
}

static void
activate_compare_files (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  fg_choose_files (host, FG_CHOOSE_FILES, _ ("Open Baseline Runs"), NULL, on_baseline_chosen, NULL, NULL);
}

static void
activate_add_runs (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  fg_choose_files (host, FG_CHOOSE_FILES, _ ("Open More Runs Like This One"), NULL, on_runs_chosen, NULL,
                   NULL);
}

static void
activate_set_baseline (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  FgDocument *document = fg_action_host_get_document (host);
  g_autoptr (FgScope) scope = fg_scope_ref (fg_document_get_scope (document));

  fg_document_clear_side (document, FG_SIDE_BASE);
  fg_document_compare_with (document, FG_SIDE_BASE, scope);
  fg_action_host_toast (host, _ ("Baseline set. Now select what to compare with it."));
}

static void
activate_clear_baseline (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  FgDocument *document = fg_action_host_get_document (host);

  fg_document_clear_side (document, FG_SIDE_NEW);
  fg_document_clear_side (document, FG_SIDE_BASE);
}

void
fg_compare_actions_install (FgActionBinder *binder)
{
  static const GActionEntry entries[] = {
    { .name = "set-baseline", .activate = activate_set_baseline },
    { .name = "compare-files", .activate = activate_compare_files },
    { .name = "add-runs", .activate = activate_add_runs },
  };
  static const GActionEntry clear = { .name = "clear-baseline", .activate = activate_clear_baseline };

  fg_action_binder_add (binder, entries, G_N_ELEMENTS (entries));
  fg_action_binder_add_if (binder, &clear, 1, FG_BIND_DOCUMENT, "is-comparing");
}
