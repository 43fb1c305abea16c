/* A frame's new work: each function's self time in it, beyond the most it takes in any of some other frames.
 */
#pragma once

#include "fg-scope.h"

typedef struct _FgNewWork FgNewWork;

FgNewWork *fg_new_work_new (const FgProfile *profile, const FgTrack *track);
void fg_new_work_free (FgNewWork *self);
double fg_new_work_start (FgNewWork *self, const FgFrame *frame);
double fg_new_work_match (FgNewWork *self, const FgFrame *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgNewWork, fg_new_work_free)
