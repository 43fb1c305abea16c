/* xperf text that a spreadsheet or an editor has saved again: with another separator, decimal commas,
 * quoted or padding cells, or CR for a line end. It is put back, so that the parser knows one spelling. */
#pragma once

#include "fg-loader.h"

gboolean fg_xperf_is_text (const FgHead *head);
void fg_xperf_restore_spelling (FgReader *reader, const FgHead *head);
