#include "fg-window.h"

#include <glib/gi18n.h>

#include "fg-compare-actions.h"
#include "fg-compare-menus.h"
#include "fg-copy-picture.h"
#include "fg-dialogs.h"
#include "fg-export-actions.h"
#include "fg-format.h"
#include "fg-gtk-compat.h"
#include "fg-label-text.h"
#include "fg-load.h"
#include "fg-loader-option-actions.h"
#include "fg-opening-queue.h"
#include "fg-pane-actions.h"
#include "fg-recent.h"
#include "fg-recording-help.h"
#include "fg-saved-range-actions.h"
#include "fg-selection-actions.h"
#include "fg-session-actions.h"
#include "fg-session-study.h"
#include "fg-settings.h"
#include "fg-share-actions.h"
#include "fg-study-opening.h"
#include "fg-study-text.h"
#include "fg-table-actions.h"

#define LARGEST_STORED_SIZE 16384 /* as in the settings' schema */

struct _FgWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  AdwSplitButton *open_button;
  GtkWidget *document_buttons;
  GtkMenuButton *compare_button;
  AdwTabView *tabs;
  AdwToastOverlay *toasts;

  FgActionBinder *binder;
  GSignalGroup *session_signals;  /* of the current tab */
  GSignalGroup *document_signals; /* likewise */
  FgSession *last_opened;         /* (nullable): weak */
  FgSession *earlier_opened;      /* (nullable): weak */
  gboolean is_closing;
};

static void fg_window_action_host_init (FgActionHostInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (FgWindow, fg_window, ADW_TYPE_APPLICATION_WINDOW,
                               G_IMPLEMENT_INTERFACE (FG_TYPE_ACTION_HOST, fg_window_action_host_init))

enum
{
  PROP_TAB = 1,
};

/* Returns: (transfer none) (nullable): the current one; NULL only while the window is made or closed. */
FgTab *
fg_window_get_tab (FgWindow *self)
{
  g_return_val_if_fail (FG_IS_WINDOW (self), NULL);

  AdwTabPage *page = self->is_closing ? NULL : adw_tab_view_get_selected_page (self->tabs);

  return page != NULL ? FG_TAB (adw_tab_page_get_child (page)) : NULL;
}

static FgSession *
get_session (FgActionHost *host)
{
  FgTab *tab = fg_window_get_tab (FG_WINDOW (host));

  return tab != NULL ? fg_tab_get_session (tab) : NULL;
}

static GPtrArray *
dup_sessions (FgActionHost *host)
{
  AdwTabView *tabs = FG_WINDOW (host)->tabs;
  GPtrArray *sessions = g_ptr_array_new ();

  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    g_ptr_array_add (
        sessions, fg_tab_get_session (FG_TAB (adw_tab_page_get_child (adw_tab_view_get_nth_page (tabs, i)))));
  return sessions;
}

static GPtrArray *
dup_open_files (FgActionHost *host)
{
  AdwTabView *tabs = FG_WINDOW (host)->tabs;
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    {
      FgTab *tab = FG_TAB (adw_tab_page_get_child (adw_tab_view_get_nth_page (tabs, i)));
      const GPtrArray *inputs = fg_session_get_inputs (fg_tab_get_session (tab));

      for (guint k = 0; k < inputs->len; k++)
        g_ptr_array_add (files, g_object_ref (g_ptr_array_index (inputs, k)));
    }
  return files;
}

static void
show_toast (FgActionHost *host, const char *text)
{
  g_autofree char *escaped = fg_dup_label_text (text);
  g_autofree char *markup = g_markup_escape_text (escaped, -1);
  AdwToast *toast = adw_toast_new (markup);

  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_set_timeout (toast, 4);
  adw_toast_overlay_add_toast (FG_WINDOW (host)->toasts, toast);
}

static void
fg_window_action_host_init (FgActionHostInterface *iface)
{
  iface->get_session = get_session;
  iface->dup_sessions = dup_sessions;
  iface->dup_open_files = dup_open_files;
  iface->toast = show_toast;
}

/* Returns: (transfer full): such as "Live · PresentMon · 5.0 s · 500 frames". */
static char *
dup_subtitle (FgSession *session)
{
  if (fg_session_get_study (session) != NULL)
    return fg_study_dup_extent (fg_session_get_study (session));
  if (fg_session_get_document (session) == NULL)
    return g_strdup ("");

  const FgScope *scope = fg_document_get_scope (fg_session_get_document (session));
  g_autofree char *frames = fg_dup_frame_count (scope->frames, scope->frames->n_frames);
  g_autofree char *length = fg_format_duration ((double) scope->profile->duration_ns);
  GString *text = g_string_new (NULL);

  if (fg_session_is_live (session))
    g_string_append_printf (text, "%s · ", _ ("Live"));
  g_string_append (text, scope->profile->format_title);
  if (scope->profile->duration_ns > 0)
    g_string_append_printf (text, " · %s", length);
  if (scope->profile->duration_ns > 0 && scope->frames->n_frames > 0)
    g_string_append_printf (text, " · %s", frames);
  return g_string_free (text, FALSE);
}

static void
show_header (FgWindow *self)
{
  FgSession *session = get_session (FG_ACTION_HOST (self));

  if (session == NULL)
    return;

  const char *name = fg_session_get_name (session);
  g_autofree char *subtitle = dup_subtitle (session);
  /* Translators: the window's title, with a file's name */
  g_autofree char *title =
      name != NULL ? g_strdup_printf (_ ("%s – Frameglass"), name) : g_strdup (_ ("Frameglass"));

  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->title, name != NULL ? name : title);
  adw_window_title_set_subtitle (self->title, subtitle);
  gtk_widget_set_visible (self->document_buttons, fg_session_get_document (session) != NULL);
}

