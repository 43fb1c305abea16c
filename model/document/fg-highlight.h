/* How much of each frame the search matches, or else the focused function, took. Immutable. */
#pragma once

#include "fg-scope.h"

typedef struct
{
  FgFrameSet *frames;
  double *times_ns; /* (nullable): by frame */
  char *label;      /* (nullable) */
} FgHighlight;

FgHighlight *fg_highlight_compute (FgScope *scope);
void fg_highlight_free (FgHighlight *self);
