/* Hitches in words. */
#pragma once

#include "fg-scope.h"

char *fg_dup_hitch_count (const FgFrameSet *frames, gsize count, double excess_ns);
