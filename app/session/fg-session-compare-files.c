/* Reading the files and folders that a session's document is compared with. They are read one after another,
 * so that the runs keep the order in which they were chosen. */
#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-session-private.h"

/* A file or a capture folder to read. */
typedef struct
{
  GFile *file;
  GFile *folder; /* (nullable): the capture folder that @file seems to be a part of, which is tried first */
} Candidate;

/* What the worker that lists the candidates is given. */
typedef struct
{
  GPtrArray *chosen; /* (element-type GFile) */
  GFile *own;        /* (nullable): the session's source */
} Choice;

/* Files that were chosen together. The session owns it. */
typedef struct
{
  FgSession *session;
  FgIntake intake;
  FgViewSpec *spec;
  GCancellable *cancellable;
  GArray *candidates; /* (nullable) (element-type Candidate): NULL until they have been listed */
  guint position;     /* of the one that is being read */
  GPtrArray *read;    /* (element-type GFile): all parts of the captures so far */
  FgLoadJob *job;     /* (nullable) */
} Batch;

static void
clear_candidate (gpointer data)
{
  Candidate *candidate = data;

  g_object_unref (candidate->file);
  g_clear_object (&candidate->folder);
}

static void
free_choice (gpointer data)
{
  Choice *choice = data;

  g_ptr_array_unref (choice->chosen);
  g_clear_object (&choice->own);
  g_free (choice);
}

void
fg_session_abandon_batch (gpointer data)
{
  Batch *batch = data;

  g_cancellable_cancel (batch->cancellable);
  g_object_unref (batch->cancellable);
  g_clear_pointer (&batch->job, fg_load_job_abandon);
  g_clear_pointer (&batch->candidates, g_array_unref);
  g_ptr_array_unref (batch->read);
  fg_view_spec_free (batch->spec);
  fg_intake_clear (&batch->intake);
  g_free (batch);
}

static gboolean
is_folder (GFile *file, GCancellable *cancellable)
{
  return g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, cancellable) == G_FILE_TYPE_DIRECTORY;
}

static gboolean
is_capture_folder (GFile *folder, GCancellable *cancellable)
{
  g_autoptr (FgSource) source = fg_source_new_for_file (folder);

  return fg_registry_claims (source, cancellable);
}

static gint
compare_candidates (gconstpointer first, gconstpointer second)
{
  g_autofree char *a = g_file_get_basename (((const Candidate *) first)->file);
  g_autofree char *b = g_file_get_basename (((const Candidate *) second)->file);

  return g_strcmp0 (a, b);
}

/* A folder that is no capture stands for those in it. If it has none it stands for itself, so that reading it
 * gives the reason. */
static void
list_folder (GArray *candidates, GFile *folder, GCancellable *cancellable)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, G_FILE_ATTRIBUTE_STANDARD_NAME "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
                                 G_FILE_QUERY_INFO_NONE, cancellable, NULL);
  g_autoptr (GArray) listed = g_array_new (FALSE, FALSE, sizeof (Candidate));
  GFileInfo *info = NULL;
  GFile *child = NULL;

  while (children != NULL && g_file_enumerator_iterate (children, &info, &child, cancellable, NULL)
         && info != NULL)
    {
      GFileType type = g_file_info_get_file_type (info);

      if (g_file_info_get_name (info)[0] != '.'
          && (type == G_FILE_TYPE_REGULAR || type == G_FILE_TYPE_DIRECTORY))
        g_array_append_vals (listed, &(Candidate){ g_object_ref (child), NULL }, 1);
    }
  if (listed->len == 0)
    g_array_append_vals (listed, &(Candidate){ g_object_ref (folder), NULL }, 1);
  g_array_sort (listed, compare_candidates);
  g_array_append_vals (candidates, listed->data, listed->len);
}

/* One file of a capture folder is compared alone only with another file that was opened alone.
 * Returns: (transfer full) (nullable) */
static GFile *
dup_capture_folder (const Choice *choice, GFile *file, GCancellable *cancellable)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  guint n_chosen_there = 0;

  if (folder == NULL)
    return NULL;
  for (guint i = 0; i < choice->chosen->len; i++)
    n_chosen_there += g_file_has_parent (g_ptr_array_index (choice->chosen, i), folder) ? 1 : 0;
  if (n_chosen_there == 1 && (choice->own == NULL || !is_folder (choice->own, cancellable)))
    return NULL;
  return is_capture_folder (folder, cancellable) ? g_steal_pointer (&folder) : NULL;
}

static void
list_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Choice *choice = data;
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));

  g_array_set_clear_func (candidates, clear_candidate);
  for (guint i = 0; i < choice->chosen->len; i++)
    {
      GFile *file = g_ptr_array_index (choice->chosen, i);

      if (!is_folder (file, cancellable))
        g_array_append_vals (
            candidates, &(Candidate){ g_object_ref (file), dup_capture_folder (choice, file, cancellable) },
            1);
      else if (is_capture_folder (file, cancellable))
        g_array_append_vals (candidates, &(Candidate){ g_object_ref (file), NULL }, 1);
      else
        list_folder (candidates, file, cancellable);
    }
  g_task_return_pointer (task, candidates, (GDestroyNotify) g_array_unref);
}

static gboolean
has_file (GPtrArray *files, GFile *file)
{
  return file != NULL && g_ptr_array_find_with_equal_func (files, file, (GEqualFunc) g_file_equal, NULL);
}

