#include "fg-compare-waits.h"

#include <string.h>

#include "fg-baseline.h"
#include "fg-slow-frames.h"

/* "waitForJobs" and "Thread.sleep", but not "updateSleepingBodies". */
#define WAIT_PATTERN "(^|[.:> ])_*([Ww]ait|[Ss]leep)(?![a-z])"
/* Only the start of a name is read, since a name can be of any length. */
#define LONGEST_NAME_READ 200

static gboolean
is_typical (gsize frame, gconstpointer scope)
{
  return !fg_is_hitch (scope, frame);
}

/* A limiter is known by how it pads the frames, whatever its name. */
static void
mark_limiters (const FgScope *run, FgFunctionRoles *roles, guint8 *waits)
{
  const FgProfile *profile = run->profile;
  const FgTrack *track = fg_profile_find_track (profile, run->frames->thread, FG_LAYER_DEFAULT);

  if (track == NULL || track->kind != FG_TRACK_TIMED || !run->frames->words->has_frame_rate)
    return;

  g_autoptr (FgBaseline) baseline = fg_baseline_new (roles, track, run->frames, is_typical, run);
  if (!fg_baseline_cover_recording (baseline))
    return;
  for (guint32 symbol = 0; symbol < profile->n_symbols; symbol++)
    waits[symbol] |= (guint8) fg_baseline_is_limiter (baseline, symbol);
}

/* Returns: (transfer full) (array): for each symbol, whether its self time is spent waiting. */
guint8 *
fg_find_waiting_functions (const FgScope *run)
{
  const FgProfile *profile = run->profile;
  g_auto (FgFunctionRoles) roles = fg_function_roles_make (profile, run->frames);
  g_autoptr (GRegex) pattern = g_regex_new (WAIT_PATTERN, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
  guint8 *waits = g_new0 (guint8, profile->n_symbols + 1);

  if (!fg_profile_has_timed_tracks (profile))
    return waits;
  for (guint32 symbol = 0; symbol < profile->n_symbols; symbol++)
    {
      const char *name = profile->symbols[symbol].name;

      waits[symbol] = (guint8) g_regex_match_full (pattern, name, (gssize) strnlen (name, LONGEST_NAME_READ),
                                                   0, G_REGEX_MATCH_DEFAULT, NULL, NULL);
    }
  for (guint32 node = 0; node < profile->n_nodes; node++)
    if (fg_node_has_role (&roles, node, FG_FUNCTION_MAY_WAIT)
        && fg_node_has_role (&roles, node, FG_FUNCTION_SYSTEM))
      waits[profile->nodes[node].symbol] = TRUE;
  mark_limiters (run, &roles, waits);
  return waits;
}
