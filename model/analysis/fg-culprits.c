#include "fg-culprits.h"

/* A function is named if it holds this share of all that rose. Those named must hold half of it together. */
#define NAMED_SHARE 0.15
#define ALL_NAMED_SHARE 0.5
/* If everything is slower alike, a function's share of the rise is its typical share of the work. */
#define MARGIN_OVER_TYPICAL_SHARE 0.1
/* A function or a call with this share needs no other beside it. */
#define SOLE_SHARE 0.75
/* In samples, a call that took this many times as long, in its typical callees, was made more often. */
#define REPEATED_FACTOR 3
#define TYPICAL_CALLEES_SHARE 0.6

typedef struct
{
  const FgRises *rises;
  FgFunctionRoles *roles;
  const FgBaseline *baseline;
} Frame;

static double
get_total_rise_ns (const Frame *self, const FgPathTime *path)
{
  return path->total_ns - fg_baseline_get_total (self->baseline, path->node).typical;
}

static FgCause
blame (const Frame *self, guint32 node, double rise_ns)
{
  FgCause cause = FG_CAUSE_INIT (FG_CAUSE_FUNCTION);

  cause.call.node = node;
  cause.call.track = (guint32) (fg_baseline_get_track (self->baseline) - self->roles->profile->tracks);
  cause.rise_ns = rise_ns;
  cause.share = fmin (rise_ns / self->rises->sum_ns, 1);
  return cause;
}

static gboolean
stands_out (const Frame *self, const FgRise *function)
{
  double share = function->rise_ns / self->rises->sum_ns;
  double typical_share = fg_add_known (
      fg_ratio (function->time_ns - function->rise_ns, fg_baseline_get_busy_ns (self->baseline)), 0);

  return share >= NAMED_SHARE && share >= fmin (typical_share + MARGIN_OVER_TYPICAL_SHARE, 0.98);
}

/* Returns: (transfer none) (nullable): the deepest call that holds nearly all that rose. */
static const FgPathTime *
find_enclosing_call (const Frame *self)
{
  const FgWork *work = &self->rises->work;
  const FgCallNode *nodes = self->roles->profile->nodes;
  double least_ns = SOLE_SHARE * self->rises->sum_ns;
  const FgPathTime *deepest = NULL;

  for (gsize i = 0; i < work->paths.len; i++)
    {
      const FgPathTime *path = fg_work_get (work, i);

      if (path->total_ns >= least_ns && path->node != self->rises->limiter.node
          && (deepest == NULL || nodes[path->node].depth > nodes[deepest->node].depth)
          && !fg_node_has_role (self->roles, path->node, FG_FUNCTION_FRAME)
          && fg_node_get_owner (self->roles, path->node) == path->node
          && get_total_rise_ns (self, path) >= least_ns)
        deepest = path;
    }
  return deepest;
}

/* Returns: (transfer none) (nullable): the outermost of @path and its callers whose calls multiplied by
 * more than the cost of each did. */
static const FgPathTime *
find_repeated_call (const Frame *self, const FgPathTime *path)
{
  double typical_ns = fg_baseline_get_total (self->baseline, path->node).typical;
  const FgPathTime *repeated = NULL;

  for (const FgPathTime *at = path; at != NULL;
       at = at->parent != FG_NONE ? fg_work_get (&self->rises->work, at->parent) : NULL)
    {
      double typical_calls = at->calls >= 2 ? fg_baseline_get_calls (self->baseline, at->node) : 0;

      if (typical_calls <= 0 || at->calls < round (2 * MAX (typical_calls, 1)))
        continue;

      double calls_factor = at->calls / typical_calls;
      if (calls_factor * calls_factor * typical_ns >= path->total_ns)
        repeated = at;
    }
  return repeated;
}

/* Returns: whether typical frames seldom or never run the function of @node. */
static gboolean
is_new (const Frame *self, guint32 node)
{
  return fg_baseline_get_total (self->baseline, node).high == 0
         && fg_baseline_get_owned (self->baseline, self->roles->profile->nodes[node].symbol).high == 0;
}

/* Samples count no calls. But a small function that grew in just the callees that it typically consists of
 * was most likely called more often. */
static gboolean
grew_evenly (const Frame *self, const FgPathTime *call, const FgCause *named, guint n_named)
{
  double typical_ns = fg_baseline_get_total (self->baseline, call->node).typical;
  double named_typical_ns = 0;

  if (fg_baseline_get_track (self->baseline)->layer != FG_LAYER_SAMPLES
      || call->total_ns < REPEATED_FACTOR * typical_ns
      || 2 * typical_ns > fg_baseline_get_busy_ns (self->baseline))
    return FALSE;
  for (guint i = 0; i < n_named; i++)
    {
      double own_typical_ns = fg_baseline_get_total (self->baseline, named[i].call.node).typical;

      if (own_typical_ns < typical_ns * named[i].share / REPEATED_FACTOR)
        return FALSE;
      named_typical_ns += own_typical_ns;
    }
  return named_typical_ns >= TYPICAL_CALLEES_SHARE * typical_ns;
}

