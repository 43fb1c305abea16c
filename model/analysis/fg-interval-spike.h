/* For intervals that have no cost, and so no hitches: the one in which a function took far more than usual.
 */
#pragma once

#include "fg-scope.h"

typedef struct
{
  guint32 symbol; /* FG_NONE if there is no spike */
  gsize frame;
  double factor; /* its share of that interval, over its median share */
} FgIntervalSpike;

FgIntervalSpike fg_interval_spike_find (const FgScope *scope);
