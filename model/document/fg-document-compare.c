/* The runs that a document is compared with, and which part of each counts. */
#include "fg-document-private.h"
#include "fg-shared-range.h"

/* Returns: (transfer none): the other runs, as they were added. */
const FgComparison *
fg_document_get_comparison (FgDocument *self)
{
  return &self->comparison;
}

/* Returns: (transfer none): all the runs as they count now, with the document's own scope as the first new
 * one; all zeros without a baseline. */
const FgComparison *
fg_document_get_sides (FgDocument *self)
{
  return &self->sides;
}

static void
add_side (FgComparison *sides, FgSide side, const GPtrArray *runs, const FgScope *own, gboolean takes_range)
{
  for (guint i = 0; runs != NULL && i < runs->len; i++)
    {
      const FgScope *run = g_ptr_array_index (runs, i);
      gboolean is_own = run->profile == own->profile;

      /* The user has turned to a run that was added before, and it must not count twice. */
      if (is_own && side == FG_SIDE_NEW)
        continue;

      /* Two ranges of one run would become one and the same. */
      g_autoptr (FgScope) ranged =
          takes_range && !is_own ? fg_scope_with_range_of (run, own) : fg_scope_ref (run);
      fg_comparison_add (sides, side, ranged);
    }
}

/* @changes: FgChange */
void
fg_document_update_sides (FgDocument *self, guint changes)
{
  gboolean has_same_scope =
      self->sides.next != NULL && g_ptr_array_index (self->sides.next, 0) == self->scope;
  g_auto (FgComparison) others = { 0 };

  if (has_same_scope && (changes & FG_CHANGE_BASELINE) == 0)
    return;
  add_side (&others, FG_SIDE_BASE, self->comparison.base, self->scope, self->shares_range);
  add_side (&others, FG_SIDE_NEW, self->comparison.next, self->scope, TRUE);
  fg_comparison_clear (&self->sides);
  self->sides = fg_comparison_around (&others, self->scope);
}

/* Replaces the other runs. It turns to a comparison's page when one begins, and back when it ends.
 * @shares_range: whether the baseline takes the document's selection, as the new side always does */
void
fg_document_set_comparison (FgDocument *self, const FgComparison *others, gboolean shares_range)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && others != NULL);

  FgComparison copy = fg_comparison_copy (others);
  gboolean gains_baseline = copy.base != NULL && copy.base != self->comparison.base;

  fg_comparison_clear (&self->comparison);
  self->comparison = copy;
  self->shares_range = shares_range || copy.base == NULL;
  self->awaits_first_view = self->awaits_first_view && copy.base == NULL;
  fg_document_recompute (self, FG_CHANGE_BASELINE);
  fg_document_fit_view_to_runs (self);
  if (gains_baseline && self->kind->compared == NULL)
    fg_document_set_page (self, fg_profile_has_calls (self->scope->profile) ? "compare" : "compare-stats");
  else if (copy.base == NULL && self->kind->compared != NULL)
    {
      g_autofree char *page = fg_dup_first_page (self->scope->profile);

      fg_document_set_page (self, page);
    }
}

/* A file opens on one hitch, which is not what the user means to compare with another run. */
static void
leave_hitch (FgDocument *self)
{
  const FgSelection *selection = self->scope->selection;

  if (!self->selects_hitches
      && (selection->kind != FG_SELECTION_FRAMES || fg_selection_count_frames (selection) > 1))
    return;
  fg_document_take_selection (self, fg_selection_new_all (self->scope->frames));
  fg_document_reveal_selection (self);
}

/* Adds a run, or a range, to one side of the comparison. A baseline that starts with a range keeps it. */
void
fg_document_compare_with (FgDocument *self, FgSide side, const FgScope *other)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && other != NULL);

  g_auto (FgComparison) others = fg_comparison_copy (&self->comparison);
  gboolean begins = others.base == NULL && side == FG_SIDE_BASE;
  gboolean shares_range = begins ? other->selection->kind == FG_SELECTION_ALL : self->shares_range;

  fg_comparison_add (&others, side, other);
  if (begins && shares_range && other->profile != self->scope->profile)
    leave_hitch (self);
  fg_document_set_comparison (self, &others, shares_range);
}

/* Removes the run at @index of one side of fg_document_get_comparison(). The comparison ends with its last
 * baseline. */
void
fg_document_remove_run (FgDocument *self, FgSide side, guint index)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  g_auto (FgComparison) others = fg_comparison_copy (&self->comparison);
  GPtrArray **kept = side == FG_SIDE_BASE ? &others.base : &others.next;
  g_autoptr (GPtrArray) runs = g_steal_pointer (kept);

  if (runs == NULL || index >= runs->len)
    return;
  for (guint i = 0; i < runs->len; i++)
    if (i != index)
      fg_comparison_add (&others, side, g_ptr_array_index (runs, i));
  if (side == FG_SIDE_BASE && others.base == NULL)
    fg_comparison_clear (&others);
  fg_document_set_comparison (self, &others, self->shares_range);
}

void
fg_document_clear_side (FgDocument *self, FgSide side)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  g_auto (FgComparison) others = fg_comparison_copy (&self->comparison);
  GPtrArray **runs = side == FG_SIDE_BASE ? &others.base : &others.next;

  if (*runs == NULL)
    return;
  g_clear_pointer (runs, g_ptr_array_unref);
  fg_document_set_comparison (self, &others, self->shares_range);
}

gboolean
fg_document_get_shares_range (FgDocument *self)
{
  return self->shares_range;
}

/* When this is turned off, the baseline keeps the range that it has now. */
void
fg_document_set_shares_range (FgDocument *self, gboolean shares_range)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  FgComparison others = { .base = self->sides.base, .next = self->comparison.next };

  fg_document_set_comparison (self, &others, shares_range);
}
