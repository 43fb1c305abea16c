/* Time in which a thread was inside a slice but not running: it was blocked, asleep or pre-empted. */
#pragma once

#include "fg-types.h"

/* A slice that was off the CPU for less than this, outside the slices in it, counts as running. */
#define FG_MIN_OFF_CPU_NS (200 * FG_US)

typedef struct _FgProfile FgProfile;

/* The thread was off the CPU for @off_ns of @range; a trace does not say for which part of it. */
typedef struct
{
  FgRange range;
  double off_ns;
  guint32 thread;
} FgOffCpu;

double fg_profile_get_off_cpu_ns (const FgProfile *self, guint32 thread, FgRange range);
