/* The named ranges of a session's profile. Workers read and write the store. */
#include <glib/gi18n.h>

#include "fg-legacy-ranges.h"
#include "fg-selection-text.h"
#include "fg-session-private.h"
#include "fg-view-load.h"

typedef enum
{
  STORE_READ,
  STORE_SAVE,
  STORE_FORGET,
} StoreOperation;

typedef struct
{
  StoreOperation operation;
  FgProfile *profile;
  FgSavedRange range;

  /* To read the file again as version 0.1 did */
  guint run;
  GFile *file; /* (nullable) */
  FgViewSpec *spec;
} StoreTask;

static void
free_store_task (gpointer data)
{
  StoreTask *store_task = data;

  g_object_unref (store_task->profile);
  g_clear_object (&store_task->file);
  fg_view_spec_free (store_task->spec);
  g_free (store_task->range.name);
  g_free (store_task->range.range);
  g_free (store_task->range.frame_by);
  g_free (store_task);
}

/* A file that version 0.1 refused has no ranges from then, so a failed legacy reading is no error. */
static gboolean
migrate_legacy_ranges (const StoreTask *store_task, GError **error)
{
  if (store_task->file == NULL || !fg_legacy_ranges_may_exist (store_task->profile))
    return TRUE;

  g_autoptr (FgSource) source = fg_source_new_for_file (store_task->file);
  g_autoptr (GPtrArray) runs =
      fg_view_spec_load (store_task->spec, source, (FgLoadOptions){ .is_legacy = TRUE }, NULL);
  return runs == NULL || fg_legacy_ranges_migrate (runs, store_task->profile, store_task->run, error);
}

static void
run_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  const StoreTask *store_task = data;
  g_autofree char *fingerprint = fg_profile_dup_fingerprint (store_task->profile);
  GError *error = NULL;

  /* This comes before a save too, which would otherwise start a new file and hide the old ranges for good. */
  if (!migrate_legacy_ranges (store_task, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  if (store_task->operation == STORE_SAVE)
    fg_saved_ranges_put (fingerprint, &store_task->range, &error);
  else if (store_task->operation == STORE_FORGET)
    fg_saved_ranges_remove (fingerprint, store_task->range.name, &error);

  GPtrArray *ranges = error == NULL ? fg_saved_ranges_load (fingerprint, &error) : NULL;
  if (ranges != NULL)
    g_task_return_pointer (task, ranges, (GDestroyNotify) g_ptr_array_unref);
  else
    g_task_return_error (task, error);
}

static void
on_done (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (FgSession) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) ranges = g_task_propagate_pointer (G_TASK (result), &error);
  const StoreTask *store_task = g_task_get_task_data (G_TASK (result));
  gboolean is_still_shown =
      self->document != NULL && fg_document_get_scope (self->document)->profile == store_task->profile;

  if (ranges != NULL && is_still_shown)
    {
      g_clear_pointer (&self->saved_ranges, g_ptr_array_unref);
      self->saved_ranges = g_steal_pointer (&ranges);
    }
  if (error != NULL)
    {
      const char *heading = store_task->operation == STORE_READ ? _ ("Could Not Read the Named Ranges")
                                                                : _ ("Could Not Save the Named Ranges");

      fg_session_emit_notice (
          self, &(FgNotice){ .kind = FG_NOTICE_FAILED, .heading = heading, .text = error->message });
    }
  else if (store_task->operation == STORE_SAVE)
    fg_session_emit_notice (self, &(FgNotice){ .kind = FG_NOTICE_DONE, .text = _ ("Range saved") });
  if (g_application_get_default () != NULL)
    g_application_release (g_application_get_default ());
}

/* @range: (transfer full) */
static void
start_store_task (FgSession *self, StoreOperation operation, FgSavedRange range)
{
  StoreTask store_task = {
    .operation = operation,
    .profile = g_object_ref (fg_document_get_scope (self->document)->profile),
    .range = range,
    .run = fg_session_get_run (self) - 1,
    .file = self->file != NULL ? g_object_ref (self->file) : NULL,
    .spec = fg_view_spec_copy (self->spec_in_effect),
  };
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_done, g_object_ref (self));

  /* Closing the window must not lose a range that is being saved. */
  if (g_application_get_default () != NULL)
    g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, g_memdup2 (&store_task, sizeof store_task), free_store_task);
  g_task_run_in_thread (task, run_in_thread);
}

/* A live profile has no ranges, because its fingerprint changes as it grows. */
void
fg_session_read_saved_ranges (FgSession *self)
{
  g_clear_pointer (&self->saved_ranges, g_ptr_array_unref);
  if (!fg_session_is_live (self))
    start_store_task (self, STORE_READ, (FgSavedRange){ 0 });
}

/* Returns: (transfer none) (nullable) (element-type FgSavedRange): NULL until they have been read. */
const GPtrArray *
fg_session_get_saved_ranges (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), NULL);

  return self->saved_ranges;
}

/* Returns: (transfer none) (nullable) */
const FgSavedRange *
fg_session_find_saved_range (FgSession *self, const char *name)
{
  g_return_val_if_fail (FG_IS_SESSION (self) && name != NULL, NULL);

  for (guint i = 0; self->saved_ranges != NULL && i < self->saved_ranges->len; i++)
    {
      const FgSavedRange *range = g_ptr_array_index (self->saved_ranges, i);

      if (g_str_equal (range->name, name))
        return range;
    }
  return NULL;
}

/* Saves the document's selection. If @name is empty, a description of the selection is its name. */
void
fg_session_save_range (FgSession *self, const char *name)
{
  g_return_if_fail (FG_IS_SESSION (self) && self->document != NULL && name != NULL);

  const FgScope *scope = fg_document_get_scope (self->document);
  FgSavedRange range = {
    .name =
        name[0] != '\0' ? g_strdup (name) : fg_selection_dup_description (scope->selection, scope->frames),
    .range = fg_selection_dup_text (scope->selection),
    .frame_by = g_strdup (fg_scope_get_frame_by (scope)),
  };

  start_store_task (self, STORE_SAVE, range);
}

void
fg_session_forget_range (FgSession *self, const char *name)
{
  g_return_if_fail (FG_IS_SESSION (self) && self->document != NULL && name != NULL);

  start_store_task (self, STORE_FORGET, (FgSavedRange){ .name = g_strdup (name) });
}
