/* What a function is, as far as its name and its place in the profile tell. The names that are known here
 * belong to operating systems and runtimes, never to a game. */
#pragma once

#include "fg-profile.h"

typedef enum
{
  FG_FUNCTION_SYSTEM = 1 << 0,    /* of the system or the runtime: its caller is what the user can change */
  FG_FUNCTION_OPAQUE = 1 << 1,    /* a sampler's word for "something native", which explains nothing */
  FG_FUNCTION_COLLECTOR = 1 << 2, /* garbage collection */
  FG_FUNCTION_MAY_WAIT = 1 << 3,  /* its name suggests that it blocks; this is a hint and no proof */
  FG_FUNCTION_PREEMPTED = 1 << 4, /* a recorder's slice for the time that the scheduler took the thread off */
  FG_FUNCTION_FRAME = 1 << 5,     /* the slice that marks the frames, which explains nothing either */
  FG_FUNCTION_MAY_DO_IO = 1 << 6, /* its name suggests a call that blocks on a file, a socket or a driver */
} FgFunctionRole;

/* Both are FgFunctionRole. */
typedef struct
{
  guint8 looked_up;
  guint8 held;
} FgKnownRoles;

/* Looks each role of a function up once, when it is first asked for. It belongs to one thread. */
typedef struct
{
  const FgProfile *profile;
  const char *frame_mark; /* (nullable) */
  FgKnownRoles *roles;    /* by symbol */
} FgFunctionRoles;

FgFunctionRoles fg_function_roles_make (const FgProfile *profile, const FgFrameSet *frames);
void fg_function_roles_clear (FgFunctionRoles *self);
gboolean fg_node_has_role (FgFunctionRoles *self, guint32 node, FgFunctionRole role);
guint32 fg_node_get_owner (FgFunctionRoles *self, guint32 node);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgFunctionRoles, fg_function_roles_clear)
