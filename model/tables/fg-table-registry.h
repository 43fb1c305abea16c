/* Every table, by name. */
#pragma once

#include "fg-table-kind.h"

/* A page that the window can show. */
typedef struct
{
  char *id;          /* a table's id, or "extra:NAME" for one of the format's own */
  char *title;       /* translated, and not escaped */
  gboolean is_extra; /* one of the format's own */
} FgPage;

const FgTableKind *const *fg_table_kinds_get (void);
const FgTableKind *fg_table_kind_find (const char *id);
const FgTableKind *fg_table_kind_find_compared (const char *name);
GArray *fg_list_pages (const FgTableRequest *request);

FgTable *fg_table_kind_make (const FgTableKind *kind, const FgTableRequest *request, GError **error);
