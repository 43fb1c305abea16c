/* What the window shows of a whole capture, whatever is selected. Immutable. */
#pragma once

#include "fg-episode-frames.h"
#include "fg-frame-guess.h"
#include "fg-frame-stats.h"
#include "fg-leaks.h"
#include "fg-slice-mipmap.h"

typedef struct
{
  FgScope *scope; /* with everything selected */
  FgFrameStats stats;
  FgStutters *stutters;
  GArray *hitches;          /* FgHitch: those of @stutters */
  GArray *causes;           /* FgCauseGroup */
  GPtrArray *cause_parts;   /* for each of @causes, a GArray of its FgEpisodePart */
  GPtrArray *long_episodes; /* FgEpisode: those of several hitches, the most time lost first */
  gboolean is_mostly_over_budget;
  gboolean has_answer;     /* there are hitches, or something else to say of the frames */
  GHashTable *leaks;       /* FgCounter → FgLeak, for those that grow */
  const GPtrArray *series; /* (element-type FgCounter): the profile's */
  FgSliceMipmaps *mipmaps;
  FgFrameGuess frame_guess; /* looked for only if the scope has no frames */
} FgOverview;

FgOverview *fg_overview_compute (const FgScope *selected);
void fg_overview_free (FgOverview *self);
