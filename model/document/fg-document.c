/* A document's life, its background jobs, and the setters of its scope. */
#include "fg-document-private.h"
#include "fg-self-trace.h"

G_DEFINE_FINAL_TYPE (FgDocument, fg_document, G_TYPE_OBJECT)

static guint changed_signal;

static void
fg_document_finalize (GObject *object)
{
  FgDocument *self = FG_DOCUMENT (object);

  for (gsize i = 0; i < FG_N_JOBS; i++)
    fg_job_clear (&self->jobs[i]);
  fg_document_forget_selections (self);
  g_hash_table_unref (self->view.toggled_series);
  g_free (self->view.track_states);
  g_clear_object (&self->current_item);
  fg_emphasis_clear (&self->emphasis);
  g_hash_table_unref (self->sorts);
  fg_table_options_clear (&self->options);
  g_free (self->page);
  fg_comparison_clear (&self->comparison);
  fg_comparison_clear (&self->sides);
  fg_scope_unref (self->scope);
  G_OBJECT_CLASS (fg_document_parent_class)->finalize (object);
}

static void
fg_document_class_init (FgDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fg_document_finalize;
  fg_document_install_properties (G_OBJECT_CLASS (klass));
  changed_signal = g_signal_new ("changed", FG_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
fg_document_init (FgDocument *self)
{
  self->sorts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->view.toggled_series = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->emphasis = FG_EMPHASIS_NONE;
  self->current_call.symbol = FG_NONE;
  self->cause = FG_NONE;
  self->shares_range = TRUE;
  for (FgJobKind kind = 0; kind < FG_N_JOBS; kind++)
    self->jobs[kind] = (FgJob){ .kind = kind, .waiting_changes = FG_CHANGE_FRAMES };
}

/* Tells the watchers of @changes (FgChange) that need nothing computed. */
void
fg_document_announce (FgDocument *self, guint changes)
{
  FG_TIME_BLOCK ("Update views");

  g_signal_emit (self, changed_signal, 0, changes);
  fg_document_notify_properties (self, changes);
}

/* Selects the worst hitch on opening, so that its cause shows with no click. A profile with no stacks or
 * thread states has no cause to show, and stays on the statistics of the whole capture. */
static void
open_on_worst_hitch (FgDocument *self)
{
  const FgOverview *overview = fg_document_get_overview (self);

  self->awaits_first_view = FALSE;
  /* Where most frames are slow, the whole capture is the answer. */
  if (self->scope->profile->n_tracks > 0 && overview != NULL && !overview->is_mostly_over_budget)
    fg_document_select_hitch (self, 0);
}

static void start_jobs (FgDocument *self);

static void
on_computed (GObject *source, GAsyncResult *result, gpointer job)
{
  FgDocument *self = FG_DOCUMENT (source);
  guint change = fg_job_finish (job, result);

  start_jobs (self);
  if (change != 0)
    fg_document_announce (self, change);
  if (change == FG_CHANGE_OVERVIEW && self->awaits_first_view)
    {
      open_on_worst_hitch (self);
      start_jobs (self);
    }
}

/* The figures of the whole capture can take far longer than the worst hitch's, which would replace them. */
static gboolean
awaits_worst_hitch (FgDocument *self)
{
  return self->awaits_first_view && self->scope->profile->n_tracks > 0 && self->scope->frames->n_frames > 0;
}

static void
start_jobs (FgDocument *self)
{
  if (self->is_stopped)
    return;
  for (gsize i = 0; i < FG_N_JOBS; i++)
    if (i != FG_JOB_RESULTS || !awaits_worst_hitch (self))
      fg_job_start (&self->jobs[i], self, self->frames_epoch, on_computed);
}

/* Starts the jobs that @changes (FgChange) have outdated, and tells the watchers. */
void
fg_document_recompute (FgDocument *self, guint changes)
{
  if ((changes & FG_CHANGE_SELECTION) != 0)
    changes |= fg_document_follow_hitch (self);
  fg_document_update_sides (self, changes);
  for (gsize i = 0; i < FG_N_JOBS; i++)
    fg_job_note_changes (&self->jobs[i], changes);
  start_jobs (self);
  fg_document_announce (self, changes);
}

/* @options: (nullable). Returns: (transfer full) */
FgDocument *
fg_document_new (const FgScope *scope, const FgTableOptions *options)
{
  FgDocument *self = g_object_new (FG_TYPE_DOCUMENT, NULL);
  const FgProfile *profile = scope->profile;
  g_autofree char *page = fg_dup_first_page (scope->profile);

  self->scope = fg_scope_ref (scope);
  if (options != NULL)
    self->options = fg_table_options_copy (options);
  self->awaits_first_view = scope->selection->kind == FG_SELECTION_ALL
                            && (profile->audience == NULL || !profile->audience->opens_on_whole_capture);
  self->view.track_states = g_new0 (guint8, profile->n_tracks + 1);
  for (guint32 i = 0; i < profile->n_tracks; i++)
    self->view.track_states[i] = scope->tracks[i] ? 0 : FG_TRACK_COLLAPSED;
  fg_document_reset_views (self);
  fg_document_reveal_selection (self);
  fg_document_set_page (self, page);
  return self;
}

/* @text: (nullable). Returns: whether there is a search now. */
static gboolean
find_matches (FgDocument *self, const char *text, GError **error)
{
  const FgProfile *profile = self->scope->profile;
  g_autofree char *search = g_strdup (text);
  guint8 *matches = text != NULL ? fg_mark_matching (profile, text, self->search_is_pattern, error) : NULL;

  fg_emphasis_clear (&self->emphasis);
  if (matches == NULL)
    return FALSE;
  self->emphasis.search = g_steal_pointer (&search);
  self->emphasis.matches = g_bytes_new_take (matches, profile->n_symbols + 1);
  return TRUE;
}

/* Takes a later reading of the same run. Returns: FALSE, changing nothing, if @grown cannot be that. */
gboolean
fg_document_grow (FgDocument *self, FgProfile *grown)
{
  g_return_val_if_fail (FG_IS_DOCUMENT (self) && FG_IS_PROFILE (grown), FALSE);

  const FgProfile *old = self->scope->profile;
  g_autofree char *old_page = fg_dup_first_page (self->scope->profile);
  g_autofree char *new_page = fg_dup_first_page (grown);

  if (grown->frames->n_frames < self->scope->frames->n_frames || grown->n_nodes < old->n_nodes
      || grown->n_symbols < old->n_symbols || fg_scope_get_frame_by (self->scope) != NULL)
    return FALSE;
  self->view.track_states = g_realloc (self->view.track_states, MAX (grown->n_tracks, old->n_tracks) + 1);
  for (guint32 i = old->n_tracks; i < grown->n_tracks; i++)
    self->view.track_states[i] = 0;
  fg_scope_replace (&self->scope, fg_scope_with_grown_profile (self->scope, grown));
  find_matches (self, self->emphasis.search, NULL);
  if (self->view.keeps_to_newest)
    fg_document_show_newest (self);
  fg_document_recompute (self, FG_CHANGE_PROFILE | FG_CHANGE_CAPTURE_VIEW);
  if (g_str_equal (self->page, old_page) && !g_str_equal (old_page, new_page))
    fg_document_set_page (self, new_page);
  return TRUE;
}

/* Returns: (transfer none) */
const FgScope *
fg_document_get_scope (FgDocument *self)
{
  return self->scope;
}

/* @scope: (transfer full) */
static void
take_scope (FgDocument *self, FgScope *scope, guint changes)
{
  fg_scope_replace (&self->scope, scope);
  fg_document_recompute (self, changes);
}

/* Selects something else, as a step that Back undoes. @selection: (transfer full) */
void
fg_document_take_selection (FgDocument *self, FgSelection *selection)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && selection != NULL);

  if (!fg_selection_equal (selection, self->scope->selection))
    fg_document_remember_selection (self);
  fg_document_adjust_selection (self, selection);
  fg_job_cancel (&self->jobs[FG_JOB_RESULTS]);
}

