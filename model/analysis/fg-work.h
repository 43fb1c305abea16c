/* What one track ran in a stretch of time, by call path. Only the paths that ran are touched, so measuring a
 * frame costs by what is in it and not by the size of the call tree. */
#pragma once

#include "fg-pair-map.h"
#include "fg-profile.h"
#include "fg-vector.h"

#define FG_WORK_HINTED_ROWS 32

typedef struct
{
  guint32 node;   /* the profile's */
  guint32 parent; /* an index into the same FgWork, which is lower than this path's; FG_NONE at the top */
  double self_ns;
  double total_ns;
  double calls; /* only slices have calls */
} FgPathTime;

/* All zeros is empty. One can be measured again and again, which saves allocations. */
typedef struct
{
  FgVector paths;    /* FgPathTime */
  FgPairMap indexes; /* node → index */
  double busy_ns;
  double idle_ns;                       /* the time of idle samples */
  gsize row_hints[FG_WORK_HINTED_ROWS]; /* the last span that was read in each of the top rows */
} FgWork;

void fg_work_measure (FgWork *self, const FgProfile *profile, const FgTrack *track, FgRange range);
void fg_work_clear (FgWork *self);
const FgPathTime *fg_work_find (const FgWork *self, guint32 node);

static inline const FgPathTime *
fg_work_get (const FgWork *self, gsize index)
{
  return &FG_VECTOR_AT (&self->paths, FgPathTime, index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgWork, fg_work_clear)
