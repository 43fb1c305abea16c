/* Asks where to export, then computes the result and writes it on a worker. */
#include "fg-export-actions.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-dialogs.h"
#include "fg-file-write.h"
#include "fg-folded-writer.h"
#include "fg-shown-views.h"
#include "fg-table-writer.h"
#include "fg-terminal.h"
#include "fg-trace-writer.h"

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
  FgExportFunc write;
  gpointer data;
  GDestroyNotify free_data;
  GFile *target;
  char *success;
} Job;

static void
free_job (gpointer data)
{
  Job *self = data;

  self->free_data (self->data);
  g_object_unref (self->target);
  g_free (self->success);
  g_free (self);
}

/* Returns: (transfer full): the name of @file, fit to show. */
char *
fg_export_dup_name (GFile *file)
{
  g_autofree char *basename = g_file_get_basename (file);

  return g_filename_display_name (basename);
}

static void
write_in_thread (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  const Job *self = data;
  GError *error = NULL;

  if (self->write (self->data, self->target, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *window, GAsyncResult *result, gpointer application)
{
  const Job *self = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  gboolean is_written = g_task_propagate_boolean (G_TASK (result), &error);
  const char *message = is_written ? self->success : error->message;

  if (gtk_window_get_application (GTK_WINDOW (window)) == NULL)
    fg_terminal_say (NULL, message);
  else if (is_written)
    fg_action_host_toast (FG_ACTION_HOST (window), message);
  else
    fg_show_failure (GTK_WINDOW (window), _ ("Could Not Export"), message);
  g_application_release (application);
}

/* Calls @write on a worker, and then tells the user @success or the error. Takes over @data. */
void
fg_export_with_message (GtkWindow *window, GFile *target, const char *success, FgExportFunc write,
                        gpointer data, GDestroyNotify free_data)
{
  GApplication *application = g_application_get_default ();
  g_autoptr (GTask) task = g_task_new (window, NULL, on_written, application);
  Job job = { write, data, free_data, g_object_ref (target), g_strdup (success) };

  g_application_hold (application); /* closing the window must not lose the export */
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), free_job);
  g_task_run_in_thread (task, write_in_thread);
}

/* As fg_export_with_message(), for an export that is @target alone. */
void
fg_export_in_background (GtkWindow *window, GFile *target, FgExportFunc write, gpointer data,
                         GDestroyNotify free_data)
{
  g_autofree char *name = fg_export_dup_name (target);
  g_autofree char *success = g_strdup_printf (_ ("Exported to %s"), name);

  fg_export_with_message (window, target, success, write, data, free_data);
}

/* It is reference-counted. */
typedef struct
{
  const Format *format;
  FgShownViews *views;
  GPtrArray *inputs;
} Export;

static void
clear_export (gpointer data)
{
  Export *self = data;

  fg_shown_views_free (self->views);
  g_ptr_array_unref (self->inputs);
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
write_table (const FgShownViews *views, FgTableStyle style, GError **error)
{
  const FgScope *scope = views->request.scope;
  g_autoptr (FgTable) table = fg_table_kind_make (views->table, &views->request, error);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  gsize n_frames = fg_selection_count_frames (scope->selection);
  g_autofree char *count = scope->frames->words->dup_count ((gulong) n_frames);

  if (table == NULL)
    return NULL;
  if (style == FG_STYLE_ROUNDED)
    g_ptr_array_add (warnings,
                     g_strjoin (" · ", views->caption,
                                n_frames > 1 && views->request.comparison.base == NULL ? count : NULL, NULL));
  else
    fg_profile_list_warnings (scope->profile, views->source_name, warnings);
  g_ptr_array_extend (warnings, (GPtrArray *) fg_table_get_remarks (table), copy_text, NULL);
  return fg_table_write (table, style, warnings);
}

static GBytes *
make_bytes (const Export *self, const char *file_name, GError **error)
{
  const FgTableRequest *request = &self->views->request;

  switch (self->format->product)
    {
    case PRODUCT_TABLE:
      return write_table (self->views, (FgTableStyle) self->format->variant, error);
    case PRODUCT_PICTURE:
      return fg_shown_views_draw (self->views, (FgPictureKind) self->format->variant, file_name, error);
    case PRODUCT_TRACE:
      return fg_write_trace (request->scope, error);
    default:
      return fg_write_folded (request->scope, request->options.folds_recursion, error);
    }
}

static gboolean
write_export (gpointer data, GFile *target, GError **error)
{
  const Export *self = data;
  g_autofree char *name = fg_export_dup_name (target);
  g_autoptr (GBytes) bytes = make_bytes (self, name, error);

  if (bytes != NULL && fg_file_write (target, bytes, self->inputs, error))
    return TRUE;
  g_prefix_error (error, _ ("%s was not written: "), name);
  return FALSE;
}

static void
on_target_chosen (GtkWindow *window, GListModel *files, gpointer export)
{
  g_autoptr (GFile) target = g_list_model_get_item (files, 0);

  fg_export_in_background (window, target, write_export, g_atomic_rc_box_acquire (export), release_export);
}

static Export *
export_new (FgActionHost *host, const Format *format)
{
  Export *self = g_atomic_rc_box_new (Export);

  *self = (Export){ format, fg_shown_views_new (fg_action_host_get_session (host)),
                    fg_action_host_dup_open_files (host) };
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
        g_autofree char *name = fg_shown_views_suggest_name (
            self->views, format->product == PRODUCT_TABLE ? self->views->table->id : format->id,
            format->extension);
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

void
fg_export_actions_install (FgActionBinder *binder)
{
  static const GActionEntry entries[] = {
    { .name = "export", .parameter_type = "s", .activate = activate_export },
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
