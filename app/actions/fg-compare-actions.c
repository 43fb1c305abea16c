#include "fg-compare-actions.h"

#include <glib/gi18n.h>

#include "fg-dialogs.h"

/* The actions that ask for runs. */
typedef struct
{
  const char *action;
  FgSide side;
  FgJoin join;
  FgFileChoice choice;
  const char *title;
} Question;

static const Question questions[] = {
  { "compare-files", FG_SIDE_BASE, FG_JOIN_REPLACE, FG_CHOOSE_FILES, N_ ("Open Baseline Runs") },
  { "compare-folders", FG_SIDE_BASE, FG_JOIN_REPLACE, FG_CHOOSE_FOLDERS, N_ ("Open Baseline Folders") },
  { "add-baseline-runs", FG_SIDE_BASE, FG_JOIN_ADD, FG_CHOOSE_FILES, N_ ("Open Baseline Runs") },
  { "add-baseline-folders", FG_SIDE_BASE, FG_JOIN_ADD, FG_CHOOSE_FOLDERS, N_ ("Open Baseline Folders") },
  { "add-runs", FG_SIDE_NEW, FG_JOIN_ADD, FG_CHOOSE_FILES, N_ ("Open More Runs Like This One") },
  { "add-folders", FG_SIDE_NEW, FG_JOIN_ADD, FG_CHOOSE_FOLDERS, N_ ("Open More Runs Like This One") },
};

static void
on_runs_chosen (GtkWindow *window, GListModel *files, gpointer data)
{
  const Question *question = data;

  fg_session_compare_with_files (fg_action_host_get_session (FG_ACTION_HOST (window)), question->side,
                                 question->join, files);
}

static void
activate_question (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  for (gsize i = 0; i < G_N_ELEMENTS (questions); i++)
    if (g_str_equal (questions[i].action, g_action_get_name (G_ACTION (action))))
      fg_choose_files (host, questions[i].choice, _ (questions[i].title), NULL, on_runs_chosen,
                       (gpointer) &questions[i], NULL);
}

/* @position counts the tabs from 1. */
static void
take_tab (FgActionHost *host, FgSide side, FgJoin join, GVariant *position)
{
  g_autoptr (GPtrArray) sessions = fg_action_host_dup_sessions (host);
  guint index = g_variant_get_uint32 (position) - 1;

  if (index < sessions->len)
    fg_session_compare_with_session (fg_action_host_get_session (host), side, join,
                                     g_ptr_array_index (sessions, index));
}

static void
activate_compare_tab (GSimpleAction *action, GVariant *position, gpointer host)
{
  take_tab (host, FG_SIDE_BASE, FG_JOIN_REPLACE, position);
}

static void
activate_add_baseline_tab (GSimpleAction *action, GVariant *position, gpointer host)
{
  take_tab (host, FG_SIDE_BASE, FG_JOIN_ADD, position);
}

static void
activate_add_tab (GSimpleAction *action, GVariant *position, gpointer host)
{
  take_tab (host, FG_SIDE_NEW, FG_JOIN_ADD, position);
}

static void
activate_set_baseline (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  FgDocument *document = fg_action_host_get_document (host);
  const FgScope *scope = fg_document_get_scope (document);
  g_auto (FgComparison) others = fg_comparison_copy (fg_document_get_comparison (document));
  /* What a live recording holds so far is a range too: what comes later is to be compared with it. */
  gboolean is_range =
      scope->selection->kind != FG_SELECTION_ALL || fg_session_is_live (fg_action_host_get_session (host));

  g_clear_pointer (&others.base, g_ptr_array_unref);
  fg_comparison_add (&others, FG_SIDE_BASE, scope);
  fg_document_set_comparison (document, &others, !is_range);
  fg_action_host_toast (host, _ ("Baseline set. Now select another range or run of this file."));
}

static void
activate_clear_baseline (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  fg_session_stop_comparing (fg_action_host_get_session (host));
}

static void
activate_swap_sides (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  fg_session_swap_sides (fg_action_host_get_session (host));
}

/* @position counts the baseline's runs from 1. */
static void
activate_remove_baseline_run (GSimpleAction *action, GVariant *position, gpointer host)
{
  fg_document_remove_run (fg_action_host_get_document (host), FG_SIDE_BASE,
                          g_variant_get_uint32 (position) - 1);
}

/* @position counts the runs that were added to the open one, from 1. */
static void
activate_remove_run (GSimpleAction *action, GVariant *position, gpointer host)
{
  fg_document_remove_run (fg_action_host_get_document (host), FG_SIDE_NEW,
                          g_variant_get_uint32 (position) - 1);
}

static void
change_share_range (GSimpleAction *action, GVariant *state, gpointer host)
{
  FgDocument *document = fg_action_host_get_document (host);

  if (document != NULL)
    fg_document_set_shares_range (document, g_variant_get_boolean (state));
}

void
fg_compare_actions_install (FgActionBinder *binder)
{
  static const GActionEntry entries[] = {
    { .name = "set-baseline", .activate = activate_set_baseline },
    { .name = "compare-tab", .parameter_type = "u", .activate = activate_compare_tab },
    { .name = "add-baseline-tab", .parameter_type = "u", .activate = activate_add_baseline_tab },
    { .name = "add-tab", .parameter_type = "u", .activate = activate_add_tab },
  };
  static const GActionEntry while_comparing[] = {
    { .name = "clear-baseline", .activate = activate_clear_baseline },
    { .name = "swap-sides", .activate = activate_swap_sides },
    { .name = "remove-baseline-run", .parameter_type = "u", .activate = activate_remove_baseline_run },
    { .name = "remove-run", .parameter_type = "u", .activate = activate_remove_run },
    { .name = "share-range", .state = "true", .change_state = change_share_range },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (questions); i++)
    fg_action_binder_add (binder,
                          &(GActionEntry){ .name = questions[i].action, .activate = activate_question }, 1);
  fg_action_binder_add (binder, entries, G_N_ELEMENTS (entries));
  fg_action_binder_add_if (binder, while_comparing, G_N_ELEMENTS (while_comparing), FG_BIND_DOCUMENT,
                           "is-comparing");
  fg_action_binder_bind_state (binder, "share-range", FG_BIND_DOCUMENT, "shares-range");
}
