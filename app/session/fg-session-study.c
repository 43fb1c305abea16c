#include "fg-session-study.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-load.h"
#include "fg-run-labels.h"
#include "fg-session-private.h"
#include "fg-settings.h"
#include "fg-study-load.h"

/* What a study is made from. */
typedef struct
{
  GStrv paths;
  FgCaptures *captures; /* (nullable): NULL until @paths have been read */
  FgViewSpec *spec;
  FgStudyOptions options;
} Request;

/* A worker's copy of a request. It is reference-counted. */
typedef struct
{
  Request request;
  GStrv remembered_labels;
  int progress_permille; /* atomic */
  GError *range_error;   /* (nullable): why the range that a new study was opened with was set aside */
  gboolean is_first;
} Job;

struct _FgSessionStudy
{
  FgStudy *study; /* (nullable): what is shown */
  GStrv paths;    /* (nullable): what @study was read from */
  Request wanted;
  Job *job;                  /* (nullable) */
  GCancellable *cancellable; /* (nullable): of @job */
};

static void
request_clear (Request *request)
{
  g_clear_pointer (&request->paths, g_strfreev);
  g_clear_pointer (&request->captures, fg_captures_unref);
  g_clear_pointer (&request->spec, fg_view_spec_free);
  fg_study_options_clear (&request->options);
}

static Request
request_make (GStrv paths, const FgCaptures *captures, const FgViewSpec *spec, const FgStudyOptions *options)
{
  return (Request){ g_strdupv (paths), captures != NULL ? fg_captures_ref (captures) : NULL,
                    fg_view_spec_copy (spec), fg_study_options_copy (options) };
}

static void
job_clear (gpointer data)
{
  Job *job = data;

  request_clear (&job->request);
  g_strfreev (job->remembered_labels);
  g_clear_error (&job->range_error);
}

static void
job_unref (gpointer job)
{
  g_atomic_rc_box_release_full (job, job_clear);
}

static void
on_progress (guint n_done, guint n_files, const char *name, gpointer data)
{
  g_atomic_int_set (&((Job *) data)->progress_permille, (int) (1000.0 * n_done / n_files));
}

static void
read_captures (Job *job, GCancellable *cancellable, GError **error)
{
  Request *request = &job->request;
  const FgStudyLoadOptions loading = { cancellable, on_progress, job, .is_forgiving = TRUE };

  request->captures = fg_captures_load (request->spec, (const char *const *) request->paths, &loading, error);
  if (request->captures == NULL)
    return;
  g_strfreev (request->options.labels);
  request->options.labels = fg_run_labels_match (job->remembered_labels, request->captures);
}

static void
make_in_thread (GTask *task, gpointer session, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  Request *request = &job->request;
  GError *error = NULL;
  FgStudy *study = NULL;

  if (request->captures == NULL)
    read_captures (job, cancellable, &error);
  if (request->captures != NULL)
    study = fg_study_new (request->captures, request->spec, &request->options, &error);
  if (study == NULL && request->captures != NULL && job->is_first
      && request->spec->range_kind != FG_RANGE_WHOLE)
    {
      job->range_error = g_steal_pointer (&error);
      fg_view_spec_set_range (request->spec, FG_RANGE_WHOLE, NULL, NULL);
      study = fg_study_new (request->captures, request->spec, &request->options, &error);
    }
  if (study != NULL)
    g_task_return_pointer (task, study, (GDestroyNotify) fg_study_unref);
  else
    g_task_return_error (task, error);
}

void
fg_session_study_stop (FgSessionStudy *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->job, job_unref);
}

void
fg_session_study_free (FgSessionStudy *self)
{
  fg_session_study_stop (self);
  g_clear_pointer (&self->study, fg_study_unref);
  g_strfreev (self->paths);
  request_clear (&self->wanted);
  g_free (self);
}

double
fg_session_study_get_progress (const FgSessionStudy *self)
{
  return self->job != NULL ? g_atomic_int_get (&self->job->progress_permille) / 1000.0 : -1;
}

/* Stops any change that is under way, and shows the last study that was made.
 * Returns: FALSE if there is none. */
