/* What columns mean, for the tooltips of their headings. */
#pragma once

#include "fg-table.h"

const char *fg_column_get_help (const FgColumn *column);