static void
add_runs (Batch *batch, GFile *file, const FgLoadResult *result)
{
  const char *file_name = fg_load_job_get_name (batch->job);
  g_autofree char *name = fg_escape_controls (file_name);
  const FgLoadedFile capture = { name, (char *) file_name, file, result->profiles, result->spec };

  fg_session_add_inputs (batch->session, result->inputs);
  for (guint i = 0; i < result->inputs->len; i++)
    g_ptr_array_add (batch->read, g_object_ref (g_ptr_array_index (result->inputs, i)));
  fg_intake_add (&batch->intake, batch->session, &capture, result->scope);
  if (!fg_view_spec_counts_every_run (result->spec, result->profiles))
    return;
  for (guint i = 1; i < result->profiles->len; i++)
    {
      g_autoptr (FgScope) run = fg_scope_new_for_run (result->profiles, i);

      fg_intake_add (&batch->intake, batch->session, &capture, run);
    }
}

static gboolean
is_of_own_format (const Batch *batch, const FgLoadResult *result)
{
  return g_str_equal (result->scope->profile->format_title,
                      fg_document_get_scope (batch->session->document)->profile->format_title);
}

static void read_next (Batch *batch);

static void
on_loaded (Batch *batch, const FgLoadResult *result, const GError *error)
{
  Candidate *candidate = &g_array_index (batch->candidates, Candidate, batch->position);

  /* A run that lacks the document's frame mark would be measured by other frames, so it is refused too. */
  if (result != NULL)
    error = result->ignored_options_error;

  gboolean has_loaded = result != NULL && error == NULL;
  if (candidate->folder != NULL && !(has_loaded && is_of_own_format (batch, result)))
    g_clear_object (&candidate->folder);
  else
    {
      if (has_loaded)
        add_runs (batch, candidate->folder != NULL ? candidate->folder : candidate->file, result);
      else
        fg_intake_leave_out (&batch->intake, fg_load_job_get_name (batch->job), error->message);
      batch->position++;
    }
  g_clear_object (&batch->job);
  read_next (batch);
}

static void
read_next (Batch *batch)
{
  FgSession *session = batch->session;

  for (; batch->position < batch->candidates->len; batch->position++)
    {
      const Candidate *candidate = &g_array_index (batch->candidates, Candidate, batch->position);

      if (has_file (batch->read, candidate->file) || has_file (batch->read, candidate->folder))
        continue;
      batch->job = fg_load_job_start (
          fg_source_new_for_file (candidate->folder != NULL ? candidate->folder : candidate->file),
          batch->spec, FG_NAMES_CARRIED_OVER, FG_READ_ONCE);
      g_signal_connect_swapped (batch->job, "finished", G_CALLBACK (on_loaded), batch);
      return;
    }
  fg_intake_finish (&batch->intake, session);
  g_ptr_array_remove (session->batches, batch);
  fg_session_emit_comparison_changed (session);
}

static void
on_listed (GObject *source, GAsyncResult *task, gpointer data)
{
  GArray *candidates = g_task_propagate_pointer (G_TASK (task), NULL);

  /* The task was cancelled, so the batch is gone. */
  if (candidates == NULL)
    return;

  Batch *batch = data;
  batch->candidates = candidates;
  read_next (batch);
}

/* Reads @files: (element-type GFile), which may be folders, into one side of the comparison. Each is read and
 * cut into frames as the document's own file is, so that their costs compare. */
void
fg_session_compare_with_files (FgSession *self, FgSide side, FgJoin join, GListModel *files)
{
  g_return_if_fail (FG_IS_SESSION (self) && G_IS_LIST_MODEL (files));

  if (self->document == NULL)
    return;

  Batch *batch = g_new (Batch, 1);
  *batch = (Batch){ .session = self,
                    .intake = fg_intake_begin (side, join),
                    .spec = fg_view_spec_new (),
                    .cancellable = g_cancellable_new (),
                    .read = g_ptr_array_new_with_free_func (g_object_unref) };
  g_hash_table_unref (batch->spec->load_options);
  batch->spec->load_options = g_hash_table_ref (self->spec->load_options);
  batch->spec->max_memory_mib = self->spec->max_memory_mib;
  batch->spec->frame_by = g_strdup (fg_scope_get_frame_by (fg_document_get_scope (self->document)));
  g_ptr_array_add (self->batches, batch);

  Choice *choice = g_new0 (Choice, 1);
  choice->chosen = g_ptr_array_new_with_free_func (g_object_unref);
  g_set_object (&choice->own, self->file);
  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    g_ptr_array_add (choice->chosen, g_list_model_get_item (files, i));

  g_autoptr (GTask) task = g_task_new (NULL, batch->cancellable, on_listed, batch);
  g_task_set_task_data (task, choice, free_choice);
  g_task_run_in_thread (task, list_in_thread);
  fg_session_emit_comparison_changed (self);
}

gboolean
fg_session_is_reading_runs (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), FALSE);

  return self->batches->len > 0;
}

/* Ends the comparison, the reading of files for it, and the offer of one. */
void
fg_session_stop_comparing (FgSession *self)
{
  g_return_if_fail (FG_IS_SESSION (self) && self->document != NULL);

  g_ptr_array_set_size (self->batches, 0);
  fg_document_set_comparison (self->document, &(FgComparison){ 0 }, TRUE);
  fg_session_offer_baseline (self, NULL);
}
