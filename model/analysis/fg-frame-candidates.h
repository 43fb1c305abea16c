/* The names that repeat in a profile, and so could mark its frames. */
#pragma once

#include "fg-profile.h"

/* A name, or a numbered series, on one track or among the markers. */
typedef struct
{
  char *name;
  gsize count; /* of calls, markers or samples */
  FgRange extent;
  double total_ns;
  guint32 depth;        /* the least; FG_NONE for markers */
  const FgTrack *track; /* NULL for markers */
} FgFrameCandidate;

GArray *fg_frame_candidates_find (const FgProfile *profile);
GArray *fg_frame_candidates_list (const FgProfile *profile);