gboolean
fg_session_show_last_study (FgSession *self)
{
  FgSessionStudy *own = self->study;

  if (own == NULL || own->study == NULL)
    return FALSE;
  fg_session_study_stop (own);
  request_clear (&own->wanted);
  own->wanted = request_make (own->paths, own->study->captures, own->study->spec, &own->study->options);
  if (self->state != FG_SESSION_STUDY)
    fg_session_set_state (self, FG_SESSION_STUDY);
  g_object_notify (G_OBJECT (self), "study");
  return TRUE;
}

static void
report_failure (FgSession *self, const char *heading, const GError *error)
{
  fg_session_emit_notice (
      self, &(FgNotice){ .kind = FG_NOTICE_FAILED, .heading = heading, .text = error->message });
}

static void
on_made (GObject *object, GAsyncResult *result, gpointer data)
{
  FgSession *self = FG_SESSION (object);
  const Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (FgStudy) study = g_task_propagate_pointer (G_TASK (result), &error);

  if (self->study == NULL || self->study->job != job)
    return;
  fg_session_study_stop (self->study);
  if (study != NULL)
    {
      g_clear_pointer (&self->study->study, fg_study_unref);
      self->study->study = fg_study_ref (study);
      g_strfreev (self->study->paths);
      self->study->paths = g_strdupv (job->request.paths);
      fg_session_add_inputs (self, study->captures->inputs);
      /* A folder no longer names its study once others have been added. */
      if (self->file != NULL && job->request.paths[1] != NULL)
        {
          g_clear_object (&self->file);
          g_free (self->name);
          self->name = g_strdup (_ ("Study"));
        }
      if (job->is_first && self->file != NULL)
        fg_settings_add_recent_file (self->file);
    }
  if (!fg_session_show_last_study (self))
    {
      self->error = g_error_new_literal (FG_LOAD_ERROR, FG_LOAD_ERROR_EMPTY, error->message);
      fg_session_set_state (self, FG_SESSION_FAILED);
    }
  else if (error != NULL)
    report_failure (self, _ ("The Study Was Not Changed"), error);
  else if (job->range_error != NULL)
    report_failure (self, _ ("The Range Was Set Aside"), job->range_error);
}

/* Makes the wanted study, in place of any that is being made. */
static void
start_job (FgSession *self)
{
  FgSessionStudy *own = self->study;
  const Request *wanted = &own->wanted;

  fg_session_study_stop (own);
  own->cancellable = g_cancellable_new ();
  own->job = g_atomic_rc_box_new0 (Job);
  own->job->request = request_make (wanted->paths, wanted->captures, wanted->spec, &wanted->options);
  own->job->remembered_labels = fg_run_labels_dup ();
  own->job->is_first = own->study == NULL;

  g_autoptr (GTask) task = g_task_new (self, own->cancellable, on_made, NULL);
  g_task_set_task_data (task, g_atomic_rc_box_acquire (own->job), job_unref);
  g_task_run_in_thread (task, make_in_thread);
  if (wanted->captures == NULL)
    fg_session_set_state (self, FG_SESSION_LOADING);
}

static void
add_paths (Request *request, GListModel *files)
{
  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);
      g_autofree char *path = fg_file_dup_argument (file);

      if (!fg_names_have (request->paths, path))
        fg_names_set (&request->paths, path, TRUE);
    }
}

static void
add_remembered_options (FgViewSpec *spec)
{
  for (const FgLoadOption *const *option = fg_registry_list_options (); *option != NULL; option++)
    {
      g_autofree char *value = fg_settings_dup_load_option (*option);

      if (value != NULL && !g_hash_table_contains (spec->load_options, (*option)->id))
        g_hash_table_insert (spec->load_options, g_strdup ((*option)->id), g_steal_pointer (&value));
    }
}

/* Replaces what the session holds.
 * @files: (element-type GFile): one or more captures, or folders of them. @spec: (nullable) */
