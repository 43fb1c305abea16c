/* From an episode to its frames, and from a frame to its hitch and episode. */
#pragma once

#include "fg-hitches.h"

/* The hitches of one episode that have one cause. */
typedef struct
{
  guint episode; /* an index */
  gsize first_frame;
  guint n_hitches;
  double excess_ns;
  gboolean has_main_cause; /* so it stands for the whole episode */
} FgEpisodePart;

const FgHitch *fg_hitches_find_frame (const GArray *hitches, gsize frame);
FgRange fg_episode_get_range (const FgEpisode *self, const FgFrameSet *frames);
FgSelection *fg_episode_dup_selection (const FgStutters *stutters, guint index, const FgFrameSet *frames);
GArray *fg_cause_group_list_parts (const FgCauseGroup *group, const FgStutters *stutters);
FgSelection *fg_episode_part_dup_selection (const FgEpisodePart *self, const FgCauseGroup *group,
                                            const FgStutters *stutters, const FgFrameSet *frames);
