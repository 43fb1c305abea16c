/* Where the screen and the presents tell different stories. */
#include <glib/gi18n.h>

#include "fg-hitches.h"
#include "fg-log-causes.h"

/* Fewer stutters on screen than this, or hitches that were not seen, are not worth a remark. */
#define FEWEST_TO_REMARK_ON 3

static gboolean
has_hitch_near (const FgScope *scope, gsize frame)
{
  for (gsize i = frame - MIN (frame, FG_QUEUED_FRAMES);
       i <= frame + FG_QUEUED_FRAMES && i < scope->frames->n_frames; i++)
    if (fg_is_hitch (scope, i))
      return TRUE;
  return FALSE;
}

/* Returns: how many selected frames reached the screen late with no hitch near them. */
static gulong
count_screen_only_stutters (const FgScope *scope)
{
  g_autoptr (FgScope) displayed = fg_scope_with_cost (scope, FG_COST_DISPLAYED_TIME);
  const FgFrameVerdict *verdicts = fg_judge_frames (displayed);
  gulong count = 0;

  FG_FOR_EACH_FRAME (scope->selection, i)
    count += verdicts[i].frame_class >= FG_FRAME_SPIKE && !has_hitch_near (scope, i);
  return count;
}

/* Returns: (transfer full) (nullable): a sentence, with no full stop, if the selection's hitches give a wrong
 * idea of what the player saw. */
char *
fg_dup_screen_remark (const FgScope *scope)
{
  if (scope->frames->cost_kind != FG_COST_FRAME_TIME
      || !fg_frame_set_has_time (scope->frames, FG_TIME_DISPLAYED))
    return NULL;

  g_autoptr (GArray) hitches = fg_hitches_find (scope);
  gulong n_screen_only = count_screen_only_stutters (scope);
  gulong n_unseen = 0;

  for (guint i = 0; i < hitches->len; i++)
    n_unseen += g_array_index (hitches, FgHitch, i).seen == FG_SEEN_NO;
  if (n_screen_only >= FEWEST_TO_REMARK_ON || (n_screen_only > 0 && n_unseen == hitches->len))
    return g_strdup_printf (ngettext ("The screen stuttered %lu time while presents were even",
                                      "The screen stuttered %lu times while presents were even",
                                      n_screen_only),
                            n_screen_only);
  if (n_unseen >= FEWEST_TO_REMARK_ON && 2 * n_unseen > hitches->len)
    return g_strdup_printf (ngettext ("%lu of %u hitch did not show on screen",
                                      "%lu of %u hitches did not show on screen", hitches->len),
                            n_unseen, hitches->len);
  return NULL;
}
