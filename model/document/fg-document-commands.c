/* Commands that take several steps: going to a hitch, resuming, and searching. */
#include "fg-document-private.h"

/* An episode of more hitches than this, this close together, is one stop for next and previous. */
#define MOST_HITCHES_STEPPED 10
#define LONGEST_PERIOD_SKIPPED 10

/* @frame is an index. */
void
fg_document_select_frame (FgDocument *self, gsize frame)
{
  fg_document_take_selection (self,
                              fg_selection_new_frames (fg_document_get_scope (self)->frames, frame, frame));
  fg_document_reveal_selection (self);
}

static gboolean
is_stop (const FgStutters *stutters, guint index)
{
  guint episode_index = g_array_index (stutters->hitches, FgHitch, index).episode;
  const FgEpisode *episode = &g_array_index (stutters->episodes, FgEpisode, episode_index);

  return index == episode->example || episode->n_hitches <= MOST_HITCHES_STEPPED
         || episode->period_frames > LONGEST_PERIOD_SKIPPED;
}

/* Returns: (transfer none) (nullable): the stops within a selection of several frames come first. */
static const FgHitch *
find_next_stop (const FgStutters *stutters, const FgSelection *selection, int step)
{
  gboolean is_one_frame =
      selection->kind == FG_SELECTION_FRAMES && fg_selection_count_frames (selection) == 1;
  const FgSelectionPart *last = &selection->parts[selection->n_parts - 1];
  gsize start = selection->parts[0].first_frame;
  const FgHitch *found = NULL;

  for (guint i = 0; i < stutters->hitches->len; i++)
    {
      const FgHitch *hitch = &g_array_index (stutters->hitches, FgHitch, i);

      if ((is_one_frame && hitch->frame == start) || !is_stop (stutters, i))
        continue;
      if (step > 0 && hitch->frame >= start)
        return hitch;
      if (step < 0 && hitch->frame < last->first_frame + last->n_frames)
        found = hitch;
    }
  return found;
}

/* Selects the next hitch for a @step of 1, the previous for -1, and the worst in play for 0.
 * Returns: whether there was one. */
gboolean
fg_document_select_hitch (FgDocument *self, int step)
{
  const FgOverview *overview = fg_document_get_overview (self);

  if (overview == NULL)
    return FALSE;

  const FgHitch *found =
      step == 0 ? fg_stutters_find_worst (overview->stutters)
                : find_next_stop (overview->stutters, fg_document_get_scope (self)->selection, step);
  if (found != NULL)
    fg_document_select_frame (self, found->frame);
  return found != NULL;
}

/* Carries the comparison, the page and its orders of @old over to a new reading or another run, where they
 * still apply.
 */
void
fg_document_resume (FgDocument *self, FgDocument *old)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && FG_IS_DOCUMENT (old));

  GHashTableIter sorts;
  gpointer page = NULL;
  gpointer sort = NULL;

  g_hash_table_iter_init (&sorts, old->sorts);
  while (g_hash_table_iter_next (&sorts, &page, &sort))
    g_hash_table_insert (self->sorts, g_strdup (page), g_strdup (sort));
  self->averaging = old->averaging;
  self->selects_hitches = old->selects_hitches && self->scope->selection->kind == FG_SELECTION_FRAMES;
  if (g_strcmp0 (fg_scope_get_frame_by (self->scope), fg_scope_get_frame_by (old->scope)) == 0)
    fg_document_set_comparison (self, &old->comparison, old->shares_range);
  if (fg_profile_has_calls (self->scope->profile) == fg_profile_has_calls (old->scope->profile)
      && (self->comparison.base != NULL || old->kind->compared == NULL))
    fg_document_set_page (self, old->page);
}

/* In a profile with no timeline, a search goes from one function to the next. */
static gboolean
focus_next_match (FgDocument *self, const guint8 *matches, int step)
{
  const FgScope *scope = fg_document_get_scope (self);
  guint32 count = scope->profile->n_symbols;
  guint32 symbol = self->emphasis.focus != FG_NONE ? self->emphasis.focus : count - 1;

  for (guint32 i = 0; i < count; i++)
    {
      symbol = (symbol + (step > 0 ? 1 : count - 1)) % count;
      if (matches[symbol])
        {
          fg_document_set_focus (self, symbol);
          return TRUE;
        }
    }
  return FALSE;
}

/* Goes to the next match in the selection, or the previous for a @step of -1, and wraps around at the end.
 * Returns: whether there is any. */
gboolean
fg_document_step_search (FgDocument *self, int step)
{
  const FgScope *scope = fg_document_get_scope (self);
  const guint8 *matches = fg_document_get_matches (self);
  const FgOccurrence *last = fg_document_get_current_call (self);
  FgOccurrence found;

  if (matches == NULL)
    return FALSE;
  if (!fg_profile_has_timed_tracks (scope->profile))
    return focus_next_match (self, matches, step);
  if ((last == NULL || !fg_find_occurrence (scope, matches, last->range.start_ns, step, &found))
      && !fg_find_occurrence (scope, matches, step > 0 ? -1 : G_MAXINT64, step, &found))
    return FALSE;
  fg_document_show_current_call (self, &found);
  return TRUE;
}
