/* Where version 0.1 put a log's frames, right or wrong; see fg_load_is_legacy(). */
#pragma once

#include "fg-log-clock.h"

typedef struct
{
  FgLogClock clock; /* the unit and edge that version 0.1 assumed */
  FgRange last;
  gint64 total_ns;
  double zero_s;
  double last_clock_s;
} FgLegacyTimeline;

void fg_legacy_timeline_init (FgLegacyTimeline *self, const FgLogClock *clock);
gboolean fg_legacy_timeline_add (FgLegacyTimeline *self, gint64 cost_ns, double reading);
