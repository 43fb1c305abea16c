/* The window's pages: which tables a profile offers, in its audience's order and words. */
#pragma once

#include "fg-table-registry.h"

typedef enum
{
  FG_PAGE_IN_TAB,
  FG_PAGE_IN_MENU,
  FG_PAGE_IN_RAW_FILES, /* one of the format's own tables, as the file has it */
} FgPagePlace;

typedef struct
{
  char *id;    /* a table's id, or "extra:NAME" for one of the format's own */
  char *title; /* translated, and not escaped */
  FgPagePlace place;
} FgPage;

GArray *fg_list_pages (const FgTableRequest *request);
char *fg_dup_first_page (FgProfile *profile);
const FgAudiencePage *fg_find_audience_page (const FgTableKind *kind, const FgTableRequest *request);
void fg_audience_page_lead_columns (const FgAudiencePage *self, FgTable *table);