/* Returns: (transfer none) (nullable): a call that explains the hitch better than the @named functions do. */
static const FgPathTime *
find_better_call (const Frame *self, const FgCause *named, guint n_named)
{
  const FgPathTime *call = find_enclosing_call (self);

  if (call == NULL)
    return NULL;

  const FgPathTime *repeated = find_repeated_call (self, call);
  if (repeated != NULL)
    return repeated;
  if (n_named > 0 && named[0].share >= SOLE_SHARE)
    return NULL;

  double typical_ns = fg_baseline_get_total (self->baseline, call->node).typical;
  if (is_new (self, call->node) || grew_evenly (self, call, named, n_named))
    return call;

  /* With no function to name, a subsystem that rose far beyond its share still narrows the search. */
  double typical_share = typical_ns / fg_baseline_get_busy_ns (self->baseline);
  gboolean is_subsystem = get_total_rise_ns (self, call) / self->rises->sum_ns >= typical_share + 0.25;
  return n_named == 0 && is_subsystem ? call : NULL;
}

/* The time of a system function goes to its callers. If it is slow under many of them, as an allocator can
 * be, none of them stands out. Returns: such a function, or a cause of unknown kind. */
static FgCause
find_shared_system_function (const Frame *self)
{
  const FgWork *work = &self->rises->work;
  const FgCallNode *nodes = self->roles->profile->nodes;
  g_autoptr (GHashTable) rises_ns = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (gsize i = 0; i < work->paths.len; i++)
    {
      const FgPathTime *path = fg_work_get (work, i);
      gpointer symbol = GUINT_TO_POINTER (nodes[path->node].symbol);

      if (!fg_node_has_role (self->roles, path->node, FG_FUNCTION_SYSTEM)
          || fg_node_has_role (self->roles, path->node, FG_FUNCTION_MAY_WAIT))
        continue;
      if (!g_hash_table_contains (rises_ns, symbol))
        g_hash_table_insert (rises_ns, symbol, g_new0 (double, 1));

      double *rise_ns = g_hash_table_lookup (rises_ns, symbol);
      *rise_ns += path->self_ns - fg_baseline_get_self (self->baseline, path->node).typical;
      if (*rise_ns >= SOLE_SHARE * self->rises->sum_ns)
        return blame (self, path->node, *rise_ns);
    }
  return FG_CAUSE_INIT (FG_CAUSE_UNKNOWN);
}

/* Returns: how many of @named, which has room for a cause and the others, were filled in. */
static guint
name_functions (const Frame *self, FgCause *named)
{
  guint n_named = 0;
  double share = 0;

  for (gsize i = 0; i < self->rises->functions.len && n_named <= FG_MAX_OTHER_CAUSES; i++)
    {
      const FgRise *function = fg_rises_get (self->rises, i);

      if (!stands_out (self, function))
        continue;
      named[n_named] = blame (self, function->node, function->rise_ns);
      share += named[n_named++].share;
    }
  if (n_named > 0 && named[0].share >= ALL_NAMED_SHARE)
    return n_named;

  FgCause shared = find_shared_system_function (self);
  if (shared.kind != FG_CAUSE_UNKNOWN)
    {
      named[0] = shared;
      return 1;
    }
  return share >= ALL_NAMED_SHARE ? n_named : 0;
}

/* Sets the causes of @hitch to functions of the track that @rises are of, or to "spread out". Their calls
 * have no times yet. Some function must have risen. */
void
fg_name_culprits (const FgRises *rises, FgFunctionRoles *roles, const FgBaseline *baseline, FgHitch *hitch)
{
  Frame self = { rises, roles, baseline };
  FgCause named[1 + FG_MAX_OTHER_CAUSES];
  guint n_named = name_functions (&self, named);
  const FgPathTime *call = find_better_call (&self, named, n_named);

  hitch->n_others = 0;
  if (call != NULL)
    hitch->cause = blame (&self, call->node, get_total_rise_ns (&self, call));
  else if (n_named == 0)
    hitch->cause = FG_CAUSE_INIT (FG_CAUSE_SPREAD_OUT);
  else
    {
      hitch->cause = named[0];
      for (guint i = 1; i < n_named; i++)
        hitch->others[hitch->n_others++] = named[i];
    }
}
