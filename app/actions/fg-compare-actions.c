#include "fg-compare-actions.h"

#include <glib/gi18n.h>

#include "fg-dialogs.h"

typedef struct
{
  FgWindow *window;
  FgTab *tab;
  FgDocument *document;
  FgSide side;
  gboolean *replaces; /* (nullable): counted, and shared by files chosen together until one has arrived */
} Arrival;

static void
free_arrival (Arrival *arrival)
{
  g_clear_pointer (&arrival->replaces, g_rc_box_release);
  g_object_unref (arrival->document);
  g_object_unref (arrival->tab);
  g_object_unref (arrival->window);
  g_free (arrival);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Arrival, free_arrival)

/* @scope: (transfer full) */
static void
add_run (const Arrival *arrival, const FgOpening *opening, FgScope *scope)
{
  for (guint32 i = scope->profile->n_warnings; i-- > 0;)
    if (!scope->profile->warnings[i].is_note)
      {
        g_autofree char *text = g_strconcat (opening->name, ": ", scope->profile->warnings[i].text, NULL);

        fg_workspace_show_notice (fg_tab_get_workspace (arrival->tab), text, NULL, NULL);
      }
  fg_document_compare_with (arrival->document, arrival->side, scope);
}

/* @first: (transfer full) */
static void
add_runs (const Arrival *arrival, FgOpening *opening, FgScope *first)
{
  const GPtrArray *profiles = opening->profiles;
  g_autofree char *text = g_strdup_printf (_ ("%s now counts in comparisons with this file"), opening->name);

  if (arrival->replaces != NULL && *arrival->replaces)
    {
      fg_document_clear_side (arrival->document, arrival->side);
      *arrival->replaces = FALSE;
    }
  g_ptr_array_extend_and_steal (fg_tab_get_opening (arrival->tab)->compared, fg_opening_dup_inputs (opening));
  add_run (arrival, opening, first);
  for (guint i = 1; i < profiles->len && fg_request_counts_every_run (&opening->request, profiles); i++)
    add_run (arrival, opening, fg_scope_new (g_ptr_array_index (profiles, i)));
  if (arrival->side == FG_SIDE_NEW)
    fg_window_toast (arrival->window, text);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (Arrival) arrival = data;
  g_autoptr (GError) error = NULL;
  FgOpening *opening = FG_OPENING (source);
  g_autoptr (FgScope) scope = fg_opening_load_finish (opening, result, &error);

  if (gtk_widget_get_root (GTK_WIDGET (arrival->tab)) == NULL
      || fg_tab_get_document (arrival->tab) != arrival->document)
    return;
  /* A run that lacks this one's frame marker would be measured by other frames. */
  if (scope != NULL && opening->unmet != NULL)
    error = g_error_copy (opening->unmet);
  if (scope == NULL || error != NULL)
    {
      g_prefix_error (&error, "%s: ", opening->name);
      fg_show_failure (GTK_WINDOW (arrival->window), _ ("Could Not Compare"), error->message);
      return;
    }
  add_runs (arrival, opening, g_steal_pointer (&scope));
}

/* The other run is read, and cut into frames, as this one is, or their costs would not compare. */
static void
load_side (FgWindow *window, GFile *file, FgSide side, gboolean *replaces)
{
  FgDocument *document = fg_window_get_document (window);

  if (document == NULL)
    return;

  FgTab *tab = fg_window_get_tab (window);
  const FgRequest *own = &fg_tab_get_opening (tab)->request;
  FgRequest request = { .frame_by = (char *) fg_scope_get_frame_by (fg_document_get_scope (document)),
                        .tick = own->tick,
                        .columns = own->columns,
                        .max_memory = own->max_memory };
  g_autoptr (FgOpening) opening = fg_opening_new_for_file (file, &request);
  Arrival arrival = { g_object_ref (window), g_object_ref (tab), g_object_ref (document), side,
                      replaces != NULL ? g_rc_box_acquire (replaces) : NULL };
  fg_opening_load_async (opening, on_loaded, g_memdup2 (&arrival, sizeof arrival));
}

static void
on_baseline_chosen (GtkWindow *window, GFile *file, gpointer replaces)
{
  load_side (FG_WINDOW (window), file, FG_SIDE_BASE, replaces);
}

static void
on_run_chosen (GtkWindow *window, GFile *file, gpointer data)
{
  load_side (FG_WINDOW (window), file, FG_SIDE_NEW, NULL);
}

static void
activate_compare_files (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_choose_file (window, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open Baseline Runs"), NULL, on_baseline_chosen,
                  g_rc_box_dup (sizeof (gboolean), &(gboolean){ TRUE }), g_rc_box_release);
}

static void
activate_add_runs (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_choose_file (window, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open More Runs Like This One"), NULL,
                  on_run_chosen, NULL, NULL);
}

static void
activate_set_baseline (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  FgDocument *document = fg_window_get_document (window);

  if (document == NULL)
    return;
  fg_document_clear_side (document, FG_SIDE_BASE);
  fg_document_compare_with (document, FG_SIDE_BASE, fg_scope_copy (fg_document_get_scope (document)));
  fg_window_toast (window, _ ("Baseline set. Now select what to compare with it."));
}

static void
activate_clear (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (fg_window_get_document (window) == NULL)
    return;
  fg_document_clear_side (fg_window_get_document (window), FG_SIDE_NEW);
  fg_document_clear_side (fg_window_get_document (window), FG_SIDE_BASE);
}

void
fg_compare_actions_install (FgWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "set-baseline", .activate = activate_set_baseline },
    { .name = "compare-files", .activate = activate_compare_files },
    { .name = "add-runs", .activate = activate_add_runs },
    { .name = "clear-baseline", .activate = activate_clear },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