/* Changes the selection within the present step, as a drag does. @selection: (transfer full) */
void
fg_document_adjust_selection (FgDocument *self, FgSelection *selection)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && selection != NULL);

  self->view.keeps_to_newest = self->view.keeps_to_newest && selection->kind == FG_SELECTION_ALL;
  self->awaits_first_view = FALSE;
  if (fg_selection_equal (selection, self->scope->selection))
    fg_selection_unref (selection);
  else
    take_scope (self, fg_scope_with_selection (self->scope, selection), FG_CHANGE_SELECTION);
  start_jobs (self); /* the results may have awaited the first view */
}

/* @name: (nullable): see fg_scope_with_frame_by() */
gboolean
fg_document_set_frame_by (FgDocument *self, const char *name, GError **error)
{
  g_return_val_if_fail (FG_IS_DOCUMENT (self), FALSE);

  FgScope *scope = fg_scope_with_frame_by (self->scope, name, error);
  if (scope == NULL)
    return FALSE;
  /* Costs for a frame cannot be compared once the frames are different ones. */
  fg_document_clear_side (self, FG_SIDE_NEW);
  fg_document_clear_side (self, FG_SIDE_BASE);
  fg_scope_replace (&self->scope, scope);
  self->frames_epoch++;
  fg_document_forget_selections (self);
  fg_document_reset_views (self);
  fg_document_recompute (self, FG_CHANGE_FRAMES | FG_CHANGE_SELECTION | FG_CHANGE_CAPTURE_VIEW
                                   | FG_CHANGE_TIMELINE_VIEW);
  return TRUE;
}

