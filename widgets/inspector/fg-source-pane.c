#include "fg-source-pane.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-code-view.h"
#include "fg-editor.h"
#include "fg-escape.h"
#include "fg-gtk-compat.h"
#include "fg-label-text.h"
#include "fg-line-times.h"
#include "fg-stale-marks.h"

#define MAX_CALLERS_SHOWN 40

struct _FgSourcePane
{
  GtkBox parent_instance;

  GtkWidget *bar;
  GtkLabel *location;
  GtkWidget *calls_window;
  GtkBox *calls;
  GtkLabel *notice;
  GtkStack *stack;
  FgCodeView *code;
  GtkWidget *status;
  GtkLabel *status_label;
  GtkWidget *status_button;

  FgDocument *document;
  GFile *recording; /* (nullable) */
  GStrv folder_uris;
  FgSourceListing *listing; /* (nullable) */
  guint32 symbol;
  guint32 source_line; /* the index of the line that was asked for, or FG_NONE for the costliest */
  guint shown;         /* which of the listing's places is wanted */
  gboolean is_loading;
  gboolean is_stale;
};

G_DEFINE_FINAL_TYPE (FgSourcePane, fg_source_pane, GTK_TYPE_BOX)

typedef struct
{
  FgScope *scope;
  FgSourceQuery query;
  GStrv folder_uris;
  GFile *recording; /* (nullable) */
} Request;

static void refresh (FgSourcePane *self);

static const FgSourcePlace *
get_place (FgSourcePane *self, guint index)
{
  return &g_array_index (self->listing->places, FgSourcePlace, index);
}

/* Returns: (transfer full): with no control characters, so it is safe to show and to paste. */
static char *
dup_location (const char *file, guint32 line)
{
  g_autofree char *name = fg_dup_label_text (file);

  return line > 0 ? g_strdup_printf ("%s:%u", name, line) : g_steal_pointer (&name);
}

static void
set_message (GtkLabel *label, const char *text)
{
  g_autofree char *escaped = fg_dup_label_text (text != NULL ? text : "");

  gtk_label_set_text (label, escaped);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

static GtkWidget *
make_call_button (FgSourcePane *self, guint index)
{
  const FgSourcePlace *place = get_place (self, index);
  g_autofree char *name = fg_dup_label_text (self->listing->scope->profile->symbols[place->symbol].name);
  const char *dot = strrchr (name, '.');
  g_autofree char *label = dup_location (dot != NULL && dot[1] != '\0' ? dot + 1 : name, place->line);
  g_autofree char *location = dup_location (place->file, place->line);
  g_autofree char *tooltip = g_strdup_printf ("%s\n%s", name, location);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "has-frame",
                                    index == self->listing->shown, "tooltip-text", tooltip, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "source.show-caller");
  return button;
}

static void
show_calls (FgSourcePane *self)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self->calls))) != NULL;)
    gtk_box_remove (self->calls, child);
  for (guint i = 0; i < MIN (self->listing->places->len, MAX_CALLERS_SHOWN); i++)
    {
      if (i > 0)
        gtk_box_append (self->calls, gtk_label_new ("←"));
      gtk_box_append (self->calls, make_call_button (self, i));
    }
  gtk_widget_set_visible (self->calls_window, self->listing->places->len > 1);
}

static void
show_status (FgSourcePane *self, const char *text, gboolean offers_folder)
{
  set_message (self->status_label, text);
  gtk_widget_set_visible (self->status_button, offers_folder);
  gtk_stack_set_visible_child (self->stack, self->status);
}

/* Returns: (nullable): why the times may stand beside the wrong lines. */
static const char *
find_doubt (FgSourcePane *self)
{
  guint32 last_line = get_place (self, self->listing->shown)->line;
  GHashTableIter lines;
  gpointer line = NULL;

  for (g_hash_table_iter_init (&lines, self->listing->times); g_hash_table_iter_next (&lines, &line, NULL);)
    last_line = MAX (last_line, GPOINTER_TO_UINT (line));
  if (last_line > fg_code_view_count_lines (self->code))
    return _ ("This is not the file that was recorded: the profile has lines beyond its end.");
  if (self->listing->source->matches_by_name_alone)
    return _ ("Only this file’s name matches the profile’s path, so it may be another file.");
  if (self->listing->source->is_newer)
    return _ ("This file was changed after the recording, so its lines may have moved.");
  if (fg_line_times_are_estimates (self->listing->scope->profile))
    return _ ("Times by line are estimates, since lines were counted only over the whole recording");
  return NULL;
}

