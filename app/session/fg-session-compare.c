/* Loading the files that a session's document is compared with, and naming them in a command. */
#include <glib/gi18n.h>

#include "fg-session-private.h"
#include "fg-view-command.h"

/* Files that were chosen together. Their jobs share it, as a reference-counted box. */
typedef struct
{
  FgSession *session; /* not owned: it abandons the jobs before it goes */
  FgSide side;
  gboolean replaces_side; /* the old baseline stays until the first of the files has loaded */
} Batch;

static void
add_run (const Batch *batch, const char *name, const FgScope *scope)
{
  FgSession *self = batch->session;
  FgComparedFile *file = g_new0 (FgComparedFile, 1);

  g_weak_ref_init (&file->profile, scope->profile);
  file->name = g_strdup (name);
  g_ptr_array_add (self->compared_files, file);
  for (guint32 i = 0; i < scope->profile->n_warnings; i++)
    if (!scope->profile->warnings[i].is_note)
      {
        g_autofree char *text = g_strconcat (name, ": ", scope->profile->warnings[i].text, NULL);

        fg_session_emit_notice (self, &(FgNotice){ .kind = FG_NOTICE_WARNING, .text = text });
        break;
      }
  fg_document_compare_with (self->document, batch->side, scope);
}

static void
add_runs (Batch *batch, const char *name, const FgLoadResult *result)
{
  FgSession *self = batch->session;

  if (batch->replaces_side)
    fg_document_clear_side (self->document, batch->side);
  batch->replaces_side = FALSE;
  fg_session_add_inputs (self, result->inputs);
  add_run (batch, name, result->scope);
  if (!fg_view_spec_counts_every_run (result->spec, result->profiles))
    return;
  for (guint i = 1; i < result->profiles->len; i++)
    {
      g_autoptr (FgScope) scope = fg_scope_new_for_run (result->profiles, i);

      add_run (batch, name, scope);
    }
}

static void
on_loaded (FgLoadJob *job, const FgLoadResult *result, const GError *error, Batch *batch)
{
  FgSession *self = batch->session;
  const char *name = fg_load_job_get_name (job);

  /* A run that lacks the document's frame mark would be measured by other frames, so it is refused too. */
  if (result != NULL)
    error = result->ignored_options_error;
  if (result == NULL || error != NULL)
    {
      g_autofree char *text = g_strconcat (name, ": ", error->message, NULL);

      fg_session_emit_notice (
          self, &(FgNotice){ .kind = FG_NOTICE_FAILED, .heading = _ ("Could Not Compare"), .text = text });
    }
  else
    {
      g_autofree char *text = g_strdup_printf (_ ("%s now counts in comparisons with this file"), name);

      add_runs (batch, name, result);
      if (batch->side == FG_SIDE_NEW)
        fg_session_emit_notice (self, &(FgNotice){ .kind = FG_NOTICE_DONE, .text = text });
    }
  g_ptr_array_remove (self->compare_jobs, job);
}

static void
release_batch (gpointer batch, GClosure *closure)
{
  g_atomic_rc_box_release (batch);
}

/* Loads @files: (element-type GFile) into one side of the comparison. They replace a baseline, and add to the
 * new side. Each is read and cut into frames as the document's own file is, so that their costs compare. */
void
fg_session_compare_with_files (FgSession *self, FgSide side, GListModel *files)
{
  g_return_if_fail (FG_IS_SESSION (self) && G_IS_LIST_MODEL (files));

  if (self->document == NULL)
    return;

  g_autoptr (FgViewSpec) spec = fg_view_spec_new ();
  Batch *batch = g_atomic_rc_box_new (Batch);

  *batch = (Batch){ .session = self, .side = side, .replaces_side = side == FG_SIDE_BASE };
  g_hash_table_unref (spec->load_options);
  spec->load_options = g_hash_table_ref (self->spec->load_options);
  spec->max_memory_mib = self->spec->max_memory_mib;
  spec->frame_by = g_strdup (fg_scope_get_frame_by (fg_document_get_scope (self->document)));
  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);
      FgLoadJob *job =
          fg_load_job_start (fg_source_new_for_file (file), spec, FG_NAMES_CARRIED_OVER, FG_READ_ONCE);

      g_signal_connect_data (job, "finished", G_CALLBACK (on_loaded), g_atomic_rc_box_acquire (batch),
                             release_batch, G_CONNECT_DEFAULT);
      g_ptr_array_add (self->compare_jobs, job);
    }
  g_atomic_rc_box_release (batch);
}

static const char *
get_file_name (const FgProfile *profile, gpointer data)
{
  FgSession *self = data;

  if (g_ptr_array_find (self->profiles, profile, NULL))
    return self->file_name;
  for (guint i = 0; i < self->compared_files->len; i++)
    {
      FgComparedFile *file = g_ptr_array_index (self->compared_files, i);
      g_autoptr (GObject) compared = g_weak_ref_get (&file->profile);

      if (compared == (const GObject *) profile)
        return file->name;
    }
  return NULL;
}

/* Returns: (transfer full) (nullable): the command that prints the table in view; NULL if none can. */
char *
fg_session_dup_command_line (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self) && self->document != NULL, NULL);

  g_auto (FgTableRequest) request = fg_document_dup_table_request (self->document);
  g_auto (GStrv) arguments = fg_view_command_new (
      self->spec_in_effect, fg_document_get_table_kind (self->document), &request, get_file_name, self);

  return arguments != NULL ? fg_command_dup_line ((const char *const *) arguments) : NULL;
}
