/* Many slow frames close together. Their neighbours are slow too, so they are judged against the whole
 * recording. */
#pragma once

#include "fg-slow-frames.h"

/* Slow frames belong together across this many others. */
#define FG_STRETCH_GAP 2

void fg_find_stretches (const FgProfile *profile, const FgTrack *track, const FgFrameSet *frames,
                        FgFrameVerdict *verdicts);
