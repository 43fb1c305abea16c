#include "fg-saved-range-actions.h"

#include <glib/gi18n.h>

#include "fg-dialogs.h"
#include "fg-menus.h"
#include "fg-saved-ranges.h"
#include "fg-selection-text.h"

#define RANGES_KEY "fg-saved-ranges"

typedef enum
{
  ERRAND_LOAD,
  ERRAND_PUT,
  ERRAND_REMOVE,
} StoreTaskKind;

typedef struct
{
  StoreTaskKind kind;
  FgProfile *profile;
  FgSavedRange range;
} StoreTask;

static void
free_store_task (gpointer data)
{
  StoreTask *store_task = data;

  g_object_unref (store_task->profile);
  g_free (store_task->range.name);
  g_free (store_task->range.range);
  g_free (store_task->range.frame_by);
  g_free (store_task);
}

static void
run_in_thread (GTask *task, gpointer document, gpointer data, GCancellable *cancellable)
{
  const StoreTask *store_task = data;
  g_autofree char *fingerprint = fg_profile_dup_fingerprint (store_task->profile);
  GError *error = NULL;

  if (store_task->kind == ERRAND_PUT)
    fg_saved_ranges_put (fingerprint, &store_task->range, &error);
  else if (store_task->kind == ERRAND_REMOVE)
    fg_saved_ranges_remove (fingerprint, store_task->range.name, &error);

  GPtrArray *ranges = error == NULL ? fg_saved_ranges_load (fingerprint, &error) : NULL;
  if (ranges != NULL)
    g_task_return_pointer (task, ranges, (GDestroyNotify) g_ptr_array_unref);
  else
    g_task_return_error (task, error);
}

static void
on_done (GObject *document, GAsyncResult *result, gpointer application)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *ranges = g_task_propagate_pointer (G_TASK (result), &error);
  const StoreTask *store_task = g_task_get_task_data (G_TASK (result));
  GtkWindow *window = gtk_application_get_active_window (application);

  if (ranges != NULL)
    g_object_set_data_full (document, RANGES_KEY, ranges, (GDestroyNotify) g_ptr_array_unref);
  if (window != NULL && error != NULL)
    fg_show_failure (window,
                     store_task->kind == ERRAND_LOAD ? _ ("Could Not Read the Named Ranges")
                                                     : _ ("Could Not Save the Named Ranges"),
                     error->message);
  else if (FG_IS_WINDOW (window) && store_task->kind == ERRAND_PUT)
    fg_window_toast (FG_WINDOW (window), _ ("Range saved"));
  g_application_release (application);
}

/* @range: (transfer full) */
static void
start_store_task (FgDocument *document, StoreTaskKind kind, FgSavedRange range)
{
  StoreTask store_task = { kind, g_object_ref (fg_document_get_scope (document)->profile), range };
  g_autoptr (GTask) task = g_task_new (document, NULL, on_done, g_application_get_default ());

  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, g_memdup2 (&store_task, sizeof store_task), free_store_task);
  g_task_run_in_thread (task, run_in_thread);
}

static void
save_range (GtkWindow *window, const char *name)
{
  FgDocument *document = fg_window_get_document (window);

  if (document == NULL)
    return;

  const FgScope *scope = fg_document_get_scope (document);
  start_store_task (
      document, ERRAND_PUT,
      (FgSavedRange){ name[0] != '\0' ? g_strdup (name)
                                      : fg_selection_dup_description (scope->selection, scope->frames),
                      fg_selection_dup_text (scope->selection), g_strdup (fg_scope_get_frame_by (scope)) });
}

static void
activate_ask_save (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  FgTab *tab = fg_window_get_tab (window);

  if (fg_tab_get_document (tab) != NULL && fg_tab_get_opening (tab)->is_live)
    fg_window_toast (window, _ ("Ranges can be named once the input has ended"));
  else if (fg_tab_get_document (tab) != NULL)
    fg_ask_text (window, _ ("Name This Range"), _ ("It will be there again whenever this profile is opened."),
                 _ ("_Save"), save_range);
}

static void
activate_open (GSimpleAction *action, GVariant *name, gpointer window)
{
  FgDocument *document = fg_window_get_document (window);
  const GPtrArray *ranges = document != NULL ? g_object_get_data (G_OBJECT (document), RANGES_KEY) : NULL;

  for (guint i = 0; ranges != NULL && i < ranges->len; i++)
    {
      const FgSavedRange *range = g_ptr_array_index (ranges, i);
      g_autoptr (GVariant) frame_by =
          g_variant_ref_sink (g_variant_new_string (range->frame_by != NULL ? range->frame_by : ""));
      g_autoptr (GVariant) present = g_action_group_get_action_state (window, "frame-by");

      if (!g_str_equal (range->name, g_variant_get_string (name, NULL)))
        continue;
      if (!g_variant_equal (frame_by, present))
        g_action_group_activate_action (window, "frame-by", frame_by);
      g_action_group_activate_action (window, "select-range", g_variant_new_string (range->range));
    }
}

static void
activate_forget (GSimpleAction *action, GVariant *name, gpointer window)
{
  FgDocument *document = fg_window_get_document (window);

  if (document != NULL)
    start_store_task (document, ERRAND_REMOVE, (FgSavedRange){ .name = g_variant_dup_string (name, NULL) });
}

void
fg_range_actions_install (FgWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "ask-save-range", .activate = activate_ask_save },
    { .name = "open-range", .parameter_type = "s", .activate = activate_open },
    { .name = "forget-range", .parameter_type = "s", .activate = activate_forget },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}

static void
fill_menu (GtkMenuButton *button, gpointer document)
{
  const GPtrArray *ranges = g_object_get_data (document, RANGES_KEY);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) forgettable = g_menu_new ();
  GMenu *named = fg_menu_add_section (menu, NULL);
  GMenu *commands = fg_menu_add_section (menu, NULL);

  for (guint i = 0; ranges != NULL && i < ranges->len; i++)
    {
      const char *name = ((const FgSavedRange *) g_ptr_array_index (ranges, i))->name;

      fg_menu_add (named, name, "win.open-range", g_variant_new_string (name));
      fg_menu_add (forgettable, name, "win.forget-range", g_variant_new_string (name));
    }
  g_menu_append (commands, _ ("_Name This Range…"), "win.ask-save-range");
  if (ranges != NULL && ranges->len > 0)
    g_menu_append_submenu (commands, _ ("_Forget"), G_MENU_MODEL (forgettable));
  g_menu_append (commands, _ ("Select Frames _Over…"), "win.ask-select-over");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

/* Starts reading the document's ranges. It must outlive @button. */
void
fg_saved_ranges_menu_attach (GtkMenuButton *button, FgDocument *document)
{
  gtk_menu_button_set_create_popup_func (button, fill_menu, document, NULL);
  start_store_task (document, ERRAND_LOAD, (FgSavedRange){ 0 });
}
