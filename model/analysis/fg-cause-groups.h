/* Hitches grouped by their cause. */
#pragma once

#include "fg-hitch.h"

typedef struct
{
  GArray *hitches; /* FgHitch, in order */
  double excess_ns;
  guint worst; /* an index into @hitches */
} FgCauseGroup;

/* A group without a copy of its hitches. */
typedef struct
{
  guint n_hitches;
  double excess_ns;
  const FgHitch *worst;
} FgCauseTally;

GArray *fg_hitches_tally (const FgProfile *profile, const GArray *hitches);
GArray *fg_hitches_group (const FgProfile *profile, const GArray *hitches);
