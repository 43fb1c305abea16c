/* What a user can ask of a document, made of its plainer calls. */
#include "fg-compare-tables.h"
#include "fg-document.h"

/* @frame is an index. */
void
fg_document_select_frame (FgDocument *self, gsize frame)
{
  fg_document_take_selection (self,
                              fg_selection_new_frames (fg_document_get_scope (self)->frames, frame, frame));
  fg_document_reveal_selection (self);
}

/* Selects the next hitch for a @step of 1, the previous for -1, and the worst for 0.
 * Returns: whether there was one. */
gboolean
fg_document_select_hitch (FgDocument *self, int step)
{
  const FgOverview *overview = fg_document_get_overview (self);
  const FgSelection *selection = fg_document_get_scope (self)->selection;
  gboolean is_one_frame =
      selection->kind == FG_SELECTION_FRAMES && fg_selection_count_frames (selection) == 1;
  gsize start = selection->parts[0].first_frame;
  gsize end = selection->parts[selection->n_parts - 1].first_frame
              + selection->parts[selection->n_parts - 1].n_frames;
  const FgHitch *found = NULL;

  for (guint i = 0; overview != NULL && i < overview->hitches->len; i++)
    {
      const FgHitch *hitch = &g_array_index (overview->hitches, FgHitch, i);

      if (is_one_frame && step != 0 && hitch->frame == start)
        continue;
      if ((step == 0 && (found == NULL || hitch->excess_ns > found->excess_ns))
          || (step < 0 && hitch->frame < end) || (step > 0 && found == NULL && hitch->frame >= start))
        found = hitch;
    }
  if (found != NULL)
    fg_document_select_frame (self, found->frame);
  return found != NULL;
}

/* Adds a run, or a range, to one side of the comparison, and shows that. @other: (transfer full) */
void
fg_document_compare_with (FgDocument *self, FgSide side, FgScope *other)
{
  FgScope *scope = fg_document_edit_scope (self);
  GPtrArray **scopes = side == FG_SIDE_BASE ? &scope->baseline : &scope->peers;

  if (other->profile != scope->profile && other->selection->kind == FG_SELECTION_ALL)
    {
      /* A whole run against the one hitch that a file opens on would mislead. */
      fg_document_take_selection (self, fg_selection_new_all (scope->frames));
      fg_document_reveal_selection (self);
    }
  *scopes = fg_scopes_add (*scopes, other);
  fg_document_commit (self, FG_CHANGE_BASELINE);
  if (scope->baseline != NULL && fg_comparison_find_kind (fg_document_get_page (self)) == NULL)
    fg_document_set_page (self, scope->profile->n_tracks > 0 ? "compare" : "compare-stats");
}

void
fg_document_clear_side (FgDocument *self, FgSide side)
{
  FgScope *scope = fg_document_edit_scope (self);

  g_clear_pointer (side == FG_SIDE_BASE ? &scope->baseline : &scope->peers, g_ptr_array_unref);
  fg_document_commit (self, FG_CHANGE_BASELINE);
  if (scope->baseline == NULL && fg_comparison_find_kind (fg_document_get_page (self)) != NULL)
    fg_document_set_page (self, scope->profile->n_tracks > 0 ? "functions" : "stats");
}

/* Looks at another run, or a new reading, as @old looked at its own: all that is held by name carries over.
 */
void
fg_document_resume (FgDocument *self, FgDocument *old)
{
  FgScope *scope = fg_document_edit_scope (self);
  const FgScope *before = fg_document_get_scope (old);
  const char *page = fg_document_get_page (old);

  g_strfreev (scope->hidden);
  scope->hidden = g_strdupv (before->hidden);
  g_strfreev (scope->collapsed);
  scope->collapsed = g_strdupv (before->collapsed);
  g_free (scope->function);
  scope->function = g_strdup (before->function);
  scope->direction = before->direction;
  scope->folds_recursion = before->folds_recursion;
  scope->budget_ns = before->budget_ns;
  fg_document_commit (self, FG_CHANGE_QUERY | FG_CHANGE_FRAMES);
  if (g_strcmp0 (fg_scope_get_frame_by (scope), fg_scope_get_frame_by (before)) == 0)
    {
      for (guint i = 0; before->baseline != NULL && i < before->baseline->len; i++)
        fg_document_compare_with (self, FG_SIDE_BASE,
                                  fg_scope_copy (g_ptr_array_index (before->baseline, i)));
      for (guint i = 0; before->peers != NULL && i < before->peers->len; i++)
        fg_document_compare_with (self, FG_SIDE_NEW, fg_scope_copy (g_ptr_array_index (before->peers, i)));
    }
  if ((scope->profile->n_tracks > 0) == (before->profile->n_tracks > 0)
      && (scope->baseline != NULL || fg_comparison_find_kind (page) == NULL))
    fg_document_set_page (self, page);
}

/* With no timeline to go along, a search goes from one function to the next. */
static gboolean
focus_next_match (FgDocument *self, const guint8 *matches, int step)
{
  const FgScope *scope = fg_document_get_scope (self);
  guint32 count = scope->profile->n_symbols;
  guint32 symbol = scope->focus != FG_NONE ? scope->focus : count - 1;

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

/* Goes to the next match in the selection, or the previous for a @step of -1, and round at its end.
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
