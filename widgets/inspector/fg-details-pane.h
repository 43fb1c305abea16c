/* The chosen slice's times and arguments, and its function's source, callers and callees. */
#pragma once

#include <adwaita.h>

#include "fg-document.h"
#include "fg-paint-timeline.h"

#define FG_TYPE_DETAILS_PANE (fg_details_pane_get_type ())
G_DECLARE_FINAL_TYPE (FgDetailsPane, fg_details_pane, FG, DETAILS_PANE, AdwBin)

void fg_details_pane_set_document (FgDetailsPane *self, FgDocument *document);
void fg_details_pane_set_call (FgDetailsPane *self, const FgTimelineHit *call);
