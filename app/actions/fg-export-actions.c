/* Asks where to export, then computes the result and writes it on a worker. */
#include "fg-export-actions.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-dialogs.h"
#include "fg-file-write.h"
#include "fg-folded-writer.h"
#include "fg-image-export.h"
#include "fg-selection-text.h"
#include "fg-summary.h"
#include "fg-table-writer.h"
#include "fg-terminal.h"
#include "fg-trace-writer.h"

#define LONGEST_RANGE_IN_NAME 24

typedef enum
{
  PRODUCT_TABLE,
  PRODUCT_PICTURE,
  PRODUCT_TRACE,
  PRODUCT_FOLDED,
} Product;

typedef struct
{
  const char *id;
  const char *extension;
  Product product;
  guint variant; /* an FgTableStyle or an FgPictureKind */
} Format;

static const Format formats[] = {
  { "csv", "csv", PRODUCT_TABLE, FG_STYLE_CSV },
  { "spreadsheet", "csv", PRODUCT_TABLE, FG_STYLE_SPREADSHEET },
  { "rounded", "csv", PRODUCT_TABLE, FG_STYLE_ROUNDED },
  { "json", "json", PRODUCT_TABLE, FG_STYLE_JSON },
  { "timeline", "png", PRODUCT_PICTURE, FG_PICTURE_TIMELINE },
  { "flame", "svg", PRODUCT_PICTURE, FG_PICTURE_FLAME },
  { "chart", "png", PRODUCT_PICTURE, FG_PICTURE_CHART },
  { "histogram", "png", PRODUCT_PICTURE, FG_PICTURE_HISTOGRAM },
  { "trace", "trace.json", PRODUCT_TRACE, 0 },
  { "folded", "folded", PRODUCT_FOLDED, 0 },
};

typedef struct
{
  const Format *format;
  FgTableRequest request;
  const FgTableKind *kind;
  char *source_name;
  GPtrArray *inputs;
  GFile *target;

  /* The state of the views, for a picture */
  FgEmphasis emphasis;
  FgRange view;
  double frame_divisor;
  gboolean is_dark;
  guint8 *track_states;
  GHashTable *toggled_series;
} Export;

static void
clear_export (gpointer data)
{
  Export *self = data;

  fg_table_request_clear (&self->request);
  fg_emphasis_clear (&self->emphasis);
  g_free (self->source_name);
  g_ptr_array_unref (self->inputs);
  g_clear_object (&self->target);
  g_free (self->track_states);
  g_hash_table_unref (self->toggled_series);
}

static void
release_export (gpointer data)
{
  g_atomic_rc_box_release_full (data, clear_export);
}

static gpointer
copy_text (gconstpointer text, gpointer data)
{
  return g_strdup (text);
}

static GBytes *
write_table (Export *self, GError **error)
{
  g_autoptr (FgTable) table = fg_table_kind_make (self->kind, &self->request, error);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  if (table == NULL)
    return NULL;
  fg_profile_list_warnings (self->request.scope->profile, self->source_name, warnings);
  g_ptr_array_extend (warnings, (GPtrArray *) fg_table_get_remarks (table), copy_text, NULL);
  return fg_table_write (table, (FgTableStyle) self->format->variant, warnings);
}

static GBytes *
render_picture (Export *self, GError **error)
{
  g_autofree char *name = g_file_get_basename (self->target);
  const FgScope *scope = self->request.scope;
  g_autofree char *caption = fg_selection_dup_caption (scope->selection, scope->frames, self->source_name);
  FgPictureOptions picture = { .kind = (FgPictureKind) self->format->variant,
                               .frame_divisor = self->frame_divisor,
                               .view = self->view,
                               .track_states = self->track_states,
                               .toggled_series = self->toggled_series,
                               .table = self->kind,
                               .emphasis = &self->emphasis };
  FgSheetOptions sheet = { .file_name = name, .source = caption, .is_dark = self->is_dark };

  return fg_picture_render (&self->request, &picture, &sheet, error);
}

static GBytes *
make_bytes (Export *self, GError **error)
{
  switch (self->format->product)
    {
    case PRODUCT_TABLE:
      return write_table (self, error);
    case PRODUCT_PICTURE:
      return render_picture (self, error);
    case PRODUCT_TRACE:
      return fg_write_trace (self->request.scope, error);
    default:
      return fg_write_folded (self->request.scope, self->request.options.folds_recursion, error);
    }
}

