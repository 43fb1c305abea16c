/* Follows a wait to the work that another thread did meanwhile. */
#pragma once

#include "fg-baseline.h"
#include "fg-hitch.h"

typedef struct _FgWaits FgWaits;

FgWaits *fg_waits_new (FgFunctionRoles *roles, const FgFrameSet *frames);
void fg_waits_free (FgWaits *self);
FgCall fg_waits_follow (FgWaits *self, const FgBaseline *baseline, FgCall wait, double rise_ns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgWaits, fg_waits_free)
