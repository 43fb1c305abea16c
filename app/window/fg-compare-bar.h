/* Names both sides of a comparison, or offers one. It hides itself otherwise. */
#pragma once

#include <gtk/gtk.h>

#include "fg-session.h"

#define FG_TYPE_COMPARE_BAR (fg_compare_bar_get_type ())
G_DECLARE_FINAL_TYPE (FgCompareBar, fg_compare_bar, FG, COMPARE_BAR, GtkBox)

void fg_compare_bar_set_session (FgCompareBar *self, FgSession *session);
