/* xperf text that a spreadsheet or an editor has saved again: with another separator, decimal commas,
 * quoted or padding cells, or CR for a line end. It is converted back to xperf's own form, so that the parser
 * needs to know only that. */
#pragma once

#include "fg-loader.h"

gboolean fg_xperf_is_text (const FgHead *head);
void fg_xperf_undo_resaving (FgReader *reader, const FgHead *head);
