/* The lengths of the samples that HashLink's converter, ProfileGen, writes. */
#pragma once

#include "fg-builder.h"

void fg_chrome_trim_profilegen_pauses (FgBuilder *builder, FgVector *samples, const FgVector *frame_ends);
