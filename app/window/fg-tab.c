#include "fg-tab.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-action-host.h"
#include "fg-dialogs.h"
#include "fg-format.h"
#include "fg-gtk-compat.h"
#include "fg-load.h"
#include "fg-recent.h"
#include "fg-study-view.h"

/* A load that is over sooner than this shows no progress page, which would only flash. */
#define PROGRESS_DELAY_US 200000

struct _FgTab
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwStatusPage *welcome_page;
  GtkLabel *formats_label;
  GtkListBox *recent_list;
  AdwStatusPage *loading_page;
  GtkProgressBar *progress_bar;
  AdwStatusPage *error_page;
  AdwBin *content;

  FgSession *session;
  gint64 load_started_us;
  guint build_source;
  gboolean awaits_workspace; /* it is built when the tab is first seen, as many files may be opened at once */
};

G_DEFINE_FINAL_TYPE (FgTab, fg_tab, ADW_TYPE_BIN)

/* GTK 4.22 never frees a page that is hidden with the focus in it, if another is hidden in the same frame. */
static void
drop_focus_from (GtkWidget *page)
{
  GtkRoot *root = gtk_widget_get_root (page);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  if (focus != NULL && gtk_widget_is_ancestor (focus, page))
    gtk_root_set_focus (root, NULL);
}

static void
show_loading (FgTab *self)
{
  g_autofree char *markup = g_markup_escape_text (fg_session_get_name (self->session), -1);

  self->load_started_us = g_get_monotonic_time ();
  adw_status_page_set_title (self->loading_page,
                             fg_session_is_stream (self->session) ? _ ("Waiting for Data") : _ ("Loading"));
  adw_status_page_set_description (self->loading_page, markup);
  drop_focus_from (GTK_WIDGET (self->welcome_page));
  drop_focus_from (GTK_WIDGET (self->content));
  adw_bin_set_child (self->content, NULL);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->content));
}

static void
show_progress (FgTab *self)
{
  double progress = fg_session_get_progress (self->session);

  if (progress < 0)
    gtk_progress_bar_pulse (self->progress_bar);
  else
    gtk_progress_bar_set_fraction (self->progress_bar, progress);
  if (g_get_monotonic_time () - self->load_started_us >= PROGRESS_DELAY_US)
    gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->loading_page));
}

/* Returns: (transfer full) */
static char *
dup_error_details (FgTab *self)
{
  g_autofree char *message = fg_escape_controls (fg_session_get_error (self->session)->message);

  g_autofree char *named = g_strconcat (fg_session_get_name (self->session), ": ", NULL);

  /* A study's error names the file or folder itself. */
  return g_strconcat (strstr (message, named) != NULL ? "" : named, message, NULL);
}

static const char *
get_error_title (const GError *error)
{
  static const char *const titles[] = {
    [FG_LOAD_ERROR_UNREADABLE] = N_ ("Could Not Read the File"),
    [FG_LOAD_ERROR_EMPTY] = N_ ("Nothing to Show"),
    [FG_LOAD_ERROR_UNKNOWN] = N_ ("Not a Known Profile"),
    [FG_LOAD_ERROR_UNSUPPORTED] = N_ ("Cannot Open This Kind of File"),
    [FG_LOAD_ERROR_DAMAGED] = N_ ("The File Is Damaged"),
    [FG_LOAD_ERROR_TOO_LARGE] = N_ ("The File Is Too Large"),
  };
  gboolean has_title = error->domain == FG_LOAD_ERROR && (gsize) error->code < G_N_ELEMENTS (titles);

  return _ (titles[has_title ? error->code : FG_LOAD_ERROR_UNREADABLE]);
}

static void
show_error (FgTab *self)
{
  g_autofree char *details = dup_error_details (self);
  g_autofree char *markup = g_markup_escape_text (details, -1);

  adw_status_page_set_title (self->error_page, get_error_title (fg_session_get_error (self->session)));
  adw_status_page_set_description (self->error_page, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->error_page));
}

static void
show_content (FgTab *self, GtkWidget *content)
{
  adw_bin_set_child (self->content, content);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->content));
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (adw_bin_get_child (self->content));
}

static void
build_workspace (FgTab *self)
{
  if (!self->awaits_workspace)
    return;
  self->awaits_workspace = FALSE;
  show_content (self, fg_workspace_new (self->session));
}

static void
build_when_idle (gpointer data)
{
  FgTab *self = data;

  self->build_source = 0;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    build_workspace (self);
}

/* The tab view measures all its tabs, so one that is out of sight hides what it holds. */
static void
on_mapped_changed (FgTab *self)
{
  gboolean is_mapped = gtk_widget_get_mapped (GTK_WIDGET (self));

  if (adw_bin_get_child (ADW_BIN (self)) != NULL)
    gtk_widget_set_visible (GTK_WIDGET (self->stack), is_mapped);
  /* A tab often comes into sight as another is closed, which is work enough for one frame. */
  if (is_mapped && self->awaits_workspace && self->build_source == 0)
    self->build_source = g_idle_add_once (build_when_idle, self);
}

