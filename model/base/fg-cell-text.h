/* A table's cell as the window and reports show it. */
#pragma once

#include "fg-column-format.h"

char *fg_format_table_cell (const FgTable *table, guint row, guint index, const FgColumnFormat *format);
