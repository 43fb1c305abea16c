/* Cuts a profile into frames at the slices, markers or samples that have some name. */
#pragma once

#include "fg-frame-set.h"

typedef enum
{
  FG_MATCH_EXACT,
  FG_MATCH_ANY_CASE,
  FG_MATCH_NUMBERED, /* the name in any case, and then a number, which becomes the frame's own */
} FgNameMatch;

/* Which slices or markers mark frames. The thread with the most matches is used. */
typedef struct
{
  const char *name;
  FgNameMatch match;
  const char *thread_name;  /* (nullable): only threads of this name */
  const char *group_prefix; /* (nullable): only slices whose group begins so */
  gboolean markers_only;
  gboolean
      allows_samples; /* with no such slice or marker, each unbroken run of the function's samples marks */
  gboolean needs_game_pace; /* other programs may use the name too, so the marks must come like a game's */
  gboolean differs_from_legacy; /* version 0.1 did not know the rule */
  FgCostKind cost_kind;         /* frame time or busy time */
} FgFrameRule;

FgFrameSet *fg_frame_set_new_by_rule (const FgProfile *profile, const FgFrameRule *rule);
FgFrameSet *fg_frame_set_new_by_name (const FgProfile *profile, const char *name);
gint64 fg_frame_set_measure_period_ns (const FgFrameSet *self);
char *fg_dup_series_name (const char *name);
