#include "fg-hitch.h"

#include <glib/gi18n.h>

/* How near a whole number of typical frames a frame must last, to have waited for a later refresh. */
#define REFRESH_TOLERANCE 0.1

static const struct
{
  const char *keyword;
  const char *title;
} kinds[] = {
  [FG_CAUSE_UNKNOWN] = { NULL, N_ ("Cause unknown") },
  [FG_CAUSE_FUNCTION] = { NC_ ("keyword", "function"), NULL },
  [FG_CAUSE_WAITING] = { NC_ ("keyword", "waiting"), N_ ("Waiting") },
  [FG_CAUSE_NOT_RECORDED] = { NC_ ("keyword", "not recorded"), N_ ("Not recorded") },
  [FG_CAUSE_SPREAD_OUT] = { NC_ ("keyword", "spread out"), N_ ("Spread out") },
  [FG_CAUSE_PREEMPTED] = { NC_ ("keyword", "preempted"), N_ ("Pre-empted") },
  [FG_CAUSE_BLOCKED] = { NC_ ("keyword", "blocked"), N_ ("Blocked") },
  [FG_CAUSE_CPU] = { NC_ ("keyword", "cpu"), N_ ("CPU") },
  [FG_CAUSE_GPU] = { NC_ ("keyword", "gpu"), N_ ("GPU") },
  [FG_CAUSE_PRESENT] = { NC_ ("keyword", "present"), N_ ("Inside Present") },
  [FG_CAUSE_SHADER_COMPILATION] = { NC_ ("keyword", "shader compilation"), N_ ("Shader compilation") },
};

/* Returns: (transfer none) (nullable): the keyword of the tables' `cause_kind` column; never translated. */
const char *
fg_cause_kind_to_string (FgCauseKind kind)
{
  return kinds[kind].keyword;
}

/* Returns: the function to blame, or FG_NONE. */
guint32
fg_cause_get_symbol (const FgCause *self, const FgProfile *profile)
{
  return self->kind == FG_CAUSE_FUNCTION ? profile->nodes[self->call.node].symbol : FG_NONE;
}

/* Returns: (transfer none) (nullable): the function's name, or else the keyword of the cause's kind. */
const char *
fg_cause_get_name (const FgCause *self, const FgProfile *profile)
{
  return self->kind == FG_CAUSE_FUNCTION ? profile->symbols[fg_cause_get_symbol (self, profile)].name
                                         : kinds[self->kind].keyword;
}

/* Returns: (transfer none): the cause for people. */
const char *
fg_cause_get_title (const FgCause *self, const FgProfile *profile)
{
  return self->kind == FG_CAUSE_FUNCTION ? fg_cause_get_name (self, profile) : _ (kinds[self->kind].title);
}

/* Work that just misses a refresh costs a whole one. The wait that follows is its effect, and no cause. */
gboolean
fg_hitch_missed_refresh (const FgHitch *self, const FgFrameSet *frames, double work_ns,
                         double typical_work_ns)
{
  double refreshes = self->cost_ns / self->typical_ns;

  return frames->words->has_frame_rate && fabs (refreshes - round (refreshes)) <= REFRESH_TOLERANCE
         && work_ns > (round (refreshes) - 1 - REFRESH_TOLERANCE / 2) * self->typical_ns
         && typical_work_ns < (1 - REFRESH_TOLERANCE / 2) * self->typical_ns;
}