void
fg_session_open_study (FgSession *self, GListModel *files, const FgViewSpec *spec)
{
  g_return_if_fail (FG_IS_SESSION (self) && g_list_model_get_n_items (files) > 0);

  FgSessionStudy *own = g_new0 (FgSessionStudy, 1);

  own->wanted.spec = spec != NULL ? fg_view_spec_copy (spec) : fg_view_spec_new ();
  own->wanted.options = (FgStudyOptions){
    .guesses_run_numbers = TRUE, .guesses_folders = TRUE, .picks_baseline = TRUE, .is_forgiving = TRUE
  };
  add_remembered_options (own->wanted.spec);
  add_paths (&own->wanted, files);
  fg_session_clear_source (self);
  self->study = own;
  self->mode = FG_READ_ONCE;
  if (own->wanted.paths[1] == NULL)
    {
      g_autofree char *name = g_filename_display_basename (own->wanted.paths[0]);

      self->file = g_list_model_get_item (files, 0);
      self->name = fg_escape_controls (name);
    }
  else
    self->name = g_strdup (_ ("Study"));
  start_job (self);
}

/* Returns: (transfer none) (nullable): NULL unless the state is FG_SESSION_STUDY. */
const FgStudy *
fg_session_get_study (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), NULL);

  return self->state == FG_SESSION_STUDY && self->study != NULL ? self->study->study : NULL;
}

/* Reads all the files and folders again, and keeps the labels, the baseline and the range. */
void
fg_session_reload_study (FgSession *self)
{
  g_clear_pointer (&self->study->wanted.captures, fg_captures_unref);
  start_job (self);
}

/* @files: (element-type GFile) */
void
fg_session_add_to_study (FgSession *self, GListModel *files)
{
  if (fg_session_get_study (self) == NULL)
    return;
  add_paths (&self->study->wanted, files);
  self->study->wanted.options.guesses_folders = TRUE;
  fg_session_reload_study (self);
}

/* An empty @label restores the runs' own. If the whole baseline is renamed, it stays the baseline. */
void
fg_session_label_runs (FgSession *self, const GPtrArray *runs, const char *label)
{
  const FgStudy *study = fg_session_get_study (self);
  guint n_of_baseline = 0;

  if (study == NULL)
    return;
  for (guint i = 0; i < runs->len; i++)
    {
      const FgStudyRun *run = g_ptr_array_index (runs, i);
      g_autofree char *name = fg_capture_dup_run_name (run->capture, run->profile);
      g_autofree char *pair = g_strconcat (name, "=", label, NULL);

      fg_names_set (&self->study->wanted.options.labels, pair, TRUE);
      n_of_baseline += fg_study_get_group (study, run->group) == study->baseline;
    }
  fg_run_labels_remember (runs, label);
  if (n_of_baseline == study->baseline->runs->len)
    fg_session_set_study_baseline (self, label);
  else
    start_job (self);
}

void
fg_session_exclude_runs (FgSession *self, const GPtrArray *runs)
{
  if (fg_session_get_study (self) == NULL)
    return;
  for (guint i = 0; i < runs->len; i++)
    {
      const FgStudyRun *run = g_ptr_array_index (runs, i);
      g_autofree char *name = fg_capture_dup_run_name (run->capture, run->profile);

      fg_names_set (&self->study->wanted.options.excluded, name, TRUE);
    }
  start_job (self);
}

/* Counts the excluded runs again. */
void
fg_session_restore_runs (FgSession *self)
{
  if (fg_session_get_study (self) == NULL)
    return;
  g_clear_pointer (&self->study->wanted.options.excluded, g_strfreev);
  start_job (self);
}

void
fg_session_set_study_baseline (FgSession *self, const char *label)
{
  if (fg_session_get_study (self) == NULL)
    return;
  g_free (self->study->wanted.options.baseline);
  self->study->wanted.options.baseline = g_strdup (label);
  start_job (self);
}

void
fg_session_set_drops_run_numbers (FgSession *self, gboolean drops)
{
  if (fg_session_get_study (self) == NULL)
    return;
  self->study->wanted.options.drops_run_number = drops;
  start_job (self);
}

void
fg_session_set_labels_by_folder (FgSession *self, gboolean by_folder)
{
  if (fg_session_get_study (self) == NULL)
    return;
  self->study->wanted.options.labels_by_folder = by_folder;
  start_job (self);
}

/* The range applies to every run; see fg_view_spec_set_range(). */
void
fg_session_set_study_range (FgSession *self, FgRangeKind kind, const char *range, const char *end_marker)
{
  if (fg_session_get_study (self) == NULL)
    return;
  fg_view_spec_set_range (self->study->wanted.spec, kind, range, end_marker);
  start_job (self);
}
