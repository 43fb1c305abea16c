#include "fg-tab.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-gtk-compat.h"
#include "fg-recent.h"
#include "fg-self-trace.h"

/* A load that is over sooner than this shows no progress page, which would only flash. */
#define PROGRESS_DELAY_US 200000
#define PROGRESS_STEP_MS 50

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

  FgOpening *opening;   /* (nullable) */
  FgOpening *reopening; /* (nullable): the same file, being read again */
  FgDocument *document; /* (nullable) */
  char *error_details;
  GFileMonitor *monitor; /* (nullable) */
  gboolean compares_reload;
  guint progress_source;
  gint64 started_us;
};

G_DEFINE_FINAL_TYPE (FgTab, fg_tab, ADW_TYPE_BIN)

static guint changed_signal;

static void
announce (FgTab *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
on_document_changed (FgTab *self, guint changes)
{
  if ((changes & ~(guint) (FG_CHANGE_CAPTURE_VIEW | FG_CHANGE_TIMELINE_VIEW | FG_CHANGE_RESULTS)) != 0)
    announce (self);
}

static void
show_scope (FgTab *self, FgScope *scope)
{
  FG_TIME_BLOCK ("Show profile");

  g_autoptr (FgDocument) old = self->document;
  self->document = fg_document_new (scope);
  if (old != NULL)
    {
      g_signal_handlers_disconnect_by_data (old, self);
      fg_document_resume (self->document, old);
    }
  g_signal_connect_object (self->document, "changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  adw_bin_set_child (self->content, fg_workspace_new (self->document, self->opening->profiles));
  if (self->opening->unmet != NULL)
    {
      g_autofree char *text =
          g_strdup_printf (_ ("%s. The options were set aside"), self->opening->unmet->message);

      fg_workspace_show_notice (fg_tab_get_workspace (self), text, NULL, NULL);
    }
  if (self->opening->is_live)
    fg_document_keep_to_newest (self->document);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->content));
  announce (self);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (adw_bin_get_child (self->content));
}

static void
show_error (FgTab *self, const GError *error)
{
  static const char *const titles[] = {
    [FG_LOAD_ERROR_UNREADABLE] = N_ ("Could Not Read the File"),
    [FG_LOAD_ERROR_EMPTY] = N_ ("Nothing to Show"),
    [FG_LOAD_ERROR_UNKNOWN] = N_ ("Not a Known Profile"),
    [FG_LOAD_ERROR_UNSUPPORTED] = N_ ("Cannot Open This Kind of File"),
    [FG_LOAD_ERROR_DAMAGED] = N_ ("The File Is Damaged"),
    [FG_LOAD_ERROR_TOO_LARGE] = N_ ("The File Is Too Large"),
  };
  g_autofree char *message = fg_escape_controls (error->message);

  g_free (self->error_details);
  self->error_details = g_strdup_printf ("%s: %s", self->opening->name, message);

  g_autofree char *markup = g_markup_escape_text (self->error_details, -1);
  adw_status_page_set_title (self->error_page, _ (titles[error->domain == FG_LOAD_ERROR ? error->code : 0]));
  adw_status_page_set_description (self->error_page, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->error_page));
  announce (self);
}

static void
on_file_changed (FgTab *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  g_autofree char *text = g_strdup_printf (_ ("%s has been written again"), self->opening->name);

  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || event == G_FILE_MONITOR_EVENT_CREATED)
    fg_workspace_offer_reload (fg_tab_get_workspace (self), text);
}

static void
watch_file (FgTab *self)
{
  if (self->opening->file == NULL || self->monitor != NULL)
    return;
  self->monitor = g_file_monitor (self->opening->file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_file_changed), self, G_CONNECT_SWAPPED);
}

static const char *
get_identity (const FgProfile *profile)
{
  const FgFact *series = fg_profile_find_fact (profile, "series");

  return series != NULL ? series->text : profile->label;
}

/* Stays on the run that is showing, wherever it now stands in the list. */
static void
show_growth (FgTab *self)
{
  const GPtrArray *profiles = self->opening->profiles;
  const FgProfile *old = fg_document_get_scope (self->document)->profile;
  guint index = 0;

  for (guint i = profiles->len; i-- > 0;)
    if (g_strcmp0 (get_identity (g_ptr_array_index (profiles, i)), get_identity (old)) == 0)
      index = i;
  if (fg_document_grow (self->document, g_ptr_array_index (profiles, index)))
    fg_workspace_set_runs (fg_tab_get_workspace (self), profiles);
  else
    fg_tab_show_run (self, index);
}

