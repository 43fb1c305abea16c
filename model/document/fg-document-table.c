/* Which table a document shows, and how it is arranged. */
#include "fg-document-private.h"

/* Returns: (transfer none): the table in view. */
const FgTableKind *
fg_document_get_table_kind (FgDocument *self)
{
  return self->kind;
}

/* Returns: (transfer none): the table in view by name; "extra:NAME" for one of the format's own. */
const char *
fg_document_get_page (FgDocument *self)
{
  return self->page;
}

/* Returns: (transfer none) */
const FgTableOptions *
fg_document_get_table_options (FgDocument *self)
{
  return &self->options;
}

/* Returns: (transfer full): what the table in view is made from, as it stands now. */
FgTableRequest
fg_document_dup_table_request (FgDocument *self)
{
  return (FgTableRequest){ fg_scope_ref (self->scope), fg_table_options_copy (&self->options),
                           fg_comparison_copy (&self->sides) };
}

/* In a tree the cause is often a caller with no time of its own. In a flat list or bottom-up, totals would
 * put every function from main() down before the ones that did the work. */
static const char *
get_hitch_order (FgDocument *self)
{
  if (self->scope->frames->words->cost_is_load)
    return "max_ms";
  return self->kind->make_from_tree != NULL && self->options.direction != FG_BOTTOM_UP ? "total_extra_ms"
                                                                                       : "extra_ms";
}

/* The user's order stands. Without one, a hitch is ordered by what made it slow, and all else by cost. */
static void
apply_order (FgDocument *self)
{
  const char *sort = g_hash_table_lookup (self->sorts, self->page);

  if (sort == NULL && self->selects_hitches && self->kind->has_function_columns)
    sort = get_hitch_order (self);
  g_free (self->options.sort_id);
  self->options.sort_ascending = sort != NULL && sort[0] == '+';
  self->options.sort_id = sort != NULL ? g_strdup (sort + self->options.sort_ascending) : NULL;
}

/* Returns: (transfer none) (nullable): the worst of the selected frames, if all of them are hitches. */
static const FgHitch *
find_selected_hitch (FgDocument *self)
{
  const FgOverview *overview = fg_document_get_overview (self);
  const FgSelection *selection = self->scope->selection;
  const FgHitch *worst = NULL;
  gsize n_selected = 0;

  if (overview == NULL || selection->kind != FG_SELECTION_FRAMES)
    return NULL;
  for (guint i = 0; i < overview->hitches->len; i++)
    {
      const FgHitch *hitch = &g_array_index (overview->hitches, FgHitch, i);

      if (!fg_selection_has_frame (selection, hitch->frame))
        continue;
      n_selected++;
      if (worst == NULL || hitch->excess_ns > worst->excess_ns)
        worst = hitch;
    }
  return n_selected == fg_selection_count_frames (selection) ? worst : NULL;
}

/* Fits the order and the focus to a new selection, where the user has chosen neither.
 * Returns: the FgChanges that this makes. */
guint
fg_document_follow_hitch (FgDocument *self)
{
  const FgHitch *hitch = find_selected_hitch (self);
  guint32 cause = hitch != NULL ? fg_cause_get_symbol (&hitch->cause, self->scope->profile) : FG_NONE;
  guint changes = self->selects_hitches != (hitch != NULL) ? FG_CHANGE_TABLE : 0;

  self->selects_hitches = hitch != NULL;
  self->cause = cause;
  apply_order (self);
  if (self->emphasis.focus == FG_NONE ? cause == FG_NONE : !self->focus_is_cause)
    return changes;
  self->emphasis.focus = cause;
  self->focus_is_cause = TRUE;
  g_clear_object (&self->current_item);
  return changes | FG_CHANGE_FOCUS;
}

/* Returns: the selected hitch's cause, which a flat list shows first unless the user has ordered it; or
 * FG_NONE. */
guint32
fg_document_get_leading_symbol (FgDocument *self)
{
  if (!self->kind->has_function_columns || self->kind->make_from_tree != NULL
      || g_hash_table_lookup (self->sorts, self->page) != NULL)
    return FG_NONE;
  return self->cause;
}

