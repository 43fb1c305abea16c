/* What could mark the frames of a profile that has none. */
#pragma once

#include "fg-profile.h"

typedef struct
{
  char *name; /* as fg_scope_with_frame_by() takes it; NULL if nothing repeats like a frame */
  gsize n_frames;
  gint64 period_ns;
} FgFrameGuess;

FgFrameGuess fg_frame_guess_find (const FgProfile *profile);
void fg_frame_guess_clear (FgFrameGuess *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FgFrameGuess, fg_frame_guess_clear)
