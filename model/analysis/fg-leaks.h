/* Whether a series of memory or live objects keeps growing. */
#pragma once

#include "fg-selection.h"

typedef enum
{
  FG_LEAK_TOO_SHORT, /* also for a counter that is no memory gauge */
  FG_LEAK_STEADY,
  FG_LEAK_GROWING, /* no collection was seen, so one might yet free it */
  FG_LEAK_LIKELY,  /* it grows through collections, or is a count of objects that grows for long */
} FgLeakVerdict;

typedef struct
{
  FgLeakVerdict verdict;
  double growth_per_min; /* in the counter's unit, without one-off steps; NAN if it is steady or lasts only
                            seconds */
} FgLeak;

gboolean fg_leak_applies_to (const FgCounter *counter);
FgLeak fg_leak_assess (const FgCounter *counter, const FgSelection *selection);
