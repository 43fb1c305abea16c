/* The rows of a table that a filter keeps, and their order. */
#pragma once

#include "fg-table-options.h"

typedef gboolean (*FgRowTest) (const FgTable *table, guint row, gconstpointer data);

FgTable *fg_table_copy_rows (const FgTable *table, FgRowTest keeps, gconstpointer data);
FgTable *fg_table_copy_matching (const FgTable *table, const char *filter);
gboolean fg_table_check_sort (const FgTable *table, const FgTableOptions *options, GError **error);
FgTable *fg_table_arrange (FgTable *table, const FgTableOptions *options);
