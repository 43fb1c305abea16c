/* Which tracks the timeline shows, in which order and how tall. */
#pragma once

#include "fg-paint-state.h"

/* The order of tracks, from the top. */
typedef enum
{
  FG_RANK_PINNED,
  FG_RANK_FRAME_THREAD_DEFAULT,
  FG_RANK_WAIT,
  FG_RANK_CAUSE,
  FG_RANK_FRAME_THREAD_OTHER,
  FG_RANK_OTHER_THREAD,
  FG_RANK_EMPTY_IN_VIEW,
} FgTrackRank;

typedef struct
{
  guint32 track;
  FgTrackRank rank;
  guint32 n_rows;
  const char *title;   /* (nullable): of the group that it starts */
  const char *process; /* (nullable) */
  guint32 thread;
  const FgThreadStates *states; /* (nullable): those that it shows */
  double thread_ns;             /* how long its thread was busy */
  double process_ns;            /* likewise, for the busiest thread of its process */
} FgTrackEntry;

FgTrackOrderCache *fg_track_order_cache_new (void);
void fg_track_order_cache_free (FgTrackOrderCache *self);

GArray *fg_timeline_order_tracks (const FgPaintState *state);
