#include "fg-row-copy.h"

#include <string.h>

#include "fg-table-writer.h"

#define MOST_ROWS_AT_ONCE 1000
/* GTK makes one X request of each write, and the server refuses any of over 16 MiB. */
#define PIECE_BYTES 65536
#define TEXT_TYPE "text/plain;charset=utf-8"

#define FG_TYPE_COMING_TEXT (fg_coming_text_get_type ())
G_DECLARE_FINAL_TYPE (FgComingText, fg_coming_text, FG, COMING_TEXT, GdkContentProvider)

struct _FgComingText
{
  GdkContentProvider parent_instance;

  char *text;    /* (nullable): NULL until it has come */
  GQueue pastes; /* GTask: those that wait for the text */
};

G_DEFINE_FINAL_TYPE (FgComingText, fg_coming_text, GDK_TYPE_CONTENT_PROVIDER)

/* A paste's task data */
typedef struct
{
  GOutputStream *stream;
  gsize n_written;
} Progress;

static void
free_progress (gpointer data)
{
  g_object_unref (((Progress *) data)->stream);
  g_free (data);
}

static void on_written (GObject *stream, GAsyncResult *result, gpointer data);

/* @paste: (transfer full) */
static void
write_piece (GTask *paste)
{
  FgComingText *self = g_task_get_source_object (paste);
  const Progress *progress = g_task_get_task_data (paste);
  const char *piece = self->text + progress->n_written;

  g_output_stream_write_async (progress->stream, piece, strnlen (piece, PIECE_BYTES), G_PRIORITY_DEFAULT,
                               g_task_get_cancellable (paste), on_written, paste);
}

static void
on_written (GObject *stream, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) paste = data;
  Progress *progress = g_task_get_task_data (paste);
  GError *error = NULL;
  gssize count = g_output_stream_write_finish (G_OUTPUT_STREAM (stream), result, &error);

  if (count < 0)
    g_task_return_error (paste, error);
  else if (count == 0)
    g_task_return_boolean (paste, TRUE);
  else
    {
      progress->n_written += (gsize) count;
      write_piece (g_steal_pointer (&paste));
    }
}

static void
serve_pastes (FgComingText *self)
{
  while (self->text != NULL && !g_queue_is_empty (&self->pastes))
    write_piece (g_queue_pop_head (&self->pastes));
}

static GdkContentFormats *
ref_formats (GdkContentProvider *provider)
{
  return gdk_content_formats_new ((const char *[]){ TEXT_TYPE }, 1);
}

static void
write_mime_type_async (GdkContentProvider *provider, const char *mime_type, GOutputStream *stream,
                       int io_priority, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer data)
{
  GTask *paste = g_task_new (provider, cancellable, callback, data);

  g_task_set_task_data (paste, g_memdup2 (&(Progress){ g_object_ref (stream), 0 }, sizeof (Progress)),
                        free_progress);
  g_queue_push_tail (&FG_COMING_TEXT (provider)->pastes, paste);
  serve_pastes (FG_COMING_TEXT (provider));
}

static gboolean
write_mime_type_finish (GdkContentProvider *provider, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
fg_coming_text_finalize (GObject *object)
{
  g_free (FG_COMING_TEXT (object)->text);
  G_OBJECT_CLASS (fg_coming_text_parent_class)->finalize (object);
}

static void
fg_coming_text_class_init (FgComingTextClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fg_coming_text_finalize;
  GDK_CONTENT_PROVIDER_CLASS (klass)->ref_formats = ref_formats;
  GDK_CONTENT_PROVIDER_CLASS (klass)->write_mime_type_async = write_mime_type_async;
  GDK_CONTENT_PROVIDER_CLASS (klass)->write_mime_type_finish = write_mime_type_finish;
}

static void
fg_coming_text_init (FgComingText *self)
{
}

typedef struct
{
  FgTable *shown; /* (nullable) */
  GArray *rows;   /* (nullable): guint, of @shown; NULL for all */

  /* What the table is to be made from, if the one that is shown is stale */
  const FgTableKind *kind; /* (nullable) */
  FgTableRequest request;
} Copy;

static void
free_copy (gpointer data)
{
  Copy *self = data;

  g_clear_object (&self->shown);
  g_clear_pointer (&self->rows, g_array_unref);
  if (self->kind != NULL)
    fg_table_request_clear (&self->request);
  g_free (self);
}

/* Returns: (transfer full) (element-type guint): the rows of @table that stand for the chosen ones. */
static GArray *
find_same_rows (const Copy *self, const FgTable *table)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_int64_hash, g_int64_equal);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->rows->len; i++)
    g_hash_table_add (ids,
                      (gpointer) &fg_table_get_row (self->shown, g_array_index (self->rows, guint, i))->id);
  for (guint row = 0; row < fg_table_get_n_rows (table); row++)
    if (g_hash_table_contains (ids, &fg_table_get_row (table, row)->id))
      g_array_append_val (rows, row);
  return rows;
}

static void
write_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  const Copy *self = data;

  if (self->kind == NULL)
    {
      g_task_return_pointer (task, fg_table_dup_pasteable (self->shown, self->rows), g_free);
      return;
    }

  g_autoptr (FgResults) results = fg_results_compute (self->kind, &self->request, NULL);
  g_autoptr (GArray) rows = self->rows != NULL ? find_same_rows (self, results->table) : NULL;
  /* As in the view, chosen rows that are gone leave none chosen. */
  g_task_return_pointer (
      task, fg_table_dup_pasteable (results->table, rows != NULL && rows->len > 0 ? rows : NULL), g_free);
}

static void
on_text_made (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (FgComingText) self = data;

  self->text = g_task_propagate_pointer (G_TASK (result), NULL);
  serve_pastes (self);
}

/* @rows: (element-type guint): of the table that is shown; none stands for all. If that table is stale, the
 * same rows of the one that is due are copied. */
void
fg_copy_rows (GdkClipboard *clipboard, FgDocument *document, GArray *rows)
{
  const FgResults *results = fg_document_get_results (document);
  gboolean is_stale = fg_document_is_stale (document, FG_STALE_TABLE);
  Copy copy = { 0 };

  if (fg_document_get_refusal (document) != NULL)
    return;
  if (!is_stale && (rows->len > 0 ? rows->len : fg_table_get_n_rows (results->table)) <= MOST_ROWS_AT_ONCE)
    {
      g_autofree char *text = fg_table_dup_pasteable (results->table, rows->len > 0 ? rows : NULL);

      gdk_clipboard_set_text (clipboard, text);
      return;
    }
  if (results != NULL && results->kind == fg_document_get_table_kind (document))
    {
      copy.shown = g_object_ref (results->table);
      copy.rows = rows->len > 0 ? g_array_ref (rows) : NULL;
    }
  if (is_stale)
    {
      copy.kind = fg_document_get_table_kind (document);
      copy.request = fg_document_dup_table_request (document);
    }

  FgComingText *text = g_object_new (FG_TYPE_COMING_TEXT, NULL);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_text_made, text);
  gdk_clipboard_set_content (clipboard, GDK_CONTENT_PROVIDER (text));
  g_task_set_task_data (task, g_memdup2 (&copy, sizeof copy), free_copy);
  g_task_run_in_thread (task, write_in_thread);
}