/* The session notifies its state for each new document too. */
static void
show_state (FgTab *self)
{
  self->awaits_workspace = fg_session_get_state (self->session) == FG_SESSION_READY;
  switch (fg_session_get_state (self->session))
    {
    case FG_SESSION_EMPTY:
      gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->welcome_page));
      break;
    case FG_SESSION_LOADING:
      show_loading (self);
      break;
    case FG_SESSION_FAILED:
      show_error (self);
      break;
    case FG_SESSION_READY:
      if (gtk_widget_get_mapped (GTK_WIDGET (self)) || adw_bin_get_child (self->content) != NULL)
        build_workspace (self);
      break;
    case FG_SESSION_STUDY:
      show_content (self, fg_study_view_new (self->session));
      break;
    }
}

static void
show_ignored_setting (FgWorkspace *workspace, const FgNotice *notice)
{
  if (notice->option->forget_action == NULL)
    {
      fg_workspace_show_notice (workspace, notice->text, NULL, NULL);
      return;
    }

  g_autofree char *action = g_strconcat ("win.", notice->option->forget_action, NULL);
  fg_workspace_show_notice (workspace, notice->text, _ (notice->option->forget_label), action);
}

static void
show_notice (FgTab *self, const FgNotice *notice)
{
  FgWorkspace *workspace = fg_tab_get_workspace (self);
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));

  if (window == NULL)
    return;
  switch (notice->kind)
    {
    case FG_NOTICE_WARNING:
      fg_workspace_show_notice (workspace, notice->text, NULL, NULL);
      break;
    case FG_NOTICE_SETTING_IGNORED:
      show_ignored_setting (workspace, notice);
      break;
    case FG_NOTICE_INPUT_ENDED:
      fg_workspace_show_notice (workspace, notice->text, _ ("Reload"),
                                fg_session_can_reload (self->session) ? "win.reload" : NULL);
      break;
    case FG_NOTICE_FILE_CHANGED:
      fg_workspace_offer_reload (workspace, notice->text);
      break;
    case FG_NOTICE_RELOAD_FAILED:
      fg_workspace_show_notice (workspace, notice->text, _ ("Try Again"), "win.reload");
      break;
    case FG_NOTICE_DONE:
      fg_action_host_toast (FG_ACTION_HOST (window), notice->text);
      break;
    case FG_NOTICE_FAILED:
      fg_show_failure (GTK_WINDOW (window), notice->heading, notice->text);
      break;
    }
}

/* Returns: (transfer none) */
FgSession *
fg_tab_get_session (FgTab *self)
{
  g_return_val_if_fail (FG_IS_TAB (self), NULL);

  return self->session;
}

/* Returns: (transfer none) (nullable): NULL unless the session has a document. */
FgWorkspace *
fg_tab_get_workspace (FgTab *self)
{
  g_return_val_if_fail (FG_IS_TAB (self), NULL);

  build_workspace (self);

  GtkWidget *content = adw_bin_get_child (self->content);
  return FG_IS_WORKSPACE (content) ? FG_WORKSPACE (content) : NULL;
}

static void
on_cancel (FgTab *self)
{
  fg_session_cancel (self->session);
}

static void
on_copy_details (FgTab *self)
{
  g_autofree char *details = dup_error_details (self);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), details);
}

static void
fg_tab_dispose (GObject *object)
{
  FG_TAB (object)->awaits_workspace = FALSE;
  g_clear_handle_id (&FG_TAB (object)->build_source, g_source_remove);
  fg_session_stop (FG_TAB (object)->session);
  G_OBJECT_CLASS (fg_tab_parent_class)->dispose (object);
}

static void
fg_tab_finalize (GObject *object)
{
  g_object_unref (FG_TAB (object)->session);
  G_OBJECT_CLASS (fg_tab_parent_class)->finalize (object);
}

static void
fg_tab_class_init (FgTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fg_tab_dispose;
  G_OBJECT_CLASS (klass)->finalize = fg_tab_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/frameglass/Frameglass/fg-tab.ui");
  gtk_widget_class_bind_template_child (widget_class, FgTab, stack);
  gtk_widget_class_bind_template_child (widget_class, FgTab, welcome_page);
  gtk_widget_class_bind_template_child (widget_class, FgTab, formats_label);
  gtk_widget_class_bind_template_child (widget_class, FgTab, recent_list);
  gtk_widget_class_bind_template_child (widget_class, FgTab, loading_page);
  gtk_widget_class_bind_template_child (widget_class, FgTab, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, FgTab, error_page);
  gtk_widget_class_bind_template_child (widget_class, FgTab, content);
  gtk_widget_class_bind_template_callback (widget_class, fg_gtk_queue_root_resize);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
  gtk_widget_class_bind_template_callback (widget_class, on_copy_details);
}

static void
fg_tab_init (FgTab *self)
{
  g_autofree char *titles = fg_registry_dup_titles ();
  /* Translators: a list of formats */
  g_autofree char *formats = g_strdup_printf (_ ("Reads: %s"), titles);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_label_set_text (self->formats_label, formats);
  fg_recent_attach_list (self->recent_list);
  gtk_widget_set_visible (GTK_WIDGET (self->stack), FALSE);
  g_signal_connect_after (self, "map", G_CALLBACK (on_mapped_changed), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (on_mapped_changed), NULL);
  self->session = fg_session_new ();
  g_signal_connect_object (self->session, "notify::state", G_CALLBACK (show_state), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "notify::progress", G_CALLBACK (show_progress), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "notice", G_CALLBACK (show_notice), self, G_CONNECT_SWAPPED);
}
