/* Says that a source is live, or paused with a button to follow it again, or that it has ended. */
#pragma once

#include <gtk/gtk.h>

#include "fg-session.h"

#define FG_TYPE_LIVE_BADGE (fg_live_badge_get_type ())
G_DECLARE_FINAL_TYPE (FgLiveBadge, fg_live_badge, FG, LIVE_BADGE, GtkBox)

GtkWidget *fg_live_badge_new (FgSession *session);
