/* Adds actions to a host, and binds their state and enabledness to the properties of the current session and
 * its document. Scripts reach the actions over D-Bus, so their names, parameters and states are a promise. */
#pragma once

#include "fg-action-host.h"

typedef struct _FgActionBinder FgActionBinder;

typedef enum
{
  FG_BIND_SESSION,
  FG_BIND_DOCUMENT,
} FgBindSource;

FgActionBinder *fg_action_binder_new (FgActionHost *host);
void fg_action_binder_free (FgActionBinder *self);
FgActionHost *fg_action_binder_get_host (FgActionBinder *self);
void fg_action_binder_set_session (FgActionBinder *self, FgSession *session);

void fg_action_binder_add (FgActionBinder *self, const GActionEntry *entries, gsize count);
void fg_action_binder_add_if (FgActionBinder *self, const GActionEntry *entries, gsize count,
                              FgBindSource source, const char *property);
void fg_action_binder_bind_state (FgActionBinder *self, const char *action, FgBindSource source,
                                  const char *property);
