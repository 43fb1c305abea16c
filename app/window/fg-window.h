/* The window: its tabs, its title and its actions. The read-only property "tab" is the current FgTab. */
#pragma once

#include "fg-tab.h"

#define FG_TYPE_WINDOW (fg_window_get_type ())
G_DECLARE_FINAL_TYPE (FgWindow, fg_window, FG, WINDOW, AdwApplicationWindow)

FgTab *fg_window_get_tab (FgWindow *self);
FgSession *fg_window_get_free_session (FgWindow *self);
FgSession *fg_window_add_background_session (FgWindow *self);
void fg_window_offer_comparison (FgWindow *self, guint n_opened);
