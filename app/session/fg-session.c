/* The session's type, properties and signals. */
#include "fg-session-private.h"
#include "fg-session-study.h"

G_DEFINE_ENUM_TYPE (FgSessionState, fg_session_state, G_DEFINE_ENUM_VALUE (FG_SESSION_EMPTY, "empty"),
                    G_DEFINE_ENUM_VALUE (FG_SESSION_LOADING, "loading"),
                    G_DEFINE_ENUM_VALUE (FG_SESSION_FAILED, "failed"),
                    G_DEFINE_ENUM_VALUE (FG_SESSION_READY, "ready"),
                    G_DEFINE_ENUM_VALUE (FG_SESSION_STUDY, "study"))

G_DEFINE_FINAL_TYPE (FgSession, fg_session, G_TYPE_OBJECT)

#define PROGRESS_STEP_MS 50

enum
{
  PROP_STATE = 1,
  PROP_NAME,
  PROP_DOCUMENT,
  PROP_RUN,
  PROP_IS_LIVE,
  PROP_CAN_RELOAD,
  PROP_IS_READY,
  PROP_PROGRESS,
  PROP_STUDY,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint grown_signal;
static guint comparison_signal;
static guint notice_signal;

static void
fg_session_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  FgSession *self = FG_SESSION (object);

  switch (id)
    {
    case PROP_STATE:
      g_value_set_enum (value, (int) self->state);
      break;
    case PROP_NAME:
      g_value_set_string (value, self->name);
      break;
    case PROP_DOCUMENT:
      g_value_set_object (value, self->document);
      break;
    case PROP_RUN:
      g_value_set_uint (value, fg_session_get_run (self));
      break;
    case PROP_IS_LIVE:
      g_value_set_boolean (value, fg_session_is_live (self));
      break;
    case PROP_CAN_RELOAD:
      g_value_set_boolean (value, fg_session_can_reload (self) || self->state == FG_SESSION_STUDY);
      break;
    case PROP_STUDY:
      g_value_set_pointer (value, (gpointer) fg_session_get_study (self));
      break;
    case PROP_IS_READY:
      g_value_set_boolean (value, self->document != NULL || fg_session_get_study (self) != NULL);
      break;
    case PROP_PROGRESS:
      g_value_set_double (value, fg_session_get_progress (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
fg_session_dispose (GObject *object)
{
  fg_session_stop (FG_SESSION (object));
  G_OBJECT_CLASS (fg_session_parent_class)->dispose (object);
}

static void
fg_session_finalize (GObject *object)
{
  FgSession *self = FG_SESSION (object);

  g_clear_error (&self->error);
  g_clear_pointer (&self->study, fg_session_study_free);
  g_free (self->name);
  g_free (self->file_name);
  g_clear_object (&self->file);
  g_clear_pointer (&self->spec, fg_view_spec_free);
  g_ptr_array_unref (self->inputs);
  g_clear_pointer (&self->profiles, g_ptr_array_unref);
  g_clear_pointer (&self->spec_in_effect, fg_view_spec_free);
  g_clear_object (&self->document);
  g_ptr_array_unref (self->captures);
  g_weak_ref_clear (&self->offered_baseline);
  g_clear_pointer (&self->saved_ranges, g_ptr_array_unref);
  g_ptr_array_unref (self->batches);
  G_OBJECT_CLASS (fg_session_parent_class)->finalize (object);
}

static void
fg_session_class_init (FgSessionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = fg_session_get_property;
  object_class->dispose = fg_session_dispose;
  object_class->finalize = fg_session_finalize;
  properties[PROP_STATE] =
      g_param_spec_enum ("state", NULL, NULL, FG_TYPE_SESSION_STATE, FG_SESSION_EMPTY, flags);
  properties[PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, flags);
  properties[PROP_DOCUMENT] = g_param_spec_object ("document", NULL, NULL, FG_TYPE_DOCUMENT, flags);
  properties[PROP_RUN] = g_param_spec_uint ("run", NULL, NULL, 1, G_MAXUINT, 1, flags);
  properties[PROP_IS_LIVE] = g_param_spec_boolean ("is-live", NULL, NULL, FALSE, flags);
  properties[PROP_CAN_RELOAD] = g_param_spec_boolean ("can-reload", NULL, NULL, FALSE, flags);
  properties[PROP_IS_READY] = g_param_spec_boolean ("is-ready", NULL, NULL, FALSE, flags);
  properties[PROP_PROGRESS] = g_param_spec_double ("progress", NULL, NULL, -1, 1, -1, flags);
  properties[PROP_STUDY] = g_param_spec_pointer ("study", NULL, NULL, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  grown_signal =
      g_signal_new ("grown", FG_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  comparison_signal = g_signal_new ("comparison-changed", FG_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
  notice_signal = g_signal_new ("notice", FG_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
fg_session_init (FgSession *self)
{
  self->inputs = g_ptr_array_new_with_free_func (g_object_unref);
  self->captures = g_ptr_array_new_with_free_func ((GDestroyNotify) fg_loaded_file_free);
  g_weak_ref_init (&self->offered_baseline, NULL);
  self->batches = g_ptr_array_new_with_free_func (fg_session_abandon_batch);
}

/* Returns: (transfer full): an empty session. */
FgSession *
fg_session_new (void)
{
  return g_object_new (FG_TYPE_SESSION, NULL);
}

static gboolean
notify_progress (gpointer self)
{
  g_object_notify_by_pspec (self, properties[PROP_PROGRESS]);
  return G_SOURCE_CONTINUE;
}

/* Call it after the source or the document has been replaced, even if @state is the same. It notifies all the
 * properties that depend on those, the document first. */
void
fg_session_set_state (FgSession *self, FgSessionState state)
{
  static const guint changed[] = { PROP_DOCUMENT, PROP_STATE,      PROP_NAME,    PROP_RUN,
                                   PROP_IS_LIVE,  PROP_CAN_RELOAD, PROP_IS_READY };

  self->state = state;
  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (state == FG_SESSION_LOADING)
    self->progress_source = g_timeout_add (PROGRESS_STEP_MS, notify_progress, self);
  for (gsize i = 0; i < G_N_ELEMENTS (changed); i++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[changed[i]]);
}

void
fg_session_emit_notice (FgSession *self, const FgNotice *notice)
{
  g_signal_emit (self, notice_signal, 0, notice);
}

void
fg_session_emit_grown (FgSession *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_RUN]);
  g_signal_emit (self, grown_signal, 0);
}

void
fg_session_emit_comparison_changed (FgSession *self)
{
  g_signal_emit (self, comparison_signal, 0);
}

/* @files: (element-type GFile) */
void
fg_session_add_inputs (FgSession *self, const GPtrArray *files)
{
  for (guint i = 0; i < files->len; i++)
    {
      GFile *file = g_ptr_array_index (files, i);

      if (!g_ptr_array_find_with_equal_func (self->inputs, file, (GEqualFunc) g_file_equal, NULL))
        g_ptr_array_add (self->inputs, g_object_ref (file));
    }
}

/* Stops all reading and watching, without notifying. The document goes on working. */
void
fg_session_stop_reading (FgSession *self)
{
  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (self->study != NULL)
    fg_session_study_stop (self->study);
  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_clear_pointer (&self->load_job, fg_load_job_abandon);
  g_clear_pointer (&self->reload_job, fg_load_job_abandon);
  g_ptr_array_set_size (self->batches, 0);
}

/* Stops all work, without notifying. It is for a session or a source that is about to be dropped. */
void
fg_session_stop (FgSession *self)
{
  g_return_if_fail (FG_IS_SESSION (self));

  fg_session_stop_reading (self);
  if (self->document != NULL)
    fg_document_stop (self->document);
}

FgSessionState
fg_session_get_state (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), FG_SESSION_EMPTY);

  return self->state;
}

/* Returns: (transfer none) (nullable) */
const char *
fg_session_get_name (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), NULL);

  return self->name;
}

/* Returns: (transfer none) (nullable): why the state is FG_SESSION_FAILED. */
const GError *
fg_session_get_error (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), NULL);

  return self->error;
}

/* Returns: (transfer none) (nullable) */
FgDocument *
fg_session_get_document (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), NULL);

  return self->document;
}

