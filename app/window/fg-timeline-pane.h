/* The timeline, scrolled, with a filter for its threads that opens above it. Its "timeline" property is the
 * plot. */
#pragma once

#include <gtk/gtk.h>

#include "fg-document.h"

#define FG_TYPE_TIMELINE_PANE (fg_timeline_pane_get_type ())
G_DECLARE_FINAL_TYPE (FgTimelinePane, fg_timeline_pane, FG, TIMELINE_PANE, GtkBox)

void fg_timeline_pane_set_document (FgTimelinePane *self, FgDocument *document);
