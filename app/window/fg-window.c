#include "fg-window.h"

#include <glib/gi18n.h>

#include "fg-compare-actions.h"
#include "fg-dialogs.h"
#include "fg-document-actions.h"
#include "fg-format.h"
#include "fg-gtk-compat.h"
#include "fg-loader-option-actions.h"
#include "fg-recent.h"
#include "fg-saved-range-actions.h"
#include "fg-settings.h"
#include "fg-view-actions.h"

struct _FgWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  AdwSplitButton *open_button;
  GtkWidget *document_buttons;
  AdwTabView *tabs;
  AdwToastOverlay *toasts;
  gboolean is_closing;
};

G_DEFINE_FINAL_TYPE (FgWindow, fg_window, ADW_TYPE_APPLICATION_WINDOW)

/* Returns: (transfer none) (nullable): the current one; NULL only while the window is made or closed. */
FgTab *
fg_window_get_tab (FgWindow *self)
{
  AdwTabPage *page = self->is_closing ? NULL : adw_tab_view_get_selected_page (self->tabs);

  return page != NULL ? FG_TAB (adw_tab_page_get_child (page)) : NULL;
}

/* Returns: (transfer none) */
GSimpleAction *
fg_window_get_action (FgWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

void
fg_window_enable_actions (FgWindow *self, const GActionEntry *entries, gsize count, gboolean enabled)
{
  for (gsize i = 0; i < count; i++)
    g_simple_action_set_enabled (fg_window_get_action (self, entries[i].name), enabled);
}

/* @self: (type FgWindow): as callbacks get it. Returns: (transfer none) (nullable): the current tab's. */
FgDocument *
fg_window_get_document (gpointer self)
{
  FgTab *tab = fg_window_get_tab (FG_WINDOW (self));

  return tab != NULL ? fg_tab_get_document (tab) : NULL;
}

static char *
dup_subtitle (const FgScope *scope)
{
  g_autofree char *frames = fg_dup_frame_count (scope->frames, scope->frames->n_frames);
  g_autofree char *length = fg_format_duration ((double) scope->profile->duration_ns);

  return g_strjoin (" · ", scope->profile->format_title, scope->profile->duration_ns > 0 ? length : NULL,
                    scope->frames->n_frames > 0 ? frames : NULL, NULL);
}

static void
show_current_tab (FgWindow *self)
{
  FgTab *tab = fg_window_get_tab (self);

  if (tab == NULL)
    return;

  const FgOpening *opening = fg_tab_get_opening (tab);
  FgDocument *document = fg_tab_get_document (tab);
  g_autofree char *subtitle =
      document != NULL ? dup_subtitle (fg_document_get_scope (document)) : g_strdup ("");
  /* Translators: the window's title, with a file's name */
  g_autofree char *title =
      opening != NULL ? g_strdup_printf (_ ("%s – Frameglass"), opening->name) : g_strdup (_ ("Frameglass"));

  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->title, opening != NULL ? opening->name : title);
  g_autofree char *live_subtitle =
      opening != NULL && opening->is_live ? g_strconcat (_ ("Live"), " · ", subtitle, NULL) : NULL;
  adw_window_title_set_subtitle (self->title, live_subtitle != NULL ? live_subtitle : subtitle);
  gtk_widget_set_visible (self->document_buttons, document != NULL);
  fg_document_actions_update (self);
  fg_view_actions_update (self);
}

static void
on_tab_changed (FgWindow *self, FgTab *tab)
{
  const FgOpening *opening = fg_tab_get_opening (tab);

  if (self->is_closing || gtk_widget_get_root (GTK_WIDGET (tab)) == NULL)
    return;
  adw_tab_page_set_title (adw_tab_view_get_page (self->tabs, GTK_WIDGET (tab)),
                          opening != NULL ? opening->name : _ ("Welcome"));
  show_current_tab (self);
}

static FgTab *
add_tab (FgWindow *self)
{
  FgTab *tab = g_object_new (FG_TYPE_TAB, NULL);

  g_signal_connect_object (tab, "changed", G_CALLBACK (on_tab_changed), self, G_CONNECT_SWAPPED);
  adw_tab_view_set_selected_page (self->tabs, adw_tab_view_append (self->tabs, GTK_WIDGET (tab)));
  on_tab_changed (self, tab);
  return tab;
}

/* Opens it in a new tab, unless the current one is free. @opening: (transfer full) */
void
fg_window_open (FgWindow *self, FgOpening *opening)
{
  FgTab *tab = fg_window_get_tab (self);

  fg_tab_open (fg_tab_is_free (tab) ? tab : add_tab (self), opening);
}

