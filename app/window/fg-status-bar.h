/* The selection in words, an entry to type one, and the profile's warnings and load options. */
#pragma once

#include <adwaita.h>

#include "fg-session.h"

#define FG_TYPE_STATUS_BAR (fg_status_bar_get_type ())
G_DECLARE_FINAL_TYPE (FgStatusBar, fg_status_bar, FG, STATUS_BAR, GtkBox)

void fg_status_bar_set_session (FgStatusBar *self, FgSession *session);
void fg_status_bar_focus_range (FgStatusBar *self);
void fg_status_bar_show_warnings (FgStatusBar *self);
