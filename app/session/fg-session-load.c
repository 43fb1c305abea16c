/* Opening, following and reloading a session's source, and choosing one of its runs. */
#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-self-trace.h"
#include "fg-session-private.h"
#include "fg-session-study.h"
#include "fg-settings.h"
#include "fg-standard-input.h"

#define DEMO_FOLDER "resource:///org/frameglass/Frameglass/"

/* By default reading gets a quarter of the memory, so with --max-memory the figures get three times it. */
#define WORK_OVER_READING 3

/* Closing a comparison gives back the memory of its runs. */
static void
on_is_comparing_changed (FgSession *self, GParamSpec *pspec, FgDocument *document)
{
  if (document == self->document)
    fg_session_prune_captures (self);
}

/* Replaces the document. The new one takes over the page, its order and the comparison. */
void
fg_session_show_scope (FgSession *self, const FgScope *scope, const FgTableOptions *table)
{
  g_autoptr (FgDocument) old = g_steal_pointer (&self->document);
  FG_TIME_BLOCK ("Show profile");

  g_ptr_array_set_size (self->batches, 0);
  self->document = fg_document_new (scope, table);
  fg_document_set_memory_limit (self->document,
                                WORK_OVER_READING * ((guint64) ceil (self->spec->max_memory_mib) << 20));
  if (old != NULL)
    fg_document_resume (self->document, old);
  g_signal_connect_object (self->document, "notify::is-comparing", G_CALLBACK (on_is_comparing_changed), self,
                           G_CONNECT_SWAPPED);
  fg_session_read_saved_ranges (self);
  fg_session_set_state (self, FG_SESSION_READY);
  if (fg_session_is_live (self))
    fg_document_keep_to_newest (self->document);
}

static void
set_profiles (FgSession *self, GPtrArray *profiles)
{
  g_clear_pointer (&self->profiles, g_ptr_array_unref);
  self->profiles = g_ptr_array_ref (profiles);
}

static void
record_how_it_was_read (FgSession *self, const FgLoadResult *result)
{
  g_clear_pointer (&self->spec_in_effect, fg_view_spec_free);
  self->spec_in_effect = fg_view_spec_copy (result->spec);
  if (result->inputs != NULL)
    fg_session_add_inputs (self, result->inputs);
}

static void
show_result (FgSession *self, const FgLoadResult *result)
{
  set_profiles (self, result->profiles);
  record_how_it_was_read (self, result);
  fg_session_show_scope (self, result->scope, &result->spec->table);
  if (result->ignored_setting != NULL)
    {
      g_autofree char *text = g_strdup_printf (_ ("%s. This remembered file was set aside"),
                                               result->ignored_setting_error->message);

      fg_session_emit_notice (
          self,
          &(FgNotice){ .kind = FG_NOTICE_SETTING_IGNORED, .text = text, .option = result->ignored_setting });
    }
  if (result->ignored_options_error != NULL)
    {
      g_autofree char *text =
          g_strdup_printf (_ ("%s. The options were set aside"), result->ignored_options_error->message);

      fg_session_emit_notice (self, &(FgNotice){ .kind = FG_NOTICE_WARNING, .text = text });
    }
}

static void
on_file_changed (FgSession *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT && event != G_FILE_MONITOR_EVENT_CREATED)
    return;

  g_autofree char *text = g_strdup_printf (_ ("%s has been written again"), self->name);
  fg_session_emit_notice (self, &(FgNotice){ .kind = FG_NOTICE_FILE_CHANGED, .text = text });
}

static void
watch_file (FgSession *self)
{
  if (self->monitor != NULL)
    return;
  self->monitor = g_file_monitor (self->file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_file_changed), self, G_CONNECT_SWAPPED);
}

/* Makes @capture the session's source. The caller shows one of its runs. */
void
fg_session_adopt (FgSession *self, const FgLoadedFile *capture)
{
  fg_session_stop_reading (self);
  g_free (self->name);
  self->name = g_strdup (capture->name);
  g_free (self->file_name);
  self->file_name = g_strdup (capture->file_name);
  g_set_object (&self->file, capture->file);
  self->mode = FG_READ_ONCE;
  set_profiles (self, capture->profiles);
  fg_view_spec_free (self->spec_in_effect);
  self->spec_in_effect = fg_view_spec_copy (capture->spec);
  if (self->file != NULL)
    watch_file (self);
}

