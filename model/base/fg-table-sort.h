/* How fg_table_sort() orders rows. */
#pragma once

#include "fg-table.h"

guint32 *fg_table_find_order (const FgTable *table, guint column, gboolean ascending);