/* Returns: (transfer none) (nullable) (element-type FgProfile): all that the source holds. */
const GPtrArray *
fg_session_get_runs (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), NULL);

  return self->profiles;
}

guint
fg_session_get_run (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), 1);

  guint index = 0;

  if (self->document != NULL)
    g_ptr_array_find (self->profiles, fg_document_get_scope (self->document)->profile, &index);
  return index + 1;
}

double
fg_session_get_progress (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), -1);

  if (self->study != NULL)
    return fg_session_study_get_progress (self->study);
  return self->load_job != NULL ? fg_load_job_get_progress (self->load_job) : -1;
}

gboolean
fg_session_is_live (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), FALSE);

  return self->document != NULL && self->load_job != NULL;
}

/* Returns: whether the source is a pipe or a followed file, whose data may be slow to come. */
gboolean
fg_session_is_stream (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), FALSE);

  return self->mode != FG_READ_ONCE;
}

gboolean
fg_session_can_reload (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), FALSE);

  return self->document != NULL && self->file != NULL;
}

/* Returns: (transfer none) (element-type GFile): the files that an export must not write over. */
const GPtrArray *
fg_session_get_inputs (FgSession *self)
{
  g_return_val_if_fail (FG_IS_SESSION (self), NULL);

  return self->inputs;
}

/* Returns: (transfer none) (nullable): the file or folder that is open; NULL for a pipe and for the demo. */
GFile *
fg_session_get_file (FgSession *self)
{
  return self->file;
}

/* Returns: whether the source was opened with a value for @option, and not merely with the remembered one. */
gboolean
fg_session_was_given (FgSession *self, const FgLoadOption *option)
{
  return self->spec != NULL && g_hash_table_contains (self->spec->load_options, option->id);
}