static void
on_document_changed (FgWindow *self, guint changes)
{
  if ((changes & (FG_CHANGE_PROFILE | FG_CHANGE_FRAMES)) != 0)
    show_header (self);
}

static void
show_current_tab (FgWindow *self)
{
  FgSession *session = get_session (FG_ACTION_HOST (self));

  if (session == NULL)
    return;
  fg_action_binder_set_session (self->binder, session);
  g_signal_group_set_target (self->session_signals, session);
  g_signal_group_set_target (self->document_signals, fg_session_get_document (session));
  show_header (self);
  fg_loader_option_actions_update (FG_ACTION_HOST (self));
  g_object_notify (G_OBJECT (self), "tab");
}

static void
on_document_replaced (FgWindow *self, GParamSpec *pspec, FgSession *session)
{
  g_signal_group_set_target (self->document_signals, fg_session_get_document (session));
  show_header (self);
  fg_loader_option_actions_update (FG_ACTION_HOST (self));
}

static gboolean
convert_to_tab_title (GBinding *binding, const GValue *name, GValue *title, gpointer data)
{
  g_value_set_string (title, g_value_get_string (name) != NULL ? g_value_get_string (name) : _ ("Welcome"));
  return TRUE;
}

static AdwTabPage *
append_page (FgWindow *self)
{
  FgTab *tab = g_object_new (FG_TYPE_TAB, NULL);
  AdwTabPage *page = adw_tab_view_append (self->tabs, GTK_WIDGET (tab));

  g_object_bind_property_full (fg_tab_get_session (tab), "name", page, "title", G_BINDING_SYNC_CREATE,
                               convert_to_tab_title, NULL, NULL, NULL);
  return page;
}

static FgTab *
add_tab (FgWindow *self)
{
  AdwTabPage *page = append_page (self);

  adw_tab_view_set_selected_page (self->tabs, page);
  return FG_TAB (adw_tab_page_get_child (page));
}

/* Returns: (transfer none): the session of a new tab, which is not turned to. */
FgSession *
fg_window_add_background_session (FgWindow *self)
{
  g_return_val_if_fail (FG_IS_WINDOW (self), NULL);

  return fg_tab_get_session (FG_TAB (adw_tab_page_get_child (append_page (self))));
}

/* Returns: (transfer none): a session to open something in. It is the current tab's if that would replace
 * nothing, and otherwise a new tab's. */
FgSession *
fg_window_get_free_session (FgWindow *self)
{
  g_return_val_if_fail (FG_IS_WINDOW (self), NULL);

  FgSession *session = get_session (FG_ACTION_HOST (self));
  FgSessionState state = fg_session_get_state (session);

  if (state != FG_SESSION_EMPTY && state != FG_SESSION_FAILED)
    session = fg_tab_get_session (add_tab (self));
  g_set_weak_pointer (&self->earlier_opened, self->last_opened);
  g_set_weak_pointer (&self->last_opened, session);
  return session;
}

