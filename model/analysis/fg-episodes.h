/* Hitches that belong together, as a player would tell of them. */
#pragma once

#include "fg-hitch.h"

typedef enum
{
  FG_EPISODE_SPIKE,    /* one frame */
  FG_EPISODE_PERIODIC, /* at a steady period of two frames or more */
  FG_EPISODE_STRETCH,  /* slow frames in a row */
  FG_EPISODE_CREEP,    /* a stretch that gets slower and slower */
  FG_EPISODE_LOADING,  /* at the start of the recording */
} FgEpisodeKind;

typedef struct
{
  FgEpisodeKind kind;
  gsize first_frame; /* indexes; both are hitches */
  gsize last_frame;
  guint n_hitches;
  double excess_ns;
  double cost_ns;       /* of its hitches together */
  double period_frames; /* NAN unless it is periodic */
  guint example;        /* an index into the hitches: the worst of those with the cause that lost most time */
} FgEpisode;

GArray *fg_episodes_find (const FgProfile *profile, GArray *hitches);
const char *fg_episode_kind_to_string (FgEpisodeKind kind);