/* Returns: (transfer full): the view that the document shows now, with nothing selected. */
static FgViewSpec *
describe_view (FgSession *self)
{
  FgViewSpec *spec = fg_view_spec_copy (self->spec);

  fg_view_spec_describe (spec, fg_document_get_scope (self->document),
                         fg_document_get_table_options (self->document));
  fg_view_spec_set_range (spec, FG_RANGE_WHOLE, NULL, NULL);
  spec->run = fg_session_get_run (self);
  return spec;
}

/* Shows another of the source's profiles, counted from 1. Does nothing if there is no such run. */
void
fg_session_show_run (FgSession *self, guint run)
{
  g_return_if_fail (FG_IS_SESSION (self));

  if (self->document == NULL || run == 0 || run > self->profiles->len)
    return;

  /* Another run may be another process, with other threads and no such frame mark. */
  g_autoptr (FgViewSpec) spec = describe_view (self);
  spec->layer = FG_LAYER_DEFAULT;
  g_clear_pointer (&spec->track_names, g_strfreev);
  g_clear_pointer (&spec->track_refs, g_array_unref);

  g_autoptr (FgScope) whole_run = fg_scope_new_for_run (self->profiles, run - 1);
  g_autoptr (FgScope) scope = fg_view_spec_apply_counting (spec, whole_run);
  fg_session_show_scope (self, scope, &spec->table);
}

static const char *
get_identity (const FgProfile *profile)
{
  return profile->stream_id != NULL ? profile->stream_id : profile->label;
}

/* The document stays on its run, although the order of the runs may have changed. */
static void
show_growth (FgSession *self, GPtrArray *profiles)
{
  const char *identity = get_identity (fg_document_get_scope (self->document)->profile);
  guint index = 0;

  while (index < profiles->len
         && g_strcmp0 (get_identity (g_ptr_array_index (profiles, index)), identity) != 0)
    index++;
  if (index == profiles->len)
    index = 0;
  set_profiles (self, profiles);
  if (!fg_document_grow (self->document, g_ptr_array_index (profiles, index)))
    fg_session_show_run (self, index + 1);
  fg_session_emit_grown (self);
}

static void
on_updated (FgSession *self, GPtrArray *profiles, FgLoadJob *job)
{
  if (self->document != NULL)
    {
      show_growth (self, profiles);
      return;
    }

  /* The first update is small, so the main thread can make its scope. */
  g_autoptr (FgLoadResult) result = fg_load_job_make_result (job, profiles);
  show_result (self, result);
}

/* Returns: (transfer none) (nullable): the last warning, which is where a loader says why its input ended. */
static const char *
get_last_warning (const FgProfile *profile)
{
  if (profile->n_warnings == 0 || profile->warnings[profile->n_warnings - 1].is_note)
    return NULL;
  return profile->warnings[profile->n_warnings - 1].text;
}

/* The document keeps what was read, however the input ended. */
static void
end_following (FgSession *self, const FgLoadResult *result, const GError *error)
{
  if (result != NULL)
    {
      record_how_it_was_read (self, result);
      show_growth (self, result->profiles);
    }
  fg_session_read_saved_ranges (self);
  g_object_notify (G_OBJECT (self), "is-live");

  const char *cause =
      error != NULL ? error->message : get_last_warning (fg_document_get_scope (self->document)->profile);
  if (cause == NULL)
    return;

  g_autofree char *text = g_strjoin (". ", _ ("The input has ended; this is what was read"), cause, NULL);
  fg_session_emit_notice (self, &(FgNotice){ .kind = FG_NOTICE_INPUT_ENDED, .text = text });
}

static void
on_loaded (FgSession *self, const FgLoadResult *result, const GError *error)
{
  g_clear_object (&self->load_job);
  if (self->document != NULL)
    {
      end_following (self, result, error);
      return;
    }
  if (self->file != NULL && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY))
    {
      g_autoptr (GListStore) folder = g_list_store_new (G_TYPE_FILE);

      g_list_store_append (folder, self->file);
      fg_session_open_study (self, G_LIST_MODEL (folder), self->spec);
      return;
    }
  if (result == NULL)
    {
      self->error = g_error_copy (error);
      fg_session_set_state (self, FG_SESSION_FAILED);
      return;
    }
  show_result (self, result);
  if (self->file != NULL)
    {
      watch_file (self);
      fg_settings_add_recent_file (self->file);
    }
}