static void
show_location (FgSourcePane *self)
{
  const FgSourcePlace *place = get_place (self, self->listing->shown);
  const FgSourceFile *source = self->listing->source;
  g_autofree char *location = dup_location (place->file, place->line);
  g_autofree char *found_at = source != NULL ? g_file_get_parse_name (source->file) : NULL;

  gtk_label_set_text (self->location, location);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->location), found_at);
}

static void
show_listing (FgSourcePane *self)
{
  const FgSourceListing *listing = self->listing;
  gboolean has_place = listing->places->len > 0;
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  gboolean has_focus =
      focus != NULL && (focus == GTK_WIDGET (self) || gtk_widget_is_ancestor (focus, GTK_WIDGET (self)));

  /* The focused widget may be about to go. */
  if (has_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  show_calls (self);
  gtk_widget_set_visible (self->bar, has_place);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "source.copy-location", has_place);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "source.open-in-editor",
                                 listing->source != NULL
                                     && !g_file_has_uri_scheme (listing->source->file, "resource"));
  if (has_place)
    show_location (self);

  if (listing->source != NULL)
    {
      fg_code_view_show (self->code, listing, fg_document_get_scope_divisor (self->document));
      gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->code));
      if (has_focus)
        gtk_widget_grab_focus (GTK_WIDGET (self->code));
    }
  else if (self->symbol == FG_NONE)
    show_status (self, _ ("Choose a function first"), FALSE);
  else if (!has_place)
    show_status (self, _ ("The profile names no source file for this function."), FALSE);
  else if (self->folder_uris[0] == NULL)
    show_status (self, _ ("Choose the folder that holds your source files. It will be remembered."), TRUE);
  else
    show_status (self, listing->error->message, TRUE);
  set_message (self->notice, listing->source != NULL ? find_doubt (self) : NULL);
  fg_gtk_queue_root_resize (GTK_WIDGET (self));
}

static void
request_free (gpointer data)
{
  Request *request = data;

  fg_scope_unref (request->scope);
  g_strfreev (request->folder_uris);
  g_clear_object (&request->recording);
  g_free (request);
}

static void
make_listing (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  g_task_return_pointer (task,
                         fg_source_listing_new (request->scope, &request->query,
                                                (const char *const *) request->folder_uris,
                                                request->recording),
                         (GDestroyNotify) fg_source_listing_free);
}

/* @data is a reference to the pane. The task does not hold it, or a worker might be the one to finalize it.
 */
static void
on_listing_made (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (FgSourcePane) self = data;

  self->is_loading = FALSE;
  if (self->is_stale)
    refresh (self);
  else if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      g_clear_pointer (&self->listing, fg_source_listing_free);
      self->listing = g_task_propagate_pointer (G_TASK (result), NULL);
      fg_set_stale (GTK_WIDGET (self), fg_document_is_stale (self->document, FG_STALE_ANSWER));
      show_listing (self);
    }
}

/* The headline's cause is followed through its hitch, since the rest of the selection may call it by another
 * way. Returns: that hitch's frame, or -1. */
static gssize
find_hitch_frame (FgSourcePane *self)
{
  const FgResults *results = fg_document_get_results (self->document);

  if (results == NULL || results->request.scope->frames != fg_document_get_scope (self->document)->frames
      || results->answer->symbol != self->symbol
      || (self->source_line != FG_NONE && self->source_line != results->answer->source_line))
    return -1;
  return results->answer->hitch_frame;
}

/* One listing is made at a time, so a drag queues no work. */
static void
refresh (FgSourcePane *self)
{
  self->is_stale = self->is_loading;
  if (self->is_loading || self->document == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  guint32 symbol = fg_document_find_subject (self->document);
  if (symbol != self->symbol)
    {
      self->shown = 0;
      self->source_line = FG_NONE;
    }
  self->symbol = symbol;
  self->is_loading = TRUE;

  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_listing_made, g_object_ref (self));
  Request request = { fg_scope_ref (fg_document_get_scope (self->document)),
                      { symbol, self->source_line, find_hitch_frame (self), self->shown },
                      g_strdupv (self->folder_uris) };
  g_set_object (&request.recording, self->recording);
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_task_run_in_thread (task, make_listing);
}

static void
on_document_changed (FgSourcePane *self, guint changes)
{
  if ((changes & FG_CHANGE_FOCUS) != 0 || fg_document_is_stale (self->document, FG_STALE_ANSWER))
    fg_set_stale (GTK_WIDGET (self), TRUE);
  if ((changes & (FG_CHANGE_RESULTS | FG_CHANGE_FOCUS | FG_CHANGE_OVERVIEW)) != 0)
    refresh (self);
}

