/* An episode in a few plain words. */
#pragma once

#include "fg-episode-frames.h"

char *fg_dup_episode_title (const FgFrameSet *frames, const FgEpisode *episode);
char *fg_dup_episode_part_title (const FgFrameSet *frames, const FgStutters *stutters,
                                 const FgEpisodePart *part);
