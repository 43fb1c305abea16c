/* The legends of exported views. In the window, tooltips do this job. */
#pragma once

#include "fg-paint-state.h"
#include "fg-sheet.h"

void fg_sheet_add_frames_legend (FgSheet *sheet, const FgPaintState *state);
void fg_sheet_add_flame_legend (FgSheet *sheet, gboolean has_cause);
void fg_sheet_add_timeline_legend (FgSheet *sheet);
void fg_sheet_add_histogram_legend (FgSheet *sheet);
