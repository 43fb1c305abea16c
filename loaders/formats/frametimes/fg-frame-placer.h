/* One unbroken series of frame times on its way into a builder. Time zero is its first frame's start.
 * A frame's cost is always its own figure; the capture's clock only says where the frame lies. */
#pragma once

#include "fg-builder.h"

typedef enum
{
  FG_CLOCK_AT_END,
  FG_CLOCK_AT_START,
} FgClockEdge;

typedef struct
{
  FgBuilder *builder;
  FgRange last; /* where the latest frame lies */
  guint64 n_frames;

  /*< private >*/
  FgClockEdge edge;
  double zero_s;       /* the clock's reading at time zero; NAN until it is first read */
  double last_clock_s; /* NAN likewise */
  gint64 total_ns;
  gint64 first_cost_ns;
  guint32 dropped;
  guint64 n_disagreements;
  guint64 first_disagreement;
  guint64 n_unclocked;
  guint64 n_overlong;
} FgFramePlacer;

gboolean fg_frame_time_is_valid (double frame_ms);

void fg_frame_placer_init (FgFramePlacer *self, FgBuilder *builder, const char *source, FgClockEdge edge);
gboolean fg_frame_placer_add (FgFramePlacer *self, double frame_ms, double clock_s);
void fg_frame_placer_add_value (FgFramePlacer *self, guint32 counter, double value);
void fg_frame_placer_set_dropped (FgFramePlacer *self, gboolean is_dropped);
gint64 fg_frame_placer_locate (const FgFramePlacer *self, double clock_s);
gboolean fg_frame_placer_has_holes (const FgFramePlacer *self);
void fg_frame_placer_report (const FgFramePlacer *self);