static void
on_updated (FgTab *self, FgOpening *opening)
{
  if (opening != self->opening)
    return;
  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (self->document != NULL)
    show_growth (self);
  else
    show_scope (self, fg_opening_make_scope (opening));
}

/* What was read stays on screen, however the input ended. */
static void
end_following (FgTab *self, const GError *error)
{
  if (error == NULL)
    show_growth (self);

  const FgProfile *profile = fg_document_get_scope (self->document)->profile;
  const FgWarning *last = profile->n_warnings > 0 ? &profile->warnings[profile->n_warnings - 1] : NULL;
  const char *cause = last != NULL && !last->is_note ? last->text : NULL;
  g_autofree char *text = g_strjoin (". ", _ ("The input has ended; this is what was read"),
                                     error != NULL ? error->message : cause, NULL);
  fg_workspace_show_notice (fg_tab_get_workspace (self), text, _ ("Reload"),
                            self->opening->file != NULL ? "win.reload" : NULL);
  announce (self);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (FgTab) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (FgScope) scope = fg_opening_load_finish (FG_OPENING (source), result, &error);

  if (self->opening != FG_OPENING (source))
    return;
  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (self->document != NULL)
    {
      end_following (self, error);
      return;
    }
  if (scope == NULL)
    {
      show_error (self, error);
      return;
    }
  show_scope (self, g_steal_pointer (&scope));
  watch_file (self);
  if (self->opening->file != NULL)
    fg_recent_add (self->opening->file);
}

/* What is on screen stays until the new reading is whole. */
static void
on_reloaded (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (FgTab) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (FgScope) scope = fg_opening_load_finish (FG_OPENING (source), result, &error);

  if (self->reopening != FG_OPENING (source))
    return;
  if (scope != NULL)
    {
      g_autoptr (FgScope) previous = fg_scope_copy (fg_document_get_scope (self->document));

      g_cancellable_cancel (self->opening->cancellable);
      for (guint i = 0; i < self->opening->compared->len; i++)
        g_ptr_array_add (self->reopening->compared,
                         g_object_ref (g_ptr_array_index (self->opening->compared, i)));
      g_set_object (&self->opening, self->reopening);
      fg_scope_count_like (scope, previous);
      show_scope (self, g_steal_pointer (&scope));
      watch_file (self);
      fg_scope_take_selection (previous, fg_selection_new_all (previous->frames));
      if (self->compares_reload && self->opening->unmet == NULL)
        {
          fg_document_clear_side (self->document, FG_SIDE_NEW);
          fg_document_clear_side (self->document, FG_SIDE_BASE);
          fg_document_compare_with (self->document, FG_SIDE_BASE, g_steal_pointer (&previous));
        }
    }
  else
    {
      g_prefix_error (&error, _ ("%s could not be read again: "), self->opening->name);
      fg_workspace_show_notice (fg_tab_get_workspace (self), error->message, _ ("Try Again"), "win.reload");
    }
  g_clear_object (&self->reopening);
}

static void
abandon (FgOpening **opening)
{
  if (*opening != NULL)
    g_cancellable_cancel ((*opening)->cancellable);
  g_clear_object (opening);
}

/* Does nothing unless the tab shows a file. With @compares, what it showed becomes the baseline. */
void
fg_tab_reload (FgTab *self, gboolean compares)
{
  if (self->document == NULL || self->opening->file == NULL)
    return;
  if (self->opening->follows && !compares)
    {
      FgOpening *again = fg_opening_new_for_file (self->opening->file, &self->opening->request);

      again->follows = TRUE;
      adw_bin_set_child (self->content, NULL);
      g_clear_object (&self->document);
      fg_tab_open (self, again);
      return;
    }
  abandon (&self->reopening);
  self->compares_reload = compares;

  /* The same run, cut into the same frames, wherever the user has since gone. */
  const FgScope *scope = fg_document_get_scope (self->document);
  g_autofree char *run = g_strdup_printf ("%u", scope->run + 1);
  FgRequest request = self->opening->request;
  request.profile = run;
  request.frame_by = (char *) fg_scope_get_frame_by (scope);

  request.frames = request.time = NULL;
  request.between = NULL;
  self->reopening = fg_opening_new_for_file (self->opening->file, &request);
  fg_opening_load_async (self->reopening, on_reloaded, g_object_ref (self));
}

