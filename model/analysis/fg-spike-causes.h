/* Causes in a format that lists only the largest entries of its slowest frames. */
#pragma once

#include "fg-hitch.h"

void fg_explain_by_spike_list (const FgProfile *profile, const FgTrack *track, const FgFrame *frame,
                               FgHitch *hitch);
