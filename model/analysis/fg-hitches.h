/* The hitches of a capture, with their causes and episodes. */
#pragma once

#include "fg-cause-groups.h"
#include "fg-episodes.h"
#include "fg-slow-frames.h"

/* Those of a whole capture. Immutable and reference-counted. */
typedef struct
{
  GArray *hitches;  /* FgHitch, in order */
  GArray *episodes; /* FgEpisode, in order */
} FgStutters;

FgStutters *fg_stutters_find (const FgScope *scope);
void fg_stutters_unref (FgStutters *self);
const FgHitch *fg_stutters_find_worst (const FgStutters *self);
GArray *fg_hitches_find (const FgScope *scope);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgStutters, fg_stutters_unref)