static void
write_in_thread (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  Export *self = data;
  GError *error = NULL;
  g_autoptr (GBytes) bytes = make_bytes (self, &error);

  if (bytes != NULL && fg_file_write (self->target, bytes, self->inputs, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *window, GAsyncResult *result, gpointer application)
{
  const Export *self = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autofree char *basename = g_file_get_basename (self->target);
  g_autofree char *name = g_filename_display_name (basename);
  gboolean is_written = g_task_propagate_boolean (G_TASK (result), &error);
  g_autofree char *message = is_written
                                 ? g_strdup_printf (_ ("Exported to %s"), name)
                                 : g_strdup_printf (_ ("%s was not written: %s"), name, error->message);

  if (gtk_window_get_application (GTK_WINDOW (window)) == NULL)
    fg_terminal_say (NULL, message);
  else if (is_written)
    fg_action_host_toast (FG_ACTION_HOST (window), message);
  else
    fg_show_failure (GTK_WINDOW (window), _ ("Could Not Export"), message);
  g_application_release (application);
}

static void
on_target_chosen (GtkWindow *window, GListModel *files, gpointer data)
{
  Export *self = data;
  GApplication *application = g_application_get_default ();
  g_autoptr (GTask) task = g_task_new (window, NULL, on_written, application);

  self->target = g_list_model_get_item (files, 0);
  g_application_hold (application); /* closing the window must not lose the export */
  g_task_set_task_data (task, g_atomic_rc_box_acquire (self), release_export);
  g_task_run_in_thread (task, write_in_thread);
}

static char *
suggest_name (const Export *self)
{
  g_autofree char *stem = g_strndup (self->source_name, strcspn (self->source_name, "."));
  g_autofree char *range = fg_selection_dup_text (self->request.scope->selection);
  gboolean has_range = range[0] != '\0' && strlen (range) <= LONGEST_RANGE_IN_NAME;

  return g_strdup_printf ("%s-%s%s%s.%s", stem,
                          self->format->product == PRODUCT_TABLE ? self->kind->id : self->format->id,
                          has_range ? "-" : "", has_range ? range : "", self->format->extension);
}

/* The timeline's zoom follows the selection. The frame bars' does not, so it counts only if nothing is
 * selected. Returns: the time that a picture shows; empty for the selection. */
static FgRange
choose_view (FgDocument *document, const Format *format)
{
  if (format->variant == FG_PICTURE_TIMELINE)
    return fg_document_get_view (document, FG_VIEW_TIMELINE);
  if (fg_document_get_scope (document)->selection->kind == FG_SELECTION_ALL)
    return fg_document_get_view (document, FG_VIEW_CAPTURE);
  return (FgRange){ 0, 0 };
}

static Export *
export_new (FgActionHost *host, const Format *format)
{
  FgSession *session = fg_action_host_get_session (host);
  FgDocument *document = fg_session_get_document (session);
  const FgScope *scope = fg_document_get_scope (document);
  Export *self = g_atomic_rc_box_new (Export);
  g_autoptr (GList) toggled = g_hash_table_get_keys (fg_document_get_toggled_series (document));

  *self = (Export){
    .format = format,
    .request = fg_document_dup_table_request (document),
    .kind = fg_document_get_table_kind (document),
    .source_name = g_strdup (fg_session_get_name (session)),
    .inputs = fg_action_host_dup_open_files (host),
    .emphasis = fg_emphasis_copy (fg_document_get_emphasis (document)),
    .view = choose_view (document, format),
    .frame_divisor = fg_document_get_frame_divisor (document),
    .is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
    .track_states = g_memdup2 (fg_document_get_track_states (document), scope->profile->n_tracks + 1),
    .toggled_series = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  for (const GList *name = toggled; name != NULL; name = name->next)
    g_hash_table_add (self->toggled_series, g_strdup (name->data));
  return self;
}

/* Exports the current tab's selection. A table is the one in view, with all its columns. */
static void
activate_export (GSimpleAction *action, GVariant *format_id, gpointer host)
{
  for (const Format *format = formats; format < formats + G_N_ELEMENTS (formats); format++)
    if (g_str_equal (format->id, g_variant_get_string (format_id, NULL)))
      {
        Export *self = export_new (host, format);
        g_autofree char *name = suggest_name (self);
        const char *title =
            format->product == PRODUCT_PICTURE ? _ ("Export as SVG, PNG or PDF") : _ ("Export Selection");

        fg_choose_files (host, FG_CHOOSE_FILE_TO_SAVE, title, name, on_target_chosen, self, release_export);
      }
}

/* A menu item can be disabled only with its action, so each format that some profiles lack has its own. */
static void
activate_export_named (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  const char *format_id = g_action_get_name (G_ACTION (action)) + strlen ("export-");

  g_action_group_activate_action (host, "export", g_variant_new_string (format_id));
}

typedef struct
{
  FgScope *scope;
  char *source_name;
  char *command_line; /* (nullable) */
} Summary;

static void
free_summary (gpointer data)
{
  Summary *self = data;

  fg_scope_unref (self->scope);
  g_free (self->source_name);
  g_free (self->command_line);
  g_free (self);
}

static void
summarise_in_thread (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  const Summary *self = data;

  g_task_return_pointer (task, fg_dup_summary (self->scope, self->source_name, self->command_line), g_free);
}

static void
on_summarised (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autofree char *text = g_task_propagate_pointer (G_TASK (result), NULL);

  if (gtk_window_get_application (GTK_WINDOW (window)) == NULL)
    return;
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), text);
  fg_action_host_toast (FG_ACTION_HOST (window), _ ("Summary copied"));
}

static void
activate_copy_summary (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  FgSession *session = fg_action_host_get_session (host);
  g_autoptr (GTask) task = g_task_new (host, NULL, on_summarised, NULL);
  Summary *summary = g_new (Summary, 1);

  summary->scope = fg_scope_ref (fg_document_get_scope (fg_session_get_document (session)));
  summary->source_name = g_strdup (fg_session_get_name (session));
  summary->command_line = fg_session_dup_command_line (session);
  g_task_set_task_data (task, summary, free_summary);
  g_task_run_in_thread (task, summarise_in_thread);
}

void
fg_export_actions_install (FgActionBinder *binder)
{
  static const GActionEntry entries[] = {
    { .name = "export", .parameter_type = "s", .activate = activate_export },
    { .name = "copy-summary", .activate = activate_copy_summary },
  };
  static const char *const needs[][2] = {
    { "export-timeline", "has-timeline" }, { "export-flame", "has-tracks" },
    { "export-chart", "has-chart" },       { "export-histogram", "has-frames" },
    { "export-trace", "has-timeline" },    { "export-folded", "has-tracks" },
  };

  fg_action_binder_add (binder, entries, G_N_ELEMENTS (entries));
  for (gsize i = 0; i < G_N_ELEMENTS (needs); i++)
    fg_action_binder_add_if (binder,
                             &(GActionEntry){ .name = needs[i][0], .activate = activate_export_named }, 1,
                             FG_BIND_DOCUMENT, needs[i][1]);
}
