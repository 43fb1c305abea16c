/* What a track runs in the typical frames near some frame: the yardstick for a hitch. */
#pragma once

#include "fg-function-roles.h"
#include "fg-work.h"

/* Enough for steady averages, and few enough to be near the hitch. */
#define FG_BASELINE_FRAMES 40

/* One figure over the typical frames. */
typedef struct
{
  double typical; /* the mean, without the highest and lowest fifth */
  double high;    /* what nine in ten stay within */
} FgSpread;

/* Says whether a frame may serve as a typical one. */
typedef gboolean (*FgIsTypicalFunc) (gsize frame, gconstpointer data);

typedef struct _FgBaseline FgBaseline;

FgBaseline *fg_baseline_new (FgFunctionRoles *roles, const FgTrack *track, const FgFrameSet *frames,
                             FgIsTypicalFunc is_typical, gconstpointer data);
void fg_baseline_free (FgBaseline *self);
gboolean fg_baseline_cover_recording (FgBaseline *self);
gboolean fg_baseline_move_to (FgBaseline *self, gsize frame);

const FgTrack *fg_baseline_get_track (const FgBaseline *self);
gsize fg_baseline_get_frames (const FgBaseline *self, const gsize **frames);
double fg_baseline_get_length_ns (const FgBaseline *self);
double fg_baseline_get_busy_ns (const FgBaseline *self);
double fg_baseline_get_idle_ns (const FgBaseline *self);
FgSpread fg_baseline_get_total (const FgBaseline *self, guint32 node);
FgSpread fg_baseline_get_self (const FgBaseline *self, guint32 node);
double fg_baseline_get_calls (const FgBaseline *self, guint32 node);
FgSpread fg_baseline_get_owned (const FgBaseline *self, guint32 symbol);
gboolean fg_baseline_is_limiter (const FgBaseline *self, guint32 symbol);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgBaseline, fg_baseline_free)
