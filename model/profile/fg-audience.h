/* Which pages a format's users want first, and what they call them. A loader defines one as a constant. It
 * arranges the window alone: no figure, page id or column id depends on it. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *id;
  const char *title; /* (nullable), marked with N_(); NULL keeps the column's own */
} FgLeadColumn;

typedef struct
{
  const char *id;              /* a table's id, or "extra:NAME" */
  const char *title;           /* (nullable), marked with N_(); NULL keeps the table's own */
  const FgLeadColumn *columns; /* (nullable): those that follow the name; ends with a NULL id */
  gboolean starts_closed;      /* a tree that shows its top rows alone until one is opened */
  gboolean is_full_width;      /* its rows have no callers, so a flame graph would add nothing */
  const char *const *optional; /* (nullable): columns that are shown only if asked for; ends with NULL */
} FgAudiencePage;

typedef struct
{
  const FgAudiencePage *pages;     /* ends with a NULL id; a profile opens on the first, if it has it */
  guint n_tabs;                    /* so many of @pages get a tab, and the rest go in the menu */
  const char *const *omitted;      /* (nullable): the ids of pages that say nothing here; ends with NULL */
  const char *const *tile_facts;   /* (nullable): the keys of facts to show with the statistics */
  gboolean opens_on_whole_capture; /* and not on its worst hitch */
} FgAudience;
