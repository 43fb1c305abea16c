/* One unbroken series of frame times on its way into a builder. Time zero is its first frame's start.
 * A frame's cost is always its own figure; the capture's clock only says where the frame lies. */
#pragma once

#include "fg-builder.h"
#include "fg-clock-fit.h"
#include "fg-frame-legacy.h"

typedef struct
{
  const char *source;  /* the column that holds the frame times */
  double units_per_ms; /* of the frame times */
  FgLogClock clock;
  FgLogClock legacy_clock; /* as version 0.1 read it */
  gboolean is_legacy;      /* see fg_load_is_legacy() */
  gboolean has_times;      /* the rows have more times than the frame time */
  gboolean
      ends_at_present; /* a frame time ends as its row's Present begins, so that call is the next frame's */
} FgFrameSetup;

typedef struct
{
  FgBuilder *builder;
  FgFrameSetup setup;
  FgLogTimeline timeline;

  /*< private >*/
  FgLegacyTimeline legacy;
  gint64 total_ns;
  gint64 first_cost_ns;
  gint64 last_present_ns; /* how long the latest frame's own Present took */
  guint32 dropped;
  guint64 n_overlong;
} FgFramePlacer;

gboolean fg_frame_time_is_valid (double frame_ms);

void fg_frame_placer_init (FgFramePlacer *self, FgBuilder *builder, const FgFrameSetup *setup);
gboolean fg_frame_placer_add (FgFramePlacer *self, const FgLogRow *rows, gsize n_rows);
void fg_frame_placer_add_value (FgFramePlacer *self, guint32 counter, double value);
void fg_frame_placer_set_dropped (FgFramePlacer *self, gboolean is_dropped);
gboolean fg_frame_placer_has_holes (const FgFramePlacer *self);
void fg_frame_placer_report (const FgFramePlacer *self, const char *holes_warning);
