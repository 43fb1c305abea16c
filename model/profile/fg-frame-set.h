/* One way of cutting a profile into frames. Immutable and reference-counted. */
#pragma once

#include "fg-frame-words.h"
#include "fg-types.h"

typedef struct _FgProfile FgProfile;

/* Cost, busy time, budget and number are FG_NO_TIME where the format has none. */
typedef struct
{
  gint64 start_ns;
  gint64 end_ns;
  gint64 cost_ns;
  gint64 busy_ns;
  gint64 budget_ns;
  gint64 number; /* the format's own */
} FgFrame;

#define FG_FRAME_INIT(start, end)                                                                            \
  ((FgFrame){ (start), (end), (end) - (start), FG_NO_TIME, FG_NO_TIME, FG_NO_TIME })

typedef struct
{
  char *source; /* what marks the frames */
  FgCostKind cost_kind;
  const FgFrameWords *words; /* never NULL */
  guint32 thread;            /* the frames' own, or FG_NONE */
  const FgFrame *frames;     /* in time order, with no overlap */
  gsize n_frames;

  /*< private >*/
  GPtrArray *storage;
  gpointer typical; /* made on first use, by fg-hitches.c */
} FgFrameSet;

typedef enum
{
  FG_MATCH_EXACT,
  FG_MATCH_ANY_CASE,
} FgNameMatch;

/* Which slices or markers mark frames. The thread with the most matches is used. */
typedef struct
{
  const char *name;
  FgNameMatch match;
  const char *thread_name; /* (nullable): only threads of this name */
  gboolean markers_only;
  FgCostKind cost_kind; /* frame time or busy time */
} FgFrameRule;

/* A name that repeats, counted over all threads. */
typedef struct
{
  const char *name;
  gsize count;
} FgFrameCandidate;

FgFrameSet *fg_frame_set_new (const char *source, FgCostKind cost_kind, guint32 thread);
FgFrameSet *fg_frame_set_new_by_rule (const FgProfile *profile, const FgFrameRule *rule);
FgFrameSet *fg_frame_set_ref (FgFrameSet *self);
void fg_frame_set_unref (FgFrameSet *self);

void fg_frames_measure_busy (const FgFrameSet *set, FgFrame *frames, gsize n_frames,
                             const FgProfile *profile);
gsize fg_frame_set_find (const FgFrameSet *self, FgRange range, gsize *first);
gsize fg_frame_set_get_nearest (const FgFrameSet *self, gint64 time_ns);
GArray *fg_frame_set_list_candidates (const FgProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgFrameSet, fg_frame_set_unref)