/* @page is a table's id, or "extra:NAME". One that names no table of this profile changes nothing. */
void
fg_document_set_page (FgDocument *self, const char *page)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && page != NULL);

  g_auto (GStrv) parts = g_strsplit (page, ":", 2);
  const FgTableKind *kind = parts[0] != NULL ? fg_table_kind_find (parts[0]) : NULL;
  if (kind == NULL)
    return;

  FgTableRequest request = { .scope = self->scope, .options.extra_name = parts[1] };
  if (kind->check != NULL && !kind->check (&request, NULL))
    return;

  self->kind = kind;
  g_free (self->page);
  self->page = g_strjoinv (":", parts);
  g_free (self->options.extra_name);
  self->options.extra_name = g_strdup (parts[1]);
  apply_order (self);
  fg_document_recompute (self, FG_CHANGE_TABLE);
}

/* Orders the table in view. @column_id: (nullable): NULL for its own order */
void
fg_document_set_sort (FgDocument *self, const char *column_id, gboolean ascending)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  char *sort = column_id != NULL ? g_strconcat (ascending ? "+" : "", column_id, NULL) : NULL;
  g_hash_table_insert (self->sorts, g_strdup (self->page), sort);
  fg_document_set_page (self, self->page);
}

static void
set_text_option (FgDocument *self, char **option, const char *text)
{
  if (g_strcmp0 (*option, text) == 0)
    return;
  g_free (*option);
  *option = g_strdup (text);
  fg_document_recompute (self, FG_CHANGE_TABLE);
}

/* @filter: (nullable) */
void
fg_document_set_filter (FgDocument *self, const char *filter)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  set_text_option (self, &self->options.filter, filter != NULL && filter[0] != '\0' ? filter : NULL);
}

/* @name: (nullable): the function whose callers, callees or calls are shown */
void
fg_document_set_function (FgDocument *self, const char *name)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  set_text_option (self, &self->options.function, name);
}

void
fg_document_set_direction (FgDocument *self, FgDirection direction)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && direction <= FG_CALLEES);

  if (self->options.direction == direction)
    return;
  self->options.direction = direction;
  apply_order (self);
  fg_document_recompute (self, FG_CHANGE_TABLE);
}

void
fg_document_set_folds_recursion (FgDocument *self, gboolean folds)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  if (self->options.folds_recursion == folds)
    return;
  self->options.folds_recursion = folds;
  fg_document_recompute (self, FG_CHANGE_TABLE);
}

static gboolean
averages_over (FgDocument *self, double n_frames)
{
  if (self->averaging == FG_AVERAGING_AUTOMATIC)
    return n_frames > 1;
  return self->averaging == FG_AVERAGING_PER_FRAME && n_frames > 0;
}

gboolean
fg_document_can_show_per_frame (FgDocument *self)
{
  return fg_count_averaged_frames (self->scope) > 0;
}

/* Until the user chooses, this is true while several frames are selected. */
gboolean
fg_document_get_per_frame (FgDocument *self)
{
  return averages_over (self, fg_count_averaged_frames (self->scope));
}

/* Nothing is computed again, as the views divide the sums that they have. */
void
fg_document_set_per_frame (FgDocument *self, gboolean is_per_frame)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  self->averaging = is_per_frame ? FG_AVERAGING_PER_FRAME : FG_AVERAGING_SUM;
  fg_document_announce (self, fg_document_get_results (self) != NULL ? FG_CHANGE_RESULTS : FG_CHANGE_TABLE);
}

static double
choose_divisor (FgDocument *self, const FgScope *scope, const FgTableKind *kind)
{
  double n_frames = fg_count_averaged_frames (scope);

  /* A comparison's tables have no sums, as runs differ in length. */
  if (kind->compared != NULL && n_frames > 0)
    return n_frames;
  return averages_over (self, n_frames) ? n_frames : 1;
}

/* Returns: what the sums of the present results are divided by on screen: their frames, or 1 for Sum. */
double
fg_document_get_frame_divisor (FgDocument *self)
{
  const FgResults *results = fg_document_get_results (self);

  return results != NULL ? choose_divisor (self, results->request.scope, results->kind) : 1;
}

/* Returns: likewise, for figures that are made from the present scope, which the results may lag behind. */
double
fg_document_get_scope_divisor (FgDocument *self)
{
  return choose_divisor (self, self->scope, self->kind);
}

/* Returns: (transfer none): the value of the "direction" property and action. */
const char *
fg_direction_to_string (FgDirection direction)
{
  static const char *const names[] = {
    [FG_TOP_DOWN] = "top-down",
    [FG_BOTTOM_UP] = "bottom-up",
    [FG_CALLERS] = "callers",
    [FG_CALLEES] = "callees",
  };

  return names[direction];
}
