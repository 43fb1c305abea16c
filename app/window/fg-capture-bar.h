/* Above the frame bars: the whole capture in a line, and what its frames and budget are. */
#pragma once

#include <adwaita.h>

#include "fg-session.h"

#define FG_TYPE_CAPTURE_BAR (fg_capture_bar_get_type ())
G_DECLARE_FINAL_TYPE (FgCaptureBar, fg_capture_bar, FG, CAPTURE_BAR, GtkBox)

void fg_capture_bar_set_session (FgCaptureBar *self, FgSession *session);
