#include "fg-hitch.h"

#include <glib/gi18n.h>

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