/* @text is plain, not markup. */
void
fg_window_toast (FgWindow *self, const char *text)
{
  g_autofree char *inert = fg_escape_controls (text);
  g_autofree char *markup = g_markup_escape_text (inert, -1);
  AdwToast *toast = adw_toast_new (markup);

  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_set_timeout (toast, 4);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

/* Reads a number above 0 with either decimal mark, or says why not. @number: (out) */
gboolean
fg_parse_typed_number (FgWindow *self, const char *text, double *number)
{
  g_autofree char *plain = g_strdelimit (g_strstrip (g_strdup (text)), ",", '.');
  g_autofree char *complaint = g_strdup_printf (_ ("“%s” is not a number above 0"), text);

  if (fg_parse_positive ("", plain, number, NULL))
    return TRUE;
  fg_window_toast (self, complaint);
  return FALSE;
}

/* A tab that is dropped outside the window comes back to it. */
static AdwTabView *
on_create_window (FgWindow *self)
{
  return self->tabs;
}

/* The last tab gives way to the welcome page. */
static gboolean
on_close_page (FgWindow *self, AdwTabPage *page)
{
  /* It must not be the current tab once it has let go of its file. */
  if (adw_tab_view_get_n_pages (self->tabs) == 1)
    add_tab (self);
  else if (page == adw_tab_view_get_selected_page (self->tabs) && !adw_tab_view_select_next_page (self->tabs))
    adw_tab_view_select_previous_page (self->tabs);
  fg_tab_close (FG_TAB (adw_tab_page_get_child (page)));
  return GDK_EVENT_PROPAGATE;
}

static void
open_file (GtkWindow *window, GFile *file, gpointer data)
{
  fg_window_open (FG_WINDOW (window), fg_opening_new_for_file (file, NULL));
}

static gboolean
on_drop (FgWindow *self, const GValue *value)
{
  for (const GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
    open_file (GTK_WINDOW (self), file->data, NULL);
  return TRUE;
}

static void
activate_open (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_choose_file (window, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open Profile"), NULL, open_file, NULL, NULL);
}

static void
activate_open_folder (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_choose_file (window, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Open Capture Folder"), NULL, open_file,
                  NULL, NULL);
}

static void
activate_open_uri (GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  open_file (window, file, NULL);
}

static void
activate_new_tab (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  add_tab (window);
}

static void
activate_how_to_record (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_show_text (window, _ ("How to Record a Profile"),
                _ ("HashLink: run “hl --profile 4000 game.hl”; it leaves hlprofile.dump. With Heaps, build "
                   "with -D hl-profile to get frames.\n\n"
                   "Chromium: DevTools › Performance › Save trace. Node: “node --cpu-prof”.\n\n"
                   "Cantabile: save from its Profiler window.\n\n"
                   "RedProfiler: open a folder in red4ext/plugins/RedProfiler/captures.\n\n"
                   "CapFrameX, PresentMon, OCAT, FrameView, MangoHud: open the capture or log as it is.\n\n"
                   "xperf: “xperf -i trace.etl -o trace.txt -a dumper”.\n\n"
                   "core_profiler: “program | frameglass -”."));
}

static void
activate_open_demo (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  fg_window_open (window, fg_opening_new_for_demo (NULL));
}

static void
activate_close_tab (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  FgWindow *self = window;

  if (adw_tab_view_get_n_pages (self->tabs) == 1 && fg_tab_get_opening (fg_window_get_tab (self)) == NULL)
    gtk_window_close (window);
  else
    adw_tab_view_close_page (self->tabs, adw_tab_view_get_selected_page (self->tabs));
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  fg_tab_cancel (fg_window_get_tab (FG_WINDOW (widget)));
  gtk_widget_activate_action (widget, "win.select-range", "s", "");
  gtk_widget_activate_action (widget, "win.focus", "s", "");
  return TRUE;
}

static gboolean
fg_window_close_request (GtkWindow *window)
{
  int width = 0;
  int height = 0;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (fg_settings_get (), "window-width", width);
  g_settings_set_int (fg_settings_get (), "window-height", height);
  g_settings_set_boolean (fg_settings_get (), "window-maximized", gtk_window_is_maximized (window));
  return GTK_WINDOW_CLASS (fg_window_parent_class)->close_request (window);
}

static void
fg_window_dispose (GObject *object)
{
  FG_WINDOW (object)->is_closing = TRUE;
  G_OBJECT_CLASS (fg_window_parent_class)->dispose (object);
}

static void
fg_window_class_init (FgWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fg_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = fg_window_close_request;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/frameglass/Frameglass/fg-window.ui");
  gtk_widget_class_bind_template_child (widget_class, FgWindow, title);
  gtk_widget_class_bind_template_child (widget_class, FgWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, FgWindow, document_buttons);
  gtk_widget_class_bind_template_child (widget_class, FgWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, FgWindow, toasts);
  gtk_widget_class_bind_template_callback (widget_class, fg_gtk_queue_root_resize);
  gtk_widget_class_bind_template_callback (widget_class, show_current_tab);
  gtk_widget_class_bind_template_callback (widget_class, on_close_page);
  gtk_widget_class_bind_template_callback (widget_class, on_create_window);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
  /* Not accelerators, which would take these keys from text entries. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_comma, 0, "win.hitch", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_period, 0, "win.hitch", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_exclam, 0, "win.hitch", "i", 0);
}

static void
fg_window_init (FgWindow *self)
{
  static const GActionEntry actions[] = {
    { .name = "open", .activate = activate_open },
    { .name = "open-folder", .activate = activate_open_folder },
    { .name = "open-uri", .parameter_type = "s", .activate = activate_open_uri },
    { .name = "new-tab", .activate = activate_new_tab },
    { .name = "how-to-record", .activate = activate_how_to_record },
    { .name = "open-demo", .activate = activate_open_demo },
    { .name = "close-tab", .activate = activate_close_tab },
  };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  fg_document_actions_install (self);
  fg_range_actions_install (self);
  fg_view_actions_install (self);
  fg_compare_actions_install (self);
  fg_override_actions_install (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  fg_recent_attach_menu (self->open_button);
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