/* Forgets the source and all that was read from it. The caller sets the new state. */
void
fg_session_clear_source (FgSession *self)
{
  fg_session_stop (self);
  g_clear_error (&self->error);
  g_clear_pointer (&self->study, fg_session_study_free);
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->file_name, g_free);
  g_clear_object (&self->file);
  g_clear_pointer (&self->spec, fg_view_spec_free);
  g_ptr_array_set_size (self->inputs, 0);
  g_clear_pointer (&self->profiles, g_ptr_array_unref);
  g_clear_pointer (&self->spec_in_effect, fg_view_spec_free);
  g_clear_object (&self->document);
  g_ptr_array_set_size (self->captures, 0);
  g_weak_ref_set (&self->offered_baseline, NULL);
  g_clear_pointer (&self->saved_ranges, g_ptr_array_unref);
}

/* The session must have been cleared. @source: (transfer full). @name: (nullable): NULL for the source's own
 */
static void
start_loading (FgSession *self, FgSource *source, const char *name, const FgViewSpec *spec, FgReadMode mode)
{
  self->name = fg_escape_controls (name != NULL ? name : fg_source_get_name (source));
  self->file_name = g_strdup (mode == FG_READ_PIPE ? "-" : fg_source_get_name (source));
  self->mode = mode;
  self->spec = spec != NULL ? fg_view_spec_copy (spec) : fg_view_spec_new ();
  self->load_job = fg_load_job_start (source, self->spec, FG_NAMES_MUST_EXIST, mode);
  g_signal_connect_object (self->load_job, "updated", G_CALLBACK (on_updated), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->load_job, "finished", G_CALLBACK (on_loaded), self, G_CONNECT_SWAPPED);
  g_ptr_array_extend_and_steal (self->inputs, fg_load_job_dup_option_files (self->load_job));
  fg_session_set_state (self, FG_SESSION_LOADING);
}

static void
open_file (FgSession *self, GFile *file, const FgViewSpec *spec, FgReadMode mode)
{
  fg_session_clear_source (self);
  self->file = g_object_ref (file);
  g_ptr_array_add (self->inputs, g_object_ref (file));
  start_loading (self, fg_source_new_for_file (file), NULL, spec, mode);
}

/* Replaces what the session holds, as the next three functions do. @spec: (nullable) */
void
fg_session_open_file (FgSession *self, GFile *file, const FgViewSpec *spec)
{
  g_return_if_fail (FG_IS_SESSION (self) && G_IS_FILE (file));

  open_file (self, file, spec, FG_READ_ONCE);
}

/* Keeps reading @file as it grows. @spec: (nullable) */
void
fg_session_follow_file (FgSession *self, GFile *file, const FgViewSpec *spec)
{
  g_return_if_fail (FG_IS_SESSION (self) && G_IS_FILE (file));

  open_file (self, file, spec, FG_READ_FOLLOW);
}

/* @spec: (nullable) */
void
fg_session_open_pipe (FgSession *self, GInputStream *pipe, const FgViewSpec *spec)
{
  g_return_if_fail (FG_IS_SESSION (self) && G_IS_INPUT_STREAM (pipe));

  GFile *redirected_file = fg_standard_input_dup_file (pipe);

  fg_session_clear_source (self);
  if (redirected_file != NULL)
    g_ptr_array_add (self->inputs, redirected_file);
  start_loading (self, fg_source_new_for_stream (pipe, _ ("standard input")), NULL, spec, FG_READ_PIPE);
}

/* @id: "game", "audio", "mods" or "frame-times"; any other changes nothing. @spec: (nullable) */
void
fg_session_open_demo (FgSession *self, const char *id, const FgViewSpec *spec)
{
  static const struct
  {
    const char *id;
    const char *uri;
    const char *name;
  } demos[] = {
    { "game", DEMO_FOLDER "demo.dump.gz", N_ ("Demo") },
    { "audio", DEMO_FOLDER "demo.cprh", N_ ("Audio Demo (Synthetic)") },
    { "mods", DEMO_FOLDER "demo-mods", N_ ("Mods Demo (Synthetic)") },
    { "frame-times", DEMO_FOLDER "demo-frame-times.json.gz", N_ ("Frame Times Demo (Synthetic)") },
  };

  g_return_if_fail (FG_IS_SESSION (self) && id != NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (demos); i++)
    if (g_str_equal (demos[i].id, id))
      {
        g_autoptr (GFile) file = g_file_new_for_uri (demos[i].uri);

        fg_session_clear_source (self);
        start_loading (self, fg_source_new_for_file (file), _ (demos[i].name), spec, FG_READ_ONCE);
      }
}

/* Empties a session that is loading, or takes it back to its study. It leaves any other as it is. */
void
fg_session_cancel (FgSession *self)
{
  g_return_if_fail (FG_IS_SESSION (self));

  if (self->state != FG_SESSION_LOADING || fg_session_show_last_study (self))
    return;

  FG_TIME_BLOCK ("Cancel");
  fg_session_clear_source (self);
  fg_session_set_state (self, FG_SESSION_EMPTY);
}

