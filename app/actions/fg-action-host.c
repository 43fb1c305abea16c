#include "fg-action-host.h"

#include <glib/gi18n.h>

#include "fg-view-arguments.h"

G_DEFINE_INTERFACE (FgActionHost, fg_action_host, GTK_TYPE_APPLICATION_WINDOW)

static void
fg_action_host_default_init (FgActionHostInterface *iface)
{
}

/* Returns: (transfer none) (nullable): the current tab's; NULL only while the window is made or closed. */
FgSession *
fg_action_host_get_session (FgActionHost *self)
{
  g_return_val_if_fail (FG_IS_ACTION_HOST (self), NULL);

  return FG_ACTION_HOST_GET_IFACE (self)->get_session (self);
}

/* Returns: (transfer none) (nullable): the current session's. */
FgDocument *
fg_action_host_get_document (FgActionHost *self)
{
  g_return_val_if_fail (FG_IS_ACTION_HOST (self), NULL);

  FgSession *session = fg_action_host_get_session (self);

  return session != NULL ? fg_session_get_document (session) : NULL;
}

/* Returns: (transfer container) (element-type FgSession): those of all tabs, in their order. */
GPtrArray *
fg_action_host_dup_sessions (FgActionHost *self)
{
  g_return_val_if_fail (FG_IS_ACTION_HOST (self), NULL);

  return FG_ACTION_HOST_GET_IFACE (self)->dup_sessions (self);
}

/* Returns: (transfer full) (element-type GFile): the inputs of all tabs, which an export must not write over.
 */
GPtrArray *
fg_action_host_dup_open_files (FgActionHost *self)
{
  g_return_val_if_fail (FG_IS_ACTION_HOST (self), NULL);

  return FG_ACTION_HOST_GET_IFACE (self)->dup_open_files (self);
}

/* @text is plain text, not markup. */
void
fg_action_host_toast (FgActionHost *self, const char *text)
{
  g_return_if_fail (FG_IS_ACTION_HOST (self) && text != NULL);

  FG_ACTION_HOST_GET_IFACE (self)->toast (self, text);
}

/* Reads a typed number above 0 with either decimal mark, or shows a toast that refuses it. @number: (out) */
gboolean
fg_action_host_parse_number (FgActionHost *self, const char *text, double *number)
{
  g_return_val_if_fail (FG_IS_ACTION_HOST (self) && text != NULL, FALSE);

  g_autofree char *with_point = g_strdelimit (g_strstrip (g_strdup (text)), ",", '.');

  if (fg_parse_positive ("", with_point, number, NULL))
    return TRUE;

  g_autofree char *refusal = g_strdup_printf (_ ("“%s” is not a number above 0"), text);
  fg_action_host_toast (self, refusal);
  return FALSE;
}
