/* Shows a small, flat FgTable that belongs to no document. Its rows can be sorted and chosen.
 * Its signal "row-activated" (guint row) comes on Enter or a double click. */
#pragma once

#include <adwaita.h>

#include "fg-table.h"

#define FG_TYPE_PLAIN_TABLE (fg_plain_table_get_type ())
G_DECLARE_FINAL_TYPE (FgPlainTable, fg_plain_table, FG, PLAIN_TABLE, AdwBin)

void fg_plain_table_set_table (FgPlainTable *self, FgTable *table);
FgTable *fg_plain_table_get_table (FgPlainTable *self);
GArray *fg_plain_table_dup_chosen_rows (FgPlainTable *self);