/* The frames, the selection and the comparison stay. @kind: see fg_scope_with_cost() */
void
fg_document_set_cost (FgDocument *self, FgCostKind kind)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  if (kind == self->scope->frames->cost_kind)
    return;
  self->frames_epoch++;
  take_scope (self, fg_scope_with_cost (self->scope, kind), FG_CHANGE_FRAMES);
}

/* @budget_ns: 0 for the format's own, or the assumed one */
void
fg_document_set_budget (FgDocument *self, double budget_ns)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && budget_ns >= 0);

  take_scope (self, fg_scope_with_budget (self->scope, budget_ns), FG_CHANGE_FRAMES);
}

/* @name: a function, group or family */
void
fg_document_set_hidden (FgDocument *self, const char *name, gboolean is_hidden)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && name != NULL);

  g_auto (GStrv) hidden = g_strdupv (self->scope->hidden);
  fg_names_set (&hidden, name, is_hidden);
  take_scope (self, fg_scope_with_hidden (self->scope, hidden, self->scope->collapsed), FG_CHANGE_TABLE);
}

void
fg_document_set_collapsed (FgDocument *self, const char *family, gboolean is_collapsed)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && family != NULL);

  g_auto (GStrv) collapsed = g_strdupv (self->scope->collapsed);
  fg_names_set (&collapsed, family, is_collapsed);
  take_scope (self, fg_scope_with_hidden (self->scope, self->scope->hidden, collapsed), FG_CHANGE_TABLE);
}

void
fg_document_toggle_track (FgDocument *self, guint32 track)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && track < self->scope->profile->n_tracks);

  take_scope (self, fg_scope_with_track_toggled (self->scope, track), FG_CHANGE_TRACKS);
}

void
fg_document_count_track_alone (FgDocument *self, guint32 track)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && track < self->scope->profile->n_tracks);

  take_scope (self, fg_scope_with_track_alone (self->scope, track), FG_CHANGE_TRACKS);
}

void
fg_document_count_default_tracks (FgDocument *self)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  take_scope (self, fg_scope_with_named_tracks (self->scope, FG_LAYER_DEFAULT, NULL), FG_CHANGE_TRACKS);
}

/* Returns: (transfer none) */
const FgEmphasis *
fg_document_get_emphasis (FgDocument *self)
{
  return &self->emphasis;
}

/* Returns: the function that every view points out, or FG_NONE. */
guint32
fg_document_get_focus (FgDocument *self)
{
  return self->emphasis.focus;
}

