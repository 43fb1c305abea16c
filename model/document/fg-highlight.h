/* The functions that the views point out, and how much of each frame they took. */
#pragma once

#include "fg-scope.h"

/* It owns what it points to. */
typedef struct
{
  guint32 focus;   /* a symbol, or FG_NONE */
  char *search;    /* (nullable) */
  GBytes *matches; /* (nullable): for each symbol, whether the search finds it */
} FgEmphasis;

#define FG_EMPHASIS_NONE ((FgEmphasis){ .focus = FG_NONE })

/* The time of the search's matches, or else of the focused function. Immutable. */
typedef struct
{
  FgFrameSet *frames;
  double *times_ns; /* (nullable): by frame */
  char *label;      /* (nullable) */
} FgHighlight;

FgEmphasis fg_emphasis_copy (const FgEmphasis *self);
void fg_emphasis_clear (FgEmphasis *self);
const guint8 *fg_emphasis_get_matches (const FgEmphasis *self);

FgHighlight *fg_highlight_compute (const FgScope *scope, const FgEmphasis *emphasis);
void fg_highlight_free (FgHighlight *self);
