/* What actions need from the window that holds them. Each action gets the host as its user data. */
#pragma once

#include <gtk/gtk.h>

#include "fg-session.h"

#define FG_TYPE_ACTION_HOST (fg_action_host_get_type ())
G_DECLARE_INTERFACE (FgActionHost, fg_action_host, FG, ACTION_HOST, GtkApplicationWindow)

struct _FgActionHostInterface
{
  GTypeInterface parent_iface;

  FgSession *(*get_session) (FgActionHost *self);
  GPtrArray *(*dup_sessions) (FgActionHost *self);
  GPtrArray *(*dup_open_files) (FgActionHost *self);
  void (*toast) (FgActionHost *self, const char *text);
};

FgSession *fg_action_host_get_session (FgActionHost *self);
FgDocument *fg_action_host_get_document (FgActionHost *self);
GPtrArray *fg_action_host_dup_sessions (FgActionHost *self);
GPtrArray *fg_action_host_dup_open_files (FgActionHost *self);
void fg_action_host_toast (FgActionHost *self, const char *text);
gboolean fg_action_host_parse_number (FgActionHost *self, const char *text, double *number);