void
fg_document_set_focus (FgDocument *self, guint32 symbol)
{
  g_return_if_fail (FG_IS_DOCUMENT (self));

  self->focus_is_cause = self->focus_is_cause && self->emphasis.focus == symbol;
  if (self->emphasis.focus == symbol)
    return;
  self->emphasis.focus = symbol;
  g_clear_object (&self->current_item);
  fg_document_recompute (self, FG_CHANGE_FOCUS);
}

/* Returns: (transfer none) (nullable): it may be of an earlier selection's tree, so find it in a present one
 * with fg_call_tree_dup_same_path(). */
FgCallTreeItem *
fg_document_get_current_item (FgDocument *self)
{
  return self->current_item;
}

/* Chooses one call path, and focuses its function. @item: (nullable) */
void
fg_document_set_current_item (FgDocument *self, FgCallTreeItem *item)
{
  g_return_if_fail (FG_IS_DOCUMENT (self) && (item == NULL || FG_IS_CALL_TREE_ITEM (item)));

  guint32 symbol = item != NULL ? fg_call_tree_item_get_node (item)->symbol : FG_NONE;
  if (!g_set_object (&self->current_item, item) && self->emphasis.focus == symbol)
    return;
  self->emphasis.focus = symbol;
  self->focus_is_cause = FALSE;
  fg_document_recompute (self, FG_CHANGE_FOCUS);
}

/* Blank @text ends the search, and so does a pattern that is not valid. */
gboolean
fg_document_set_search (FgDocument *self, const char *text, gboolean is_pattern, GError **error)
{
  g_return_val_if_fail (FG_IS_DOCUMENT (self) && text != NULL, FALSE);

  if (g_strcmp0 (text, self->emphasis.search) == 0 && is_pattern == self->search_is_pattern)
    return TRUE;
  self->search_is_pattern = is_pattern;
  self->current_call.symbol = FG_NONE;

  gboolean is_blank = text[0] == '\0';
  gboolean is_valid = find_matches (self, is_blank ? NULL : text, error) || is_blank;
  fg_document_recompute (self, FG_CHANGE_SEARCH);
  return is_valid;
}

/* Returns: (transfer none) (array) (nullable): for each symbol, whether the search finds it. */
const guint8 *
fg_document_get_matches (FgDocument *self)
{
  return fg_emphasis_get_matches (&self->emphasis);
}

/* Returns: (transfer none) (nullable): the call that was last gone to. */
const FgOccurrence *
fg_document_get_current_call (FgDocument *self)
{
  return self->current_call.symbol != FG_NONE ? &self->current_call : NULL;
}

/* Focuses a call's function, and has the timeline go to it. The selection stays. */
void
fg_document_show_current_call (FgDocument *self, const FgOccurrence *call)
{
  self->current_call = *call;
  fg_document_set_focus (self, call->symbol);
  fg_document_announce (self, FG_CHANGE_CURRENT_CALL);
}

/* Returns: (transfer none) (nullable): the newest that are ready; during a drag they may be a step behind. */
const FgResults *
fg_document_get_results (FgDocument *self)
{
  return self->jobs[FG_JOB_RESULTS].outcome;
}

/* Returns: (transfer none) (nullable): NULL until there is one for the present frames. */
const FgOverview *
fg_document_get_overview (FgDocument *self)
{
  return fg_job_get_outcome (&self->jobs[FG_JOB_OVERVIEW], self->frames_epoch);
}

/* Returns: (transfer none) (nullable): likewise; in a growing profile it may lack the newest frames. */
const FgHighlight *
fg_document_get_highlight (FgDocument *self)
{
  return fg_job_get_outcome (&self->jobs[FG_JOB_HIGHLIGHT], self->frames_epoch);
}

/* Returns: (transfer none) (nullable): the newest, even if the frames have changed since: its series hold. */
const FgOverview *
fg_document_get_last_overview (FgDocument *self)
{
  return self->jobs[FG_JOB_OVERVIEW].outcome;
}