/* Returns: (transfer full): what the file held until now, which cannot be read again. */
static FgLoadedFile *
dup_previous_capture (FgSession *self)
{
  FgLoadedFile *capture = fg_session_dup_capture (self);

  g_free (capture->name);
  /* Translators: what a file held before it was written again, such as "previous game.dump" */
  capture->name = g_strdup_printf (_ ("previous %s"), self->name);
  g_clear_pointer (&capture->file_name, g_free);
  g_clear_object (&capture->file);
  return capture;
}

static void
on_reloaded (FgSession *self, const FgLoadResult *result, const GError *error)
{
  g_clear_object (&self->reload_job);
  if (result == NULL)
    {
      g_autoptr (GError) failure = g_error_copy (error);

      g_prefix_error (&failure, _ ("%s could not be read again: "), self->name);
      fg_session_emit_notice (self, &(FgNotice){ .kind = FG_NOTICE_RELOAD_FAILED, .text = failure->message });
      return;
    }

  const FgScope *shown = fg_document_get_scope (self->document);
  g_autoptr (FgScope) previous = fg_scope_with_selection (shown, fg_selection_new_all (shown->frames));

  /* The old reading needs a name if it becomes the baseline, or if a range of it is that already. */
  g_ptr_array_add (self->captures, dup_previous_capture (self));
  g_clear_pointer (&self->load_job, fg_load_job_abandon);
  self->mode = FG_READ_ONCE;
  show_result (self, result);
  watch_file (self);
  if (self->compares_after_reload && result->ignored_options_error == NULL)
    {
      g_auto (FgComparison) others = { 0 };

      fg_comparison_add (&others, FG_SIDE_BASE, previous);
      fg_document_set_comparison (self->document, &others, TRUE);
    }
  fg_session_prune_captures (self);
}

/* The old document stays until the file has been read, and also if that fails. */
static void
start_reload (FgSession *self, gboolean compares)
{
  g_autoptr (FgViewSpec) spec = describe_view (self);

  g_clear_pointer (&self->reload_job, fg_load_job_abandon);
  self->compares_after_reload = compares;
  self->reload_job =
      fg_load_job_start (fg_source_new_for_file (self->file), spec, FG_NAMES_CARRIED_OVER, FG_READ_ONCE);
  g_signal_connect_object (self->reload_job, "finished", G_CALLBACK (on_reloaded), self, G_CONNECT_SWAPPED);
}

/* Reads the file again and shows it in the same way. A followed file is followed again from its start. */
void
fg_session_reload (FgSession *self)
{
  g_return_if_fail (FG_IS_SESSION (self));

  if (self->state == FG_SESSION_STUDY)
    fg_session_reload_study (self);
  if (!fg_session_can_reload (self))
    return;
  if (self->mode != FG_READ_FOLLOW)
    {
      start_reload (self, FALSE);
      return;
    }

  g_autoptr (GFile) file = g_object_ref (self->file);
  g_autoptr (FgViewSpec) spec = fg_view_spec_copy (self->spec);
  open_file (self, file, spec, FG_READ_FOLLOW);
}

/* Reads the file again, and makes the run that was shown the baseline. */
void
fg_session_compare_with_previous (FgSession *self)
{
  g_return_if_fail (FG_IS_SESSION (self));

  if (fg_session_can_reload (self))
    start_reload (self, TRUE);
}

/* Sets a load option and reloads. An option with a setting is remembered for all files; any other holds for
 * this session. Either way it replaces what the command line said.
 * @value: (nullable): as on the command line; NULL clears the option */
gboolean
fg_session_set_load_option (FgSession *self, const FgLoadOption *option, const char *value, GError **error)
{
  g_return_val_if_fail (FG_IS_SESSION (self) && option != NULL, FALSE);

  if (value != NULL && !fg_load_option_check (option, value, error))
    return FALSE;
  if (option->setting != NULL)
    fg_settings_set_load_option (option, value);
  if (!fg_session_can_reload (self))
    return TRUE;
  if (option->setting == NULL && value != NULL)
    g_hash_table_insert (self->spec->load_options, g_strdup (option->id), g_strdup (value));
  else
    g_hash_table_remove (self->spec->load_options, option->id);
  /* The compared files were read with the old value, so no one command can repeat the comparison now. */
  for (guint i = 0; i < self->captures->len; i++)
    g_clear_pointer (&((FgLoadedFile *) g_ptr_array_index (self->captures, i))->file_name, g_free);
  fg_session_reload (self);
  return TRUE;
}
