#include "fg-action-binder.h"

struct _FgActionBinder
{
  FgActionHost *host; /* it owns the binder */
  GBindingGroup *session_bindings;
  GBindingGroup *document_bindings;
};

/* Returns: (transfer full) */
FgActionBinder *
fg_action_binder_new (FgActionHost *host)
{
  FgActionBinder *self = g_new (FgActionBinder, 1);

  *self = (FgActionBinder){ host, g_binding_group_new (), g_binding_group_new () };
  g_binding_group_bind (self->session_bindings, "document", self->document_bindings, "source",
                        G_BINDING_DEFAULT);
  return self;
}

void
fg_action_binder_free (FgActionBinder *self)
{
  g_binding_group_set_source (self->session_bindings, NULL);
  g_binding_group_set_source (self->document_bindings, NULL);
  g_object_unref (self->session_bindings);
  g_object_unref (self->document_bindings);
  g_free (self);
}

/* Returns: (transfer none) */
FgActionHost *
fg_action_binder_get_host (FgActionBinder *self)
{
  return self->host;
}

void
fg_action_binder_set_session (FgActionBinder *self, FgSession *session)
{
  g_binding_group_set_source (self->session_bindings, session);
}

static GBindingGroup *
get_bindings (FgActionBinder *self, FgBindSource source)
{
  return source == FG_BIND_SESSION ? self->session_bindings : self->document_bindings;
}

static GAction *
get_action (FgActionBinder *self, const char *name)
{
  return g_action_map_lookup_action (G_ACTION_MAP (self->host), name);
}

static gboolean
enable_with_document (GBinding *binding, const GValue *document, GValue *enabled, gpointer data)
{
  g_value_set_boolean (enabled, g_value_get_object (document) != NULL);
  return TRUE;
}

/* Returning FALSE leaves the action as it is. */
static gboolean
disable_without_document (GBinding *binding, const GValue *document, GValue *enabled, gpointer data)
{
  g_value_set_boolean (enabled, FALSE);
  return g_value_get_object (document) == NULL;
}

static gboolean
convert_to_state (GBinding *binding, const GValue *value, GValue *state, gpointer action)
{
  g_value_take_variant (state, g_dbus_gvalue_to_gvariant (value, g_action_get_state_type (action)));
  return TRUE;
}

/* Adds actions that are enabled whenever there is a document. */
void
fg_action_binder_add (FgActionBinder *self, const GActionEntry *entries, gsize count)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self->host), entries, (int) count, self->host);
  for (gsize i = 0; i < count; i++)
    g_binding_group_bind_full (self->session_bindings, "document", get_action (self, entries[i].name),
                               "enabled", G_BINDING_DEFAULT, enable_with_document, NULL, NULL, NULL);
}

/* Adds actions that are enabled while a boolean @property is true. */
void
fg_action_binder_add_if (FgActionBinder *self, const GActionEntry *entries, gsize count, FgBindSource source,
                         const char *property)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self->host), entries, (int) count, self->host);
  for (gsize i = 0; i < count; i++)
    {
      GAction *action = get_action (self, entries[i].name);

      g_binding_group_bind (get_bindings (self, source), property, action, "enabled", G_BINDING_DEFAULT);
      /* A binding group with no source leaves its targets as they were. */
      if (source == FG_BIND_DOCUMENT)
        g_binding_group_bind_full (self->session_bindings, "document", action, "enabled", G_BINDING_DEFAULT,
                                   disable_without_document, NULL, NULL, NULL);
    }
}

/* Makes an action's state follow @property, which has the same type. */
void
fg_action_binder_bind_state (FgActionBinder *self, const char *action, FgBindSource source,
                             const char *property)
{
  GAction *target = get_action (self, action);

  g_binding_group_bind_full (get_bindings (self, source), property, target, "state", G_BINDING_DEFAULT,
                             convert_to_state, NULL, target, NULL);
}
