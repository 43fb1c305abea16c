/* What ties boxes on the timeline together: a hitch's wait and its cause, and the flows of a slice. */
#pragma once

#include "fg-paint-timeline.h"

/* More arrows than this each way could not be told apart. */
#define FG_MAX_ARROWS_EACH_WAY 8

/* A flow with the boxes at its ends. An end that is in no slice is its track's heading. */
typedef struct
{
  FgFlow flow;
  FgTimelineHit from;
  FgTimelineHit to;
  gboolean is_incoming;
} FgArrow;

/* The first flows into a slice, and then the first out of it. */
typedef struct
{
  FgArrow items[2 * FG_MAX_ARROWS_EACH_WAY];
  guint len;
  guint chosen; /* the one that the keyboard follows */
} FgArrows;

const FgHitch *fg_timeline_find_hitch (const FgPaintState *state);
FgTimelineHit fg_timeline_find_call (const FgProfile *profile, const FgCall *call);
FgArrows fg_timeline_find_arrows (const FgProfile *profile, const FgTimelineHit *slice);

/* fg-paint-links.c; these draw over the tracks. */
void fg_paint_causes (FgCanvas *canvas, const FgPaintState *state, const FgTimelineLayout *layout);
void fg_paint_arrows (FgCanvas *canvas, const FgPaintState *state, const FgTimelineLayout *layout,
                      const FgArrows *arrows);