static void
offer_study (FgWindow *self)
{
  AdwToast *toast = adw_toast_new (_ ("Are these runs of one test?"));

  adw_toast_set_button_label (toast, _ ("_Study Them Together"));
  adw_toast_set_action_name (toast, "win.study-tabs");
  adw_toast_set_timeout (toast, 20);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

/* Call it after opening @n_opened files together. Two offer each other as a baseline, and more a study. */
void
fg_window_offer_comparison (FgWindow *self, guint n_opened)
{
  g_return_if_fail (FG_IS_WINDOW (self));

  if (n_opened > 2)
    offer_study (self);
  else if (n_opened == 2 && self->earlier_opened != NULL)
    {
      fg_session_offer_baseline (self->last_opened, self->earlier_opened);
      fg_session_offer_baseline (self->earlier_opened, self->last_opened);
    }
}

/* A tab that is dropped outside the window comes back to it. */
static AdwTabView *
on_create_window (FgWindow *self)
{
  return self->tabs;
}

/* Closing the last tab leaves a new one with the welcome page. */
static gboolean
on_close_page (FgWindow *self, AdwTabPage *page)
{
  /* Select another tab first, so that no action reaches a session that has stopped. */
  if (adw_tab_view_get_n_pages (self->tabs) == 1)
    add_tab (self);
  else if (page == adw_tab_view_get_selected_page (self->tabs) && !adw_tab_view_select_next_page (self->tabs))
    adw_tab_view_select_previous_page (self->tabs);
  fg_session_stop (fg_tab_get_session (FG_TAB (adw_tab_page_get_child (page))));
  return GDK_EVENT_PROPAGATE;
}

static void
on_files_chosen (GtkWindow *window, GListModel *files, gpointer data)
{
  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      fg_window_open_file (FG_WINDOW (window), file, NULL);
    }
  fg_window_offer_comparison (FG_WINDOW (window), g_list_model_get_n_items (files));
}

static gboolean
on_drop (FgWindow *self, const GValue *value)
{
  for (const GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
    fg_window_open_file (self, file->data, NULL);
  fg_window_offer_comparison (self, g_slist_length (g_value_get_boxed (value)));
  return TRUE;
}

static void
activate_open (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_choose_files (window, FG_CHOOSE_FILES, _ ("Open Profile"), NULL, on_files_chosen, NULL, NULL);
}

static void
activate_open_folder (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_choose_files (window, FG_CHOOSE_FOLDER, _ ("Open Capture Folder"), NULL, on_files_chosen, NULL, NULL);
}

static void
activate_open_uri (GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  fg_session_open_file (fg_window_get_free_session (window), file, NULL);
}

static void
activate_new_tab (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  add_tab (window);
}

static void
activate_how_to_record (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_show_recording_help (window);
}

static void
activate_open_demo (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *id = parameter != NULL ? g_variant_get_string (parameter, NULL) : "game";

  fg_session_open_demo (fg_window_get_free_session (window), id, NULL);
}

static void
activate_close_tab (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  FgWindow *self = window;

  if (adw_tab_view_get_n_pages (self->tabs) == 1
      && fg_session_get_state (get_session (window)) == FG_SESSION_EMPTY)
    gtk_window_close (window);
  else
    adw_tab_view_close_page (self->tabs, adw_tab_view_get_selected_page (self->tabs));
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  fg_session_cancel (get_session (FG_ACTION_HOST (gtk_widget_get_root (widget))));
  gtk_widget_activate_action (widget, "win.select-range", "s", "");
  gtk_widget_activate_action (widget, "win.focus", "s", "");
  return TRUE;
}

/* The toast overlay takes Escape while it shows a toast, so the tabs inside it get the key first. */
static void
take_escape_before_toasts (FgWindow *self)
{
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (shortcuts),
                                        gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                                                          gtk_callback_action_new (on_escape, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self->tabs), shortcuts);
}

static gboolean
fg_window_close_request (GtkWindow *window)
{
  int width = 0;
  int height = 0;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (fg_settings_get (), "window-width", CLAMP (width, 1, LARGEST_STORED_SIZE));
  g_settings_set_int (fg_settings_get (), "window-height", CLAMP (height, 1, LARGEST_STORED_SIZE));
  g_settings_set_boolean (fg_settings_get (), "window-maximized", gtk_window_is_maximized (window));
  return GTK_WINDOW_CLASS (fg_window_parent_class)->close_request (window);
}

static void
fg_window_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_TAB)
    g_value_set_object (value, fg_window_get_tab (FG_WINDOW (object)));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