/* @recording: (nullable): the profile's file; a source file that is newer is said to have changed. */
void
fg_source_pane_set_document (FgSourcePane *self, FgDocument *document, GFile *recording)
{
  g_return_if_fail (FG_IS_SOURCE_PANE (self) && self->document == NULL);

  self->document = g_object_ref (document);
  g_set_object (&self->recording, recording);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
}

/* Nothing outside these folders is read. */
void
fg_source_pane_set_folders (FgSourcePane *self, const char *const *folder_uris)
{
  g_return_if_fail (FG_IS_SOURCE_PANE (self));

  g_strfreev (self->folder_uris);
  self->folder_uris = g_strdupv ((GStrv) folder_uris);
  refresh (self);
}

/* Goes back from any caller to the function itself, and takes the keyboard.
 * @source_line: the index of one of the function's lines, or FG_NONE for its costliest */
void
fg_source_pane_present (FgSourcePane *self, guint32 source_line)
{
  g_return_if_fail (FG_IS_SOURCE_PANE (self) && self->document != NULL);

  self->symbol = fg_document_find_subject (self->document);
  self->source_line = source_line;
  self->shown = 0;
  fg_code_view_forget_line (self->code);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  refresh (self);
}

static void
show_caller (GtkWidget *widget, const char *action, GVariant *index)
{
  FG_SOURCE_PANE (widget)->shown = g_variant_get_uint32 (index);
  refresh (FG_SOURCE_PANE (widget));
}

static void
copy_location (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FgSourcePane *self = FG_SOURCE_PANE (widget);
  const FgSourcePlace *place = get_place (self, self->listing->shown);
  g_autofree char *location = dup_location (
      place->file, self->listing->source != NULL ? fg_code_view_get_line (self->code) : place->line);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), location);
}

static void
open_in_editor (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FgSourcePane *self = FG_SOURCE_PANE (widget);
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (widget));
  g_autoptr (GError) error = NULL;

  if (!fg_editor_open (self->listing->source->file, fg_code_view_get_line (self->code),
                       G_APP_LAUNCH_CONTEXT (context), &error))
    set_message (self->notice, error->message);
}

static void
fg_source_pane_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (fg_source_pane_parent_class)->map (widget);
  refresh (FG_SOURCE_PANE (widget));
}

static void
fg_source_pane_dispose (GObject *object)
{
  FgSourcePane *self = FG_SOURCE_PANE (object);

  g_clear_object (&self->document);
  g_clear_object (&self->recording);
  g_clear_pointer (&self->folder_uris, g_strfreev);
  g_clear_pointer (&self->listing, fg_source_listing_free);
  G_OBJECT_CLASS (fg_source_pane_parent_class)->dispose (object);
}

static void
fg_source_pane_class_init (FgSourcePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (FG_TYPE_CODE_VIEW);
  G_OBJECT_CLASS (klass)->dispose = fg_source_pane_dispose;
  widget_class->map = fg_source_pane_map;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/frameglass/Frameglass/fg-source-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, FgSourcePane, bar);
  gtk_widget_class_bind_template_child (widget_class, FgSourcePane, location);
  gtk_widget_class_bind_template_child (widget_class, FgSourcePane, calls_window);
  gtk_widget_class_bind_template_child (widget_class, FgSourcePane, calls);
  gtk_widget_class_bind_template_child (widget_class, FgSourcePane, notice);
  gtk_widget_class_bind_template_child (widget_class, FgSourcePane, stack);
  gtk_widget_class_bind_template_child (widget_class, FgSourcePane, code);
  gtk_widget_class_bind_template_child (widget_class, FgSourcePane, status);
  gtk_widget_class_bind_template_child (widget_class, FgSourcePane, status_label);
  gtk_widget_class_bind_template_child (widget_class, FgSourcePane, status_button);
  gtk_widget_class_install_action (widget_class, "source.show-caller", "u", show_caller);
  gtk_widget_class_install_action (widget_class, "source.copy-location", NULL, copy_location);
  gtk_widget_class_install_action (widget_class, "source.open-in-editor", NULL, open_in_editor);
}

static void
fg_source_pane_init (FgSourcePane *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->symbol = FG_NONE;
  self->source_line = FG_NONE;
  self->folder_uris = g_new0 (char *, 1);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "source.copy-location", FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "source.open-in-editor", FALSE);

  /* In the capture phase, since the text view would take digits as typing. */
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  for (guint i = 0; i <= 9; i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (keys),
        gtk_shortcut_new_with_arguments (gtk_keyval_trigger_new (GDK_KEY_0 + i, 0),
                                         gtk_named_action_new ("source.show-caller"), "u", i));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
