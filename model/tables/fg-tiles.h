/* The few figures and facts that head the page of statistics. */
#pragma once

#include "fg-scope.h"

/* All text is translated, and not escaped. */
typedef struct
{
  const char *title;
  char *value;
  const char *explanation; /* (nullable) */
  gboolean is_fact;        /* it describes the machine, and is no measurement */
} FgTile;

GArray *fg_list_tiles (const FgScope *scope);
