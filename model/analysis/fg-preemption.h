/* Tells a function that was slow from one whose thread was kept off the CPU. */
#pragma once

#include "fg-baseline.h"
#include "fg-hitch.h"

double fg_call_get_off_cpu_ns (const FgCall *call, const FgProfile *profile);
gboolean fg_was_kept_ready (FgFunctionRoles *roles, const FgCause *cause, FgRange frame);
gboolean fg_was_preempted (FgFunctionRoles *roles, const FgBaseline *baseline, const FgWork *work,
                           const FgCause *cause);
