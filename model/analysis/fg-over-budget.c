#include "fg-over-budget.h"

#define FEWEST_FRAMES 5
/* A cost is worth naming if it has this share of the time of the frames' thread. */
#define NAMED_SHARE 0.03
/* A call of this share of the recording only wraps it, as a profiler's own span does. */
#define WRAPPER_SHARE 0.9
/* Waits for locks and for the GPU are costs. These are what a program does with time to spare. */
#define LIMITER_PATTERN                                                                                      \
  "sleep|v_?sync|v_?blank|limiter|limit_?(fps|frame|rate)|(fps|frame|rate)_?(limit|cap)|throttle|frame_?"    \
  "pac(er|ing)|\\bidle\\b"

/* Most of the frames that are no hitches must be over budget too, or else the hitches are the answer. They
 * always are where every frame over budget is a hitch, as in audio. */
gboolean
fg_is_mostly_over_budget (const FgFrameSet *frames, const FgFrameStats *stats, gsize n_hitches)
{
  return !frames->words->over_budget_is_hitch && stats->n_frames >= FEWEST_FRAMES
         && 2 * stats->n_over_budget > stats->n_frames + n_hitches;
}

static gboolean
is_structure (const FgScope *scope, const FgCallTreeNode *node)
{
  const FgSymbol *symbol = &scope->profile->symbols[node->symbol];

  return fg_symbol_is_container (symbol) || g_strcmp0 (symbol->name, scope->frames->source) == 0
         || node->figures.length_ns
                >= WRAPPER_SHARE * (double) scope->profile->duration_ns * fmax (node->figures.calls, 1);
}

static guint32
find_largest (const double *values, guint32 count)
{
  guint32 largest = 0;

  for (guint32 i = 1; i < count; i++)
    if (values[i] > values[largest])
      largest = i;
  return largest;
}

/* @costs: (out caller-allocates): the functions with the most self time on the frames' thread, largest first.
 * Returns: how many there are. */
guint
fg_find_top_costs (const FgScope *scope, FgTopCost costs[FG_MAX_TOP_COSTS])
{
  const FgProfile *profile = scope->profile;
  const FgCallTree *tree = fg_scope_get_tree (scope);
  g_autofree double *self_ns = g_new0 (double, profile->n_symbols + 1);
  double n_frames = fg_scope_weigh_frames (scope);
  double thread_ns = 0;
  guint count = 0;

  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      const FgCallTreeNode *node = &tree->nodes[i];
      const FgTrack *track = &profile->tracks[node->track];

      if (track->is_partial || (scope->frames->thread != FG_NONE && track->thread != scope->frames->thread))
        continue;
      thread_ns = fg_add_known (thread_ns, node->figures.self_ns);
      if (!is_structure (scope, node))
        self_ns[node->symbol] = fg_add_known (self_ns[node->symbol], node->figures.self_ns);
    }
  while (count < FG_MAX_TOP_COSTS && n_frames > 0)
    {
      guint32 symbol = find_largest (self_ns, profile->n_symbols);

      if (self_ns[symbol] <= NAMED_SHARE * thread_ns)
        break;
      if (!g_regex_match_simple (LIMITER_PATTERN, profile->symbols[symbol].name, G_REGEX_CASELESS,
                                 G_REGEX_MATCH_DEFAULT))
        costs[count++] = (FgTopCost){ symbol, self_ns[symbol] / n_frames };
      self_ns[symbol] = 0;
    }
  return count;
}
