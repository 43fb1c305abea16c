/* Asks where to export, then works the result out afresh and writes it, on a worker. */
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
  FgScope *scope;
  const FgTableKind *kind;
  char *source_name;
  GPtrArray *inputs;
  GFile *target;

  /* How the view stood, for a picture */
  FgRange view;
  gboolean is_dark;
  guint8 *track_states;
  GHashTable *toggled_series;
} Export;

static void
clear_export (gpointer data)
{
  Export *self = data;

  fg_scope_free (self->scope);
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
  g_autoptr (FgTable) table = fg_table_kind_make (self->kind, self->scope, error);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  if (table == NULL)
    return NULL;
  fg_profile_list_warnings (self->scope->profile, self->source_name, warnings);
  g_ptr_array_extend (warnings, (GPtrArray *) fg_table_get_remarks (table), copy_text, NULL);
  return fg_table_write (table, (FgTableStyle) self->format->variant, warnings);
}

static GBytes *
make_bytes (Export *self, GError **error)
{
  g_autofree char *name = g_file_get_basename (self->target);
  FgPictureOptions picture = { .kind = (FgPictureKind) self->format->variant,
                               .file_name = name,
                               .is_dark = self->is_dark,
                               .view = self->view,
                               .track_states = self->track_states,
                               .toggled_series = self->toggled_series,
                               .table = self->kind };

  if (self->format->product == PRODUCT_TABLE)
    return write_table (self, error);
  if (self->format->product == PRODUCT_PICTURE)
    return fg_picture_render (self->scope, &picture, error);
  return self->format->product == PRODUCT_TRACE ? fg_write_trace (self->scope, error)
                                                : fg_write_folded (self->scope, error);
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
    fg_window_toast (FG_WINDOW (window), message);
  else
    fg_show_failure (GTK_WINDOW (window), _ ("Could Not Export"), message);
  g_application_release (application);
}

/* What any tab has open, and not just the one being exported. */
static GPtrArray *
dup_inputs (FgWindow *window)
{
  GtkWidget *tab = GTK_WIDGET (fg_window_get_tab (window));
  AdwTabView *tabs = ADW_TAB_VIEW (gtk_widget_get_ancestor (tab, ADW_TYPE_TAB_VIEW));
  GPtrArray *inputs = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    {
      FgOpening *opening =
          fg_tab_get_opening (FG_TAB (adw_tab_page_get_child (adw_tab_view_get_nth_page (tabs, i))));

      if (opening != NULL)
        g_ptr_array_extend_and_steal (inputs, fg_opening_dup_inputs (opening));
    }
  return inputs;
}

static void
on_target_chosen (GtkWindow *window, GFile *file, gpointer data)
{
  Export *self = data;
  GApplication *application = g_application_get_default ();
  g_autoptr (GTask) task = g_task_new (window, NULL, on_written, application);

  self->target = g_object_ref (file);
  g_application_hold (application); /* closing the window must not lose the export */
  g_task_set_task_data (task, g_atomic_rc_box_acquire (self), release_export);
  g_task_run_in_thread (task, write_in_thread);
}

static char *
suggest_name (const Export *self)
{
  g_autofree char *stem = g_strndup (self->source_name, strcspn (self->source_name, "."));
  g_autofree char *range = fg_selection_dup_text (self->scope->selection);
  gboolean has_range = range[0] != '\0' && strlen (range) <= LONGEST_RANGE_IN_NAME;

  return g_strdup_printf ("%s-%s%s%s.%s", stem,
                          self->format->product == PRODUCT_TABLE ? self->kind->id : self->format->id,
                          has_range ? "-" : "", has_range ? range : "", self->format->extension);
}

static Export *
export_new (FgWindow *window, const Format *format)
{
  FgTab *tab = fg_window_get_tab (window);
  FgDocument *document = fg_tab_get_document (tab);
  const FgScope *scope = fg_document_get_scope (document);
  Export *self = g_atomic_rc_box_new (Export);
  g_autoptr (GList) toggled = g_hash_table_get_keys (fg_document_get_toggled_series (document));

  *self = (Export){
    .format = format,
    .scope = fg_scope_copy (scope),
    .kind = fg_document_get_table_kind (document),
    .source_name = g_strdup (fg_tab_get_opening (tab)->name),
    .inputs = dup_inputs (window),
    .view = fg_document_get_view (document, format->variant == FG_PICTURE_TIMELINE ? FG_VIEW_TIMELINE
                                                                                   : FG_VIEW_CAPTURE),
    .is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
    .track_states = g_memdup2 (fg_document_get_track_states (document), scope->profile->n_tracks + 1),
    .toggled_series = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  for (const GList *name = toggled; name != NULL; name = name->next)
    g_hash_table_add (self->toggled_series, g_strdup (name->data));
  return self;
}

/* Exports the current tab's selection. A table is the one in view, with all its columns. */
void
fg_export_start (FgWindow *window, const char *format_id)
{
  const Format *format = formats;

  while (strcmp (format->id, format_id) != 0)
    if (++format == formats + G_N_ELEMENTS (formats))
      return;

  Export *self = export_new (window, format);
  g_autofree char *name = suggest_name (self);
  fg_choose_file (GTK_WINDOW (window), GTK_FILE_CHOOSER_ACTION_SAVE,
                  format->product == PRODUCT_PICTURE ? _ ("Export as SVG, PNG or PDF")
                                                     : _ ("Export Selection"),
                  name, on_target_chosen, self, release_export);
}

static void
summarise_in_thread (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  Export *self = data;

  g_task_return_pointer (task, fg_dup_summary (self->scope, self->source_name), g_free);
}

static void
on_summarised (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autofree char *summary = g_task_propagate_pointer (G_TASK (result), NULL);

  if (gtk_window_get_application (GTK_WINDOW (window)) == NULL)
    return;
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), summary);
  fg_window_toast (FG_WINDOW (window), _ ("Summary copied"));
}

void
fg_export_copy_summary (FgWindow *window)
{
  g_autoptr (GTask) task = g_task_new (window, NULL, on_summarised, NULL);

  g_task_set_task_data (task, export_new (window, formats), release_export);
  g_task_run_in_thread (task, summarise_in_thread);
}
