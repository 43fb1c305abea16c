/* Hitches grouped by their cause. */
#pragma once

#include "fg-hitch.h"

typedef struct
{
  GArray *hitches; /* FgHitch, in order */
  double excess_ns;
  guint worst; /* an index into @hitches */
} FgCauseGroup;

GArray *fg_hitches_group (const FgProfile *profile, const GArray *hitches);
