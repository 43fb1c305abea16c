#include "fg-preemption.h"

#define OFF_CPU_SHARE 0.7
#define KNOWN_SHARE 0.9
#define NEGLIGIBLE_WORK_NS 2e6

/* @times: (out). Returns: whether context switches say what the thread did in nearly all of @call. */
static gboolean
sum_states (const FgCall *call, const FgProfile *profile, FgStateTimes *times)
{
  const FgThreadStates *states = fg_profile_get_thread_states (profile, profile->tracks[call->track].thread);

  if (states == NULL)
    return FALSE;
  *times = fg_thread_states_sum (states, call->range);
  return (double) (times->ns[FG_THREAD_RUNNING] + times->ns[FG_THREAD_READY] + times->ns[FG_THREAD_BLOCKED])
         >= KNOWN_SHARE * (double) (call->range.end_ns - call->range.start_ns);
}

/* Returns: NAN if the trace has neither states nor CPU times for the call's thread. */
double
fg_call_get_off_cpu_ns (const FgCall *call, const FgProfile *profile)
{
  FgStateTimes times;

  if (sum_states (call, profile, &times))
    return (double) (times.ns[FG_THREAD_READY] + times.ns[FG_THREAD_BLOCKED]);
  return fg_profile_get_off_cpu_ns (profile, profile->tracks[call->track].thread, call->range);
}

/* Returns: whether most of the rise of @cause, a function, is time in which its thread waited for a processor
 * with the function innermost. */
gboolean
fg_was_kept_ready (FgFunctionRoles *roles, const FgCause *cause, FgRange frame)
{
  const FgTrack *track = &roles->profile->tracks[cause->call.track];
  const FgThreadStates *states = fg_profile_get_thread_states (roles->profile, track->thread);
  double ready_ns = 0;
  FgStateSpan span;

  if (states == NULL)
    return FALSE;
  for (gsize i = fg_thread_states_seek (states, frame.start_ns);
       fg_thread_states_get_span (states, i, &span) && span.range.start_ns < frame.end_ns; i++)
    {
      gint64 overlap_ns = fg_range_overlap_ns (frame, span.range.start_ns, span.range.end_ns);
      gint64 middle_ns = MAX (frame.start_ns, span.range.start_ns) + overlap_ns / 2;
      guint32 node = span.state == FG_THREAD_READY ? fg_track_find_node_at (track, middle_ns) : FG_NONE;

      if (node != FG_NONE && node != track->root && fg_node_get_owner (roles, node) == cause->call.node)
        ready_ns += (double) overlap_ns;
    }
  return ready_ns > cause->rise_ns / 2;
}

/* Returns: the self time of the functions with @role whose time goes to @owner. */
static double
sum_owned_ns (FgFunctionRoles *roles, const FgWork *work, guint32 owner, FgFunctionRole role)
{
  double sum_ns = 0;

  for (gsize i = 0; i < work->paths.len; i++)
    {
      const FgPathTime *path = fg_work_get (work, i);

      if (fg_node_has_role (roles, path->node, role) && fg_node_get_owner (roles, path->node) == owner)
        sum_ns += path->self_ns;
    }
  return sum_ns;
}

/**
 * fg_was_preempted:
 * @work: the hitch's frame on the track of @baseline
 * @cause: a function of that track, with its call, that waited for no other thread
 *
 * CPU times do not say why a thread was off the CPU. A function that typical frames do not run, or that
 * waits, reads or writes, has most likely blocked, and is to blame for that. Everyday work has not.
 */
gboolean
fg_was_preempted (FgFunctionRoles *roles, const FgBaseline *baseline, const FgWork *work,
                  const FgCause *cause)
{
  guint32 node = cause->call.node;
  double least_ns = OFF_CPU_SHARE * cause->rise_ns;
  double preempted_ns = sum_owned_ns (roles, work, node, FG_FUNCTION_PREEMPTED);
  double off_cpu_ns = fmax (preempted_ns, fg_call_get_off_cpu_ns (&cause->call, roles->profile));
  double typical_ns = fg_baseline_get_total (baseline, node).typical;
  FgStateTimes times;

  /* Context switches leave nothing to guess. */
  if (sum_states (&cause->call, roles->profile, &times))
    return (double) times.ns[FG_THREAD_READY] >= least_ns;
  /* On a busy machine added work is pre-empted too, and is the cause all the same. */
  if (off_cpu_ns < least_ns || cause->rise_ns - off_cpu_ns > fmax (typical_ns, NEGLIGIBLE_WORK_NS))
    return FALSE;
  return preempted_ns >= least_ns
         || (typical_ns > 0 && !fg_node_has_role (roles, node, FG_FUNCTION_MAY_WAIT | FG_FUNCTION_MAY_DO_IO)
             && sum_owned_ns (roles, work, node, FG_FUNCTION_SYSTEM) < cause->rise_ns / 2);
}
