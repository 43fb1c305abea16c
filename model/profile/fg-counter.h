/* Figures along the time axis that are not call stacks. */
#pragma once

#include "fg-types.h"

typedef enum
{
  FG_COUNTER_GAUGE,      /* a level */
  FG_COUNTER_DELTA,      /* an amount for each point */
  FG_COUNTER_CUMULATIVE, /* a running total */
} FgCounterKind;

typedef enum
{
  FG_ROLE_OTHER,
  FG_ROLE_CPU,
  FG_ROLE_MEMORY,
} FgCounterRole;

/* A value at an instant, or over an interval if it has a length. NAN marks a gap. */
typedef struct
{
  gint64 time_ns;
  gint64 length_ns;
  double value;
} FgPoint;

typedef struct
{
  const char *name; /* never translated: scripts and comparisons match counters by it */
  const char *unit; /* never translated: "%", "bytes", "objects", "ms"…; "" if unknown */
  FgCounterKind kind;
  FgCounterRole role;
  gboolean is_hidden;    /* it only feeds a metric */
  const FgPoint *points; /* in time order */
  gsize n_points;
  gboolean is_featured; /* the chart shows it from the start */
  const char *title;    /* (nullable): the name for people, translated, where it has words of ours */
  gboolean is_gpu_load;
  gboolean has_allocator;
  guint32 allocator; /* the symbol of the function that made the most of what it counts and is still alive */
} FgCounter;

/* Returns: (transfer none) */
static inline const char *
fg_counter_get_title (const FgCounter *self)
{
  return self->title != NULL ? self->title : self->name;
}

/* A labelled instant, or a span if it has a length. */
typedef struct
{
  gint64 start_ns;
  gint64 length_ns;
  const char *name;
  guint32 thread; /* or FG_NONE */
  guint32 detail;
} FgMarker;
