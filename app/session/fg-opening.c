#include "fg-opening.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-self-trace.h"
#include "fg-settings.h"
#include "fg-standard-input.h"

G_DEFINE_FINAL_TYPE (FgOpening, fg_opening, G_TYPE_OBJECT)

static guint updated_signal;

static void
fg_opening_finalize (GObject *object)
{
  FgOpening *self = FG_OPENING (object);

  g_free (self->name);
  g_clear_object (&self->file);
  g_clear_object (&self->piped_file);
  g_clear_object (&self->columns);
  fg_source_free (self->source);
  fg_request_clear (&self->request);
  g_object_unref (self->cancellable);
  g_clear_pointer (&self->profiles, g_ptr_array_unref);
  g_clear_error (&self->unmet);
  g_ptr_array_unref (self->compared);
  G_OBJECT_CLASS (fg_opening_parent_class)->finalize (object);
}

static void
fg_opening_class_init (FgOpeningClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fg_opening_finalize;
  updated_signal =
      g_signal_new ("updated", FG_TYPE_OPENING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fg_opening_init (FgOpening *self)
{
  g_autofree char *columns_uri = g_settings_get_string (fg_settings_get (), "columns-uri");

  self->cancellable = g_cancellable_new ();
  self->compared = g_ptr_array_new_with_free_func (g_object_unref);
  self->tick_ns = g_settings_get_double (fg_settings_get (), "tick-ns");
  self->columns = columns_uri[0] != '\0' ? g_file_new_for_uri (columns_uri) : NULL;
}

static FgOpening *
opening_new (FgSource *source, const char *name, const FgRequest *request)
{
  FgOpening *self = g_object_new (FG_TYPE_OPENING, NULL);

  self->source = source;
  self->name = fg_escape_controls (name != NULL ? name : fg_source_get_name (source));
  if (request != NULL)
    self->request = fg_request_copy (request);
  return self;
}

/* @request: (nullable), here and below. Returns: (transfer full) */
FgOpening *
fg_opening_new_for_file (GFile *file, const FgRequest *request)
{
  FgOpening *self = opening_new (fg_source_new_for_file (file), NULL, request);

  self->file = g_object_ref (file);
  return self;
}

/* Returns: (transfer full) */
FgOpening *
fg_opening_new_for_pipe (GInputStream *pipe, const FgRequest *request)
{
  FgOpening *self = opening_new (fg_source_new_for_stream (pipe, _ ("standard input")), NULL, request);

  self->piped_file = fg_standard_input_dup_file (pipe);
  return self;
}

/* Returns: (transfer full) */
FgOpening *
fg_opening_new_for_demo (const FgRequest *request)
{
  g_autoptr (GFile) file = g_file_new_for_uri ("resource:///org/frameglass/Frameglass/demo.dump.gz");

  return opening_new (fg_source_new_for_file (file), _ ("Demo"), request);
}

/* Returns: (transfer full): what the request asks of @profiles; failing that, all of the first. */
static FgScope *
make_scope (const FgRequest *request, const GPtrArray *profiles, GError **unmet)
{
  FgScope *scope = fg_request_make_scope (request, profiles, unmet);

  return scope != NULL ? scope : fg_request_make_scope (&(FgRequest){ 0 }, profiles, NULL);
}

/* For a first update, which is small. Returns: (transfer full) */
FgScope *
fg_opening_make_scope (FgOpening *self)
{
  g_clear_error (&self->unmet);
  return make_scope (&self->request, self->profiles, &self->unmet);
}

static gboolean
deliver_update (gpointer data)
{
  FgOpening *self = data;
  g_autoptr (GPtrArray) profiles = g_atomic_pointer_exchange (&self->newest, NULL);

  if (profiles == NULL || g_cancellable_is_cancelled (self->cancellable))
    return G_SOURCE_REMOVE;
  g_clear_pointer (&self->profiles, g_ptr_array_unref);
  self->profiles = g_steal_pointer (&profiles);
  self->is_live = TRUE;
  g_signal_emit (self, updated_signal, 0);
  return G_SOURCE_REMOVE;
}

/* On the worker. An update that the main thread has yet to take is replaced, so they never pile up. */
static void
on_update (GPtrArray *profiles, gpointer data)
{
  FgOpening *self = data;
  g_autoptr (GPtrArray) missed = g_atomic_pointer_exchange (&self->newest, profiles);

  if (missed == NULL)
    g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, deliver_update, g_object_ref (self), g_object_unref);
}

typedef struct
{
  GPtrArray *profiles;
  FgScope *scope;
  GError *unmet;
} Loaded;

static void
free_loaded (gpointer data)
{
  Loaded *loaded = data;

  g_ptr_array_unref (loaded->profiles);
  g_clear_pointer (&loaded->scope, fg_scope_free);
  g_clear_error (&loaded->unmet);
  g_free (loaded);
}

static void
load_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  FgOpening *self = object;
  FgLoadOptions options = {
    .cancellable = cancellable, .tick_ns = self->tick_ns, .follows = self->follows, .update_data = self
  };
  GError *error = NULL;
  FG_TIME_BLOCK ("Load");

  /* A remembered key file that has gone, or is wrong, must not lock the user out of their captures. */
  if (self->columns != NULL && g_file_query_exists (self->columns, cancellable))
    options.columns = self->columns;
  if (self->follows || self->file == NULL)
    options.on_update = on_update;

  Loaded loaded = { fg_request_load (&self->request, self->source, options, &error), NULL, NULL };
  if (loaded.profiles == NULL && options.columns != NULL && options.on_update == NULL
      && !g_error_matches (error, FG_LOAD_ERROR, FG_LOAD_ERROR_TOO_LARGE))
    {
      options.columns = NULL;
      loaded.profiles = fg_request_load (&self->request, self->source, options, NULL);
    }
  if (loaded.profiles == NULL)
    {
      g_task_return_error (task, error);
      return;
    }
  loaded.unmet = error;
  loaded.scope = make_scope (&self->request, loaded.profiles, error == NULL ? &loaded.unmet : NULL);
  g_task_return_pointer (task, g_memdup2 (&loaded, sizeof loaded), free_loaded);
}

