/* A capture while it is being read. */
#pragma once

#include "fg-red-sheet.h"

/* The names of series. A mod's has the mod and ": " before it. */
#define FG_RED_LIVE_OBJECTS N_ ("live objects")
#define FG_RED_ALL_LIVE_OBJECTS N_ ("All live objects")

/* A row of frames.csv. Times are nanoseconds; NAN is "not stated". */
typedef struct
{
  double stamp;
  double length;
  double main;
  double script;
  double key;
  FgRange range;
} FgRedFrame;

typedef struct
{
  FgBuilder *builder;
  FgRedSheet *sheets[FG_RED_N_KINDS]; /* (nullable): those that have the columns they need */
  GArray *frames;                     /* FgRedFrame, in time order */
  FgRange extent;                     /* of the frames and counters */
  guint32 summary_thread;
  guint32 spike_thread;
} FgRedCapture;

void fg_red_add_timeline (FgRedCapture *self);
void fg_red_add_tracks (FgRedCapture *self);
