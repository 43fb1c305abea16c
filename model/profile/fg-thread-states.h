/* What the scheduler did with each thread, for traces that record context switches. */
#pragma once

#include "fg-track.h"

typedef struct _FgProfile FgProfile;

typedef enum
{
  FG_THREAD_UNKNOWN, /* it did not exist, or the trace does not say */
  FG_THREAD_RUNNING,
  FG_THREAD_READY,   /* it could have run, and waited for a processor */
  FG_THREAD_BLOCKED, /* it slept, or waited for a lock, a device or another thread */
  FG_N_THREAD_STATES,
} FgThreadState;

typedef struct
{
  gint64 ns[FG_N_THREAD_STATES];
} FgStateTimes;

typedef struct
{
  guint32 state : 2; /* FgThreadState */
  /* Running: the processor. Ready: 1 more than the thread that woke it, or 0. */
  guint32 detail : 30;
} FgStateChange;

#define FG_CHANGES_PER_SUM 32

/* One thread's states. Each lasts until the next begins, and the last is always FG_THREAD_UNKNOWN. */
typedef struct
{
  const gint64 *starts_ns;
  const FgStateChange *changes;
  gsize n_changes;
  const FgStateTimes *sums; /* the times before every FG_CHANGES_PER_SUM-th change */
} FgThreadStates;

/* A stretch of time in one state. */
typedef struct
{
  FgRange range;
  FgThreadState state;
  guint32 cpu;   /* where it was running, or FG_NONE */
  guint32 waker; /* the thread that made it ready, or FG_NONE */
} FgStateSpan;

const char *fg_thread_state_get_title (FgThreadState state);
const FgThreadStates *fg_profile_get_thread_states (const FgProfile *self, guint32 thread);
const FgThreadStates *fg_profile_get_shown_states (const FgProfile *self, const FgTrack *track);
gsize fg_thread_states_seek (const FgThreadStates *self, gint64 time_ns);
gboolean fg_thread_states_get_span (const FgThreadStates *self, gsize index, FgStateSpan *span);
FgStateTimes fg_thread_states_sum_until (const FgThreadStates *self, gint64 time_ns);
FgStateTimes fg_thread_states_sum (const FgThreadStates *self, FgRange range);