static gboolean
show_progress (gpointer data)
{
  FgTab *self = data;
  double progress = fg_source_get_progress (self->opening->source);

  if (progress < 0)
    gtk_progress_bar_pulse (self->progress_bar);
  else
    gtk_progress_bar_set_fraction (self->progress_bar, progress);
  if (g_get_monotonic_time () - self->started_us >= PROGRESS_DELAY_US)
    gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->loading_page));
  return G_SOURCE_CONTINUE;
}

/* Stops all reading and watching. */
void
fg_tab_close (FgTab *self)
{
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_object (&self->monitor);
  abandon (&self->opening);
  abandon (&self->reopening);
}

/* GTK 4.22 never frees a page that is hidden with the focus in it, if another is hidden in the same frame. */
static void
drop_focus_from (GtkWidget *page)
{
  GtkRoot *root = gtk_widget_get_root (page);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  if (focus != NULL && gtk_widget_is_ancestor (focus, page))
    gtk_root_set_focus (root, NULL);
}

/* @opening: (transfer full). The tab must be free. */
void
fg_tab_open (FgTab *self, FgOpening *opening)
{
  g_autofree char *markup = g_markup_escape_text (opening->name, -1);

  fg_tab_close (self);
  self->opening = opening;
  self->started_us = g_get_monotonic_time ();
  self->progress_source = g_timeout_add (PROGRESS_STEP_MS, show_progress, self);
  adw_status_page_set_description (self->loading_page, markup);
  drop_focus_from (GTK_WIDGET (self->welcome_page));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->content));
  adw_status_page_set_title (
      self->loading_page, opening->follows || opening->file == NULL ? _ ("Waiting for Data") : _ ("Loading"));
  g_signal_connect_object (opening, "updated", G_CALLBACK (on_updated), self, G_CONNECT_SWAPPED);
  fg_opening_load_async (opening, on_loaded, g_object_ref (self));
  announce (self);
}

/* Stops a load under way, and goes back to the welcome page. */
void
fg_tab_cancel (FgTab *self)
{
  if (self->progress_source == 0)
    return;

  FG_TIME_BLOCK ("Cancel");
  fg_tab_close (self);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->welcome_page));
  announce (self);
}

/* Shows another of the source's profiles, by its index. */
void
fg_tab_show_run (FgTab *self, guint index)
{
  if (self->document == NULL || index >= self->opening->profiles->len)
    return;

  FgScope *scope = fg_scope_new (g_ptr_array_index (self->opening->profiles, index));
  g_clear_error (&self->opening->unmet);
  scope->n_profiles = self->opening->profiles->len;
  scope->run = index;
  show_scope (self, scope);
}

/* Returns: whether opening a file here would replace nothing. */
gboolean
fg_tab_is_free (FgTab *self)
{
  return self->document == NULL && self->progress_source == 0;
}

/* Returns: (transfer none) (nullable) */
FgOpening *
fg_tab_get_opening (FgTab *self)
{
  return self->opening;
}

/* Returns: (transfer none) (nullable) */
FgDocument *
fg_tab_get_document (FgTab *self)
{
  return self->document;
}

/* Returns: (transfer none) (nullable) */
FgWorkspace *
fg_tab_get_workspace (FgTab *self)
{
  return FG_WORKSPACE (adw_bin_get_child (self->content));
}

static void
on_copy_details (FgTab *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), self->error_details);
}

static void
fg_tab_dispose (GObject *object)
{
  FgTab *self = FG_TAB (object);

  fg_tab_close (self);
  g_clear_object (&self->document);
  g_clear_pointer (&self->error_details, g_free);
  G_OBJECT_CLASS (fg_tab_parent_class)->dispose (object);
}

static void
fg_tab_class_init (FgTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fg_tab_dispose;
  changed_signal =
      g_signal_new ("changed", FG_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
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
  gtk_widget_class_bind_template_callback (widget_class, fg_tab_cancel);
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
}