/* Cancelling answers at once; the worker winds down by itself. */
void
fg_opening_load_async (FgOpening *self, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, self->cancellable, callback, data);

  g_task_set_return_on_cancel (task, TRUE);
  g_task_run_in_thread (task, load_in_thread);
}

/* Returns: (transfer full) (nullable): what to show first. */
FgScope *
fg_opening_load_finish (FgOpening *self, GAsyncResult *result, GError **error)
{
  Loaded *loaded = g_task_propagate_pointer (G_TASK (result), error);
  g_autoptr (GPtrArray) outdated G_GNUC_UNUSED = g_atomic_pointer_exchange (&self->newest, NULL);

  self->is_live = FALSE;
  if (loaded == NULL)
    return NULL;

  FgScope *scope = g_steal_pointer (&loaded->scope);
  g_clear_pointer (&self->profiles, g_ptr_array_unref);
  self->profiles = g_ptr_array_ref (loaded->profiles);
  g_clear_error (&self->unmet);
  self->unmet = g_steal_pointer (&loaded->unmet);
  free_loaded (loaded);
  return scope;
}

/* Returns: (transfer full) (element-type GFile): the files that an export must not write over. */
GPtrArray *
fg_opening_dup_inputs (FgOpening *self)
{
  /* Until the load has ended, the source is the worker's. */
  GPtrArray *inputs = self->is_live || self->profiles == NULL
                          ? g_ptr_array_new_with_free_func (g_object_unref)
                          : fg_request_dup_inputs (&self->request, self->source);

  if (self->file != NULL)
    g_ptr_array_add (inputs, g_object_ref (self->file));
  if (self->piped_file != NULL)
    g_ptr_array_add (inputs, g_object_ref (self->piped_file));
  if (self->columns != NULL)
    g_ptr_array_add (inputs, g_object_ref (self->columns));
  for (guint i = 0; i < self->compared->len; i++)
    g_ptr_array_add (inputs, g_object_ref (g_ptr_array_index (self->compared, i)));
  return inputs;
}
