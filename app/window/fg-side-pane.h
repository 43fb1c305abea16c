/* The pane beside the table: a picture, the details or the source. It hides when its picture does, unless
 * one of the other two is in view. Its "picture" property is the widget for the first page. */
#pragma once

#include <gtk/gtk.h>

#include "fg-paint-timeline.h"
#include "fg-session.h"

#define FG_TYPE_SIDE_PANE (fg_side_pane_get_type ())
G_DECLARE_FINAL_TYPE (FgSidePane, fg_side_pane, FG, SIDE_PANE, GtkBox)

void fg_side_pane_set_session (FgSidePane *self, FgSession *session);
void fg_side_pane_set_call (FgSidePane *self, const FgTimelineHit *call);
void fg_side_pane_show_details (FgSidePane *self);
void fg_side_pane_show_source (FgSidePane *self, guint32 source_line);
