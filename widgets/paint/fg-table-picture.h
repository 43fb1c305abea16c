/* The top of a table, as a picture to post. */
#pragma once

#include "fg-report.h"
#include "fg-sheet.h"

GBytes *fg_table_picture_draw (const FgReportTable *table, const FgSheetOptions *options, GError **error);
