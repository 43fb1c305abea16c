/* Brackets over the frame bars, for the episodes of several hitches. */
#pragma once

#include "fg-paint-state.h"

#define FG_MAX_EPISODE_LABELS 16

/* Where the brackets' words stand, so that other labels keep clear of them. */
typedef struct
{
  FgBox boxes[FG_MAX_EPISODE_LABELS];
  guint count;
} FgEpisodeLabels;

FgEpisodeLabels fg_paint_episodes (FgCanvas *canvas, const FgPaintState *state, const FgAxis *axis);
gboolean fg_episode_labels_leave_room (const FgEpisodeLabels *self, double left, double width);
const FgEpisode *fg_find_episode (const FgOverview *overview, const FgAxis *axis, double x);