fg_window_dispose (GObject *object)
{
  FgWindow *self = FG_WINDOW (object);

  self->is_closing = TRUE;
  g_clear_pointer (&self->binder, fg_action_binder_free);
  g_clear_weak_pointer (&self->last_opened);
  g_clear_weak_pointer (&self->earlier_opened);
  g_clear_object (&self->session_signals);
  g_clear_object (&self->document_signals);
  G_OBJECT_CLASS (fg_window_parent_class)->dispose (object);
}

static void
fg_window_class_init (FgWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fg_window_dispose;
  G_OBJECT_CLASS (klass)->get_property = fg_window_get_property;
  GTK_WINDOW_CLASS (klass)->close_request = fg_window_close_request;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_TAB,
      g_param_spec_object ("tab", NULL, NULL, FG_TYPE_TAB, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_set_template_from_resource (widget_class, "/org/frameglass/Frameglass/fg-window.ui");
  gtk_widget_class_bind_template_child (widget_class, FgWindow, title);
  gtk_widget_class_bind_template_child (widget_class, FgWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, FgWindow, document_buttons);
  gtk_widget_class_bind_template_child (widget_class, FgWindow, compare_button);
  gtk_widget_class_bind_template_child (widget_class, FgWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, FgWindow, toasts);
  gtk_widget_class_bind_template_callback (widget_class, fg_gtk_queue_root_resize);
  gtk_widget_class_bind_template_callback (widget_class, show_current_tab);
  gtk_widget_class_bind_template_callback (widget_class, on_close_page);
  gtk_widget_class_bind_template_callback (widget_class, on_create_window);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
  /* These are key bindings, because accelerators would take the keys from text entries. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_comma, 0, "win.hitch", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_period, 0, "win.hitch", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_exclam, 0, "win.hitch", "i", 0);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.back", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "win.forward", NULL);
}

static void
install_actions (FgWindow *self)
{
  static const GActionEntry actions[] = {
    { .name = "open", .activate = activate_open },
    { .name = "open-folder", .activate = activate_open_folder },
    { .name = "open-uri", .parameter_type = "s", .activate = activate_open_uri },
    { .name = "new-tab", .activate = activate_new_tab },
    { .name = "how-to-record", .activate = activate_how_to_record },
    { .name = "open-demo", .activate = activate_open_demo },
    { .name = "open-demo-of", .parameter_type = "s", .activate = activate_open_demo },
    { .name = "close-tab", .activate = activate_close_tab },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  self->binder = fg_action_binder_new (FG_ACTION_HOST (self));
  fg_session_actions_install (self->binder);
  fg_loader_option_actions_install (self->binder);
  fg_selection_actions_install (self->binder);
  fg_saved_range_actions_install (self->binder);
  fg_table_actions_install (self->binder);
  fg_compare_actions_install (self->binder);
  fg_export_actions_install (self->binder);
  fg_share_actions_install (self->binder);
  fg_copy_picture_install (self->binder);
  fg_pane_actions_install (self->binder);
  fg_study_opening_install (self);
}

static void
fg_window_init (FgWindow *self)
{
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  install_actions (self);
  self->session_signals = g_signal_group_new (FG_TYPE_SESSION);
  g_signal_group_connect_swapped (self->session_signals, "notify::document",
                                  G_CALLBACK (on_document_replaced), self);
  g_signal_group_connect_swapped (self->session_signals, "notify::name", G_CALLBACK (show_header), self);
  g_signal_group_connect_swapped (self->session_signals, "notify::study", G_CALLBACK (show_header), self);
  g_signal_group_connect_swapped (self->session_signals, "notify::is-live", G_CALLBACK (show_header), self);
  self->document_signals = g_signal_group_new (FG_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "changed", G_CALLBACK (on_document_changed), self);
  gtk_widget_init_template (GTK_WIDGET (self));
  take_escape_before_toasts (self);
  fg_recent_attach_menu (self->open_button);
  fg_compare_menu_attach (self->compare_button);
  gtk_window_set_default_size (GTK_WINDOW (self), g_settings_get_int (fg_settings_get (), "window-width"),
                               g_settings_get_int (fg_settings_get (), "window-height"));
  g_object_set (self, "maximized", g_settings_get_boolean (fg_settings_get (), "window-maximized"), NULL);
  /* Alt and a digit choose a table; Ctrl with Home or End belongs to the table. */
  adw_tab_view_set_shortcuts (
      self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_TAB | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_TAB
                      | ADW_TAB_VIEW_SHORTCUT_CONTROL_PAGE_UP | ADW_TAB_VIEW_SHORTCUT_CONTROL_PAGE_DOWN);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
  add_tab (self);
}
