/* Every table, by name. */
#pragma once

#include "fg-table-kind.h"

const FgTableKind *const *fg_table_kinds_get (void);
const FgTableKind *fg_table_kind_find (const char *id);
const FgTableKind *fg_table_kind_find_compared (const char *name);

FgTable *fg_table_kind_make (const FgTableKind *kind, const FgTableRequest *request, GError **error);
