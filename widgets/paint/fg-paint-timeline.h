/* The time ruler, and below it a flame chart for each thread. */
#pragma once

#include "fg-paint-state.h"

/* Where a track stands, before scrolling. */
typedef struct
{
  guint32 track;
  double y;
  double height;      /* with its heading */
  double scroll_y;    /* how far it is scrolled up: 0 if it is pinned */
  const char *title;  /* (nullable): of the group that it starts, written in a row above @y */
  double band_height; /* of its thread's states, which stay right below the heading; 0 for none */
} FgTrackPlace;

typedef struct
{
  double row_height;
  double frames_y;  /* negative if there is no such band */
  double markers_y; /* likewise */
  double tracks_y;  /* what is above does not scroll */
  double pinned_y;  /* where the pinned tracks start, which are above it */
  double height;
  GArray *places; /* FgTrackPlace, from the top */
} FgTimelineLayout;

typedef enum
{
  FG_HIT_NOTHING,
  FG_HIT_RULER,
  FG_HIT_MARKERS,
  FG_HIT_CHECK_BOX,
  FG_HIT_HEADING,
  FG_HIT_STATES,
  FG_HIT_SPAN,
} FgHitKind;

typedef struct
{
  FgHitKind kind;
  guint32 track;
  guint32 row;
  guint32 node;       /* of a span: the function at that depth */
  const FgSpan *span; /* the slice, or the sample at that instant */
  FgRange range;      /* the slice, or the run of samples that have the node; of states, the pixel */
} FgTimelineHit;

FgTimelineLayout fg_timeline_layout_make (const FgPaintState *state, double row_height);
void fg_timeline_layout_clear (FgTimelineLayout *self);
const FgTrackPlace *fg_timeline_layout_find_place (const FgTimelineLayout *self, guint32 track);
double fg_timeline_layout_get_heading_y (const FgTimelineLayout *self, const FgTrackPlace *place);
double fg_timeline_layout_get_row_y (const FgTimelineLayout *self, const FgTrackPlace *place, guint32 row);
FgTimelineHit fg_timeline_hit_test (const FgTimelineLayout *layout, const FgPaintState *state,
                                    const FgAxis *axis, double x, double y);
FgTimelineHit fg_timeline_find_span (const FgProfile *profile, guint32 track, guint32 row, FgRange near);
FgTimelineHit fg_timeline_find_neighbour (const FgProfile *profile, const FgTimelineHit *from, int step);

void fg_paint_timeline (FgCanvas *canvas, const FgPaintState *state);

/* From the left edge of a track's heading. */
#define FG_CHECK_BOX_X 22
#define FG_CHECK_BOX_SIZE 12
#define FG_HEADING_PADDING 4

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgTimelineLayout, fg_timeline_layout_clear)
