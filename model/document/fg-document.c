#include "fg-document.h"

#include <gio/gio.h>

#include "fg-compare-tables.h"
#include "fg-job.h"
#include "fg-self-trace.h"

#define LIVE_VIEW_NS (120 * FG_SECOND)

typedef struct
{
  char *column_id;
  gboolean ascending;
} Order;

struct _FgDocument
{
  GObject parent_instance;

  FgScope *scope;
  const FgTableKind *kind;
  char *page;
  GHashTable *orders; /* page → Order, so that each table keeps its own */
  GHashTable *toggled_series;
  gboolean is_chart_folded;
  FgRange views[2];

  guint8 *track_states;
  gboolean keeps_to_newest; /* as the profile grows */
  guint frames_epoch;       /* counts changes of what the frames are; growing is none */

  gboolean awaits_first_view; /* nothing has been selected yet, by the user or the command line */

  guint8 *matches; /* (nullable): of the search, by symbol */
  FgOccurrence current_call;

  FgJob jobs[FG_N_JOBS];
};

G_DEFINE_FINAL_TYPE (FgDocument, fg_document, G_TYPE_OBJECT)

static guint changed_signal;

static void
free_order (gpointer data)
{
  g_free (((Order *) data)->column_id);
  g_free (data);
}

static void
fg_document_finalize (GObject *object)
{
  FgDocument *self = FG_DOCUMENT (object);

  for (gsize i = 0; i < FG_N_JOBS; i++)
    fg_job_clear (&self->jobs[i]);
  g_free (self->matches);
  g_hash_table_unref (self->orders);
  g_hash_table_unref (self->toggled_series);
  g_free (self->page);
  g_free (self->track_states);
  fg_scope_free (self->scope);
  G_OBJECT_CLASS (fg_document_parent_class)->finalize (object);
}

static void
fg_document_class_init (FgDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fg_document_finalize;
  changed_signal = g_signal_new ("changed", FG_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
fg_document_init (FgDocument *self)
{
  self->orders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_order);
  self->toggled_series = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->current_call.symbol = FG_NONE;
  for (FgJobKind kind = 0; kind < FG_N_JOBS; kind++)
    self->jobs[kind] = (FgJob){ .kind = kind, .is_stale = TRUE };
}

static void
announce (FgDocument *self, guint changes)
{
  FG_TIME_BLOCK ("Update views");

  g_signal_emit (self, changed_signal, 0, changes);
}

/* The answer should take no clicks. With no stacks there is none, and one frame's statistics say nothing. */
static void
open_on_worst_hitch (FgDocument *self)
{
  self->awaits_first_view = FALSE;
  if (self->scope->profile->n_tracks > 0 && fg_document_select_hitch (self, 0)
      && strcmp (self->page, "functions") == 0 && self->scope->sort_id == NULL)
    fg_document_set_sort (self, self->scope->frames->cost_kind == FG_COST_WORST_CYCLE ? "max_ms" : "extra_ms",
                          FALSE);
}

static void start_jobs (FgDocument *self);

static void
on_computed (GObject *source, GAsyncResult *result, gpointer job)
{
  FgDocument *self = FG_DOCUMENT (source);
  FgChange change = fg_job_finish (job, result);

  start_jobs (self);
  announce (self, change);
  if (change == FG_CHANGE_OVERVIEW && self->awaits_first_view)
    open_on_worst_hitch (self);
}

static void
start_jobs (FgDocument *self)
{
  for (gsize i = 0; i < FG_N_JOBS; i++)
    fg_job_start (&self->jobs[i], self, self->kind, self->frames_epoch, on_computed);
}

/* Tells of @changes (FgChange) made through fg_document_edit_scope(), and starts the sums they call for. */
void
fg_document_commit (FgDocument *self, guint changes)
{
  for (gsize i = 0; i < FG_N_JOBS; i++)
    fg_job_note_changes (&self->jobs[i], changes);
  start_jobs (self);
  announce (self, changes);
}

/* A trace may open with seconds in which nothing ran, so start on its frames. */
static FgRange
get_first_view (const FgScope *scope)
{
  const FgFrameSet *frames = scope->frames;

  if (frames->n_frames < 2)
    return (FgRange){ 0, scope->profile->duration_ns };
  return (FgRange){ frames->frames[0].start_ns, frames->frames[frames->n_frames - 1].end_ns };
}

static FgRange
hold_in_profile (const FgProfile *profile, FgRange range)
{
  gint64 limit_ns = MAX (profile->duration_ns, FG_SHORTEST_VIEW_NS);
  gint64 length_ns = (gint64) CLAMP ((double) range.end_ns - (double) range.start_ns, FG_SHORTEST_VIEW_NS,
                                     (double) limit_ns);
  gint64 start_ns = CLAMP (range.start_ns, 0, MAX (limit_ns - length_ns, 0));

  return (FgRange){ start_ns, start_ns + length_ns };
}

static void
reset_views (FgDocument *self)
{
  self->views[FG_VIEW_CAPTURE] = self->views[FG_VIEW_TIMELINE] =
      hold_in_profile (self->scope->profile, get_first_view (self->scope));
}

/* Where functions sit in mods and files, the tree is the way in. */
static char *
choose_first_page (const FgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_symbols; i++)
    if (fg_symbol_is_container (&profile->symbols[i]))
      return g_strdup ("tree");
  if (profile->n_tracks > 0)
    return g_strdup ("functions");
  if (profile->frames->n_frames > 0 || profile->n_metrics > 0)
    return g_strdup ("stats");
  if (profile->n_counters > 0)
    return g_strdup ("counters");
  return profile->n_extras > 0 ? g_strconcat ("extra:", profile->extras[0].name, NULL) : g_strdup ("markers");
}

/* @scope: (transfer full). Returns: (transfer full) */
FgDocument *
fg_document_new (FgScope *scope)
{
  FgDocument *self = g_object_new (FG_TYPE_DOCUMENT, NULL);
  const FgProfile *profile = scope->profile;
  g_autofree char *page = choose_first_page (profile);

  self->scope = scope;
  self->awaits_first_view = scope->selection->kind == FG_SELECTION_ALL;

  self->track_states = g_new0 (guint8, profile->n_tracks + 1);
  for (guint32 i = 0; i < profile->n_tracks; i++)
    self->track_states[i] = scope->tracks[i] ? 0 : FG_TRACK_COLLAPSED;
  reset_views (self);
  fg_document_reveal_selection (self);

  fg_document_set_page (self, page);
  return self;
}

static void
show_newest (FgDocument *self)
{
  const FgProfile *profile = self->scope->profile;

  self->views[FG_VIEW_CAPTURE] =
      hold_in_profile (profile, (FgRange){ profile->duration_ns - LIVE_VIEW_NS, profile->duration_ns });
}

/* From now until the user selects, zooms or pans, the view follows the end of a growing profile. */
void
fg_document_keep_to_newest (FgDocument *self)
{
  self->awaits_first_view = FALSE;
  self->keeps_to_newest = self->scope->selection->kind == FG_SELECTION_ALL;
  show_newest (self);
  announce (self, FG_CHANGE_CAPTURE_VIEW);
}

/* Takes a later reading of the same run. Returns: FALSE, changing nothing, if @grown cannot be that. */
gboolean
fg_document_grow (FgDocument *self, FgProfile *grown)
{
  const FgProfile *old = self->scope->profile;
  g_autofree char *old_page = choose_first_page (old);
  g_autofree char *new_page = choose_first_page (grown);

  if (grown->frames->n_frames < self->scope->frames->n_frames || grown->n_nodes < old->n_nodes
      || grown->n_symbols < old->n_symbols || self->scope->frames != old->frames)
    return FALSE;
  self->track_states = g_realloc (self->track_states, MAX (grown->n_tracks, old->n_tracks) + 1);
  for (guint32 i = old->n_tracks; i < grown->n_tracks; i++)
    self->track_states[i] = 0;
  fg_scope_grow (self->scope, grown);
  g_free (self->matches);
  self->matches = fg_scope_dup_matches (self->scope);
  if (self->keeps_to_newest)
    show_newest (self);
  fg_document_commit (self, FG_CHANGE_PROFILE | FG_CHANGE_CAPTURE_VIEW);
  if (strcmp (self->page, old_page) == 0 && strcmp (old_page, new_page) != 0)
    fg_document_set_page (self, new_page);
  return TRUE;
}

/* Returns: (transfer none) */
const FgScope *
fg_document_get_scope (FgDocument *self)
{
  return self->scope;
}

/* Returns: (transfer none): the scope, to change and then fg_document_commit(). */
FgScope *
fg_document_edit_scope (FgDocument *self)
{
  return self->scope;
}

/* @selection: (transfer full) */
void
fg_document_take_selection (FgDocument *self, FgSelection *selection)
{
  gboolean is_same = fg_selection_equal (selection, self->scope->selection);

  fg_scope_take_selection (self->scope, selection);
  self->keeps_to_newest = self->keeps_to_newest && selection->kind == FG_SELECTION_ALL;
  self->awaits_first_view = FALSE;
  if (!is_same)
    fg_document_commit (self, FG_CHANGE_SELECTION);
}

/* Zooms the timeline to the selection and its neighbours, and pans the frame bars if it is off them. */
void
fg_document_reveal_selection (FgDocument *self)
{
  FgRange bounds = fg_selection_get_bounds (self->scope->selection, self->scope->profile);
  FgRange capture = self->views[FG_VIEW_CAPTURE];
  gint64 margin_ns = (bounds.end_ns - bounds.start_ns) / 8;
  gint64 half_ns = (capture.end_ns - capture.start_ns) / 2;

  if (self->scope->selection->kind == FG_SELECTION_ALL)
    {
      fg_document_set_view (self, FG_VIEW_TIMELINE, get_first_view (self->scope));
      return;
    }
  if (self->scope->selection->kind == FG_SELECTION_FRAMES
      && fg_selection_count_frames (self->scope->selection) == 1)
    margin_ns = MAX (3 * margin_ns, FG_US);
  fg_document_set_view (self, FG_VIEW_TIMELINE, fg_range_widen (bounds, margin_ns));
  if (!fg_range_touches (capture, bounds.start_ns, bounds.end_ns))
    fg_document_set_view (self, FG_VIEW_CAPTURE,
                          fg_range_widen ((FgRange){ bounds.start_ns, bounds.start_ns }, half_ns));
}

/* @name: (nullable): see fg_scope_set_frame_by() */
gboolean
fg_document_set_frame_by (FgDocument *self, const char *name, GError **error)
{
  if (!fg_scope_set_frame_by (self->scope, name, error))
    return FALSE;
  self->frames_epoch++;
  /* Costs a frame do not compare across different frames. */
  fg_document_clear_side (self, FG_SIDE_NEW);
  fg_document_clear_side (self, FG_SIDE_BASE);
  reset_views (self);
  fg_document_commit (self, FG_CHANGE_FRAMES | FG_CHANGE_SELECTION | FG_CHANGE_CAPTURE_VIEW
                                | FG_CHANGE_TIMELINE_VIEW);
  return TRUE;
}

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

/* A name that is no table's changes nothing. */
void
fg_document_set_page (FgDocument *self, const char *page)
{
  g_auto (GStrv) parts = g_strsplit (page, ":", 2);
  const FgTableKind *kind = parts[0] != NULL ? fg_table_kind_find (parts[0]) : NULL;
  const Order *order = g_hash_table_lookup (self->orders, page);

  if (kind == NULL)
    kind = fg_comparison_find_kind (page);
  if (kind == NULL)
    return;
  self->kind = kind;
  g_free (self->page);
  self->page = g_strjoinv (":", parts);
  g_free (self->scope->extra_name);
  self->scope->extra_name = g_strdup (parts[1]);
  g_free (self->scope->sort_id);
  self->scope->sort_id = order != NULL ? g_strdup (order->column_id) : NULL;
  self->scope->sort_ascending = order != NULL && order->ascending;
  fg_document_commit (self, FG_CHANGE_QUERY);
}

/* Orders the table in view. @column_id: (nullable): NULL for its own order */
void
fg_document_set_sort (FgDocument *self, const char *column_id, gboolean ascending)
{
  Order order = { g_strdup (column_id), ascending };

  g_hash_table_insert (self->orders, g_strdup (self->page), g_memdup2 (&order, sizeof order));
  fg_document_set_page (self, self->page);
}

FgRange
fg_document_get_view (FgDocument *self, FgView view)
{
  return self->views[view];
}

/* @range is moved and cut to lie within the profile. */
void
fg_document_set_view (FgDocument *self, FgView view, FgRange range)
{
  range = hold_in_profile (self->scope->profile, range);
  if (range.start_ns == self->views[view].start_ns && range.end_ns == self->views[view].end_ns)
    return;
  self->views[view] = range;
  self->keeps_to_newest = self->keeps_to_newest && view != FG_VIEW_CAPTURE;
  announce (self, view == FG_VIEW_CAPTURE ? FG_CHANGE_CAPTURE_VIEW : FG_CHANGE_TIMELINE_VIEW);
}

/* Returns: the function that every view points out, or FG_NONE. */
guint32
fg_document_get_focus (FgDocument *self)
{
  return self->scope->focus;
}

void
fg_document_set_focus (FgDocument *self, guint32 symbol)
{
  if (self->scope->focus == symbol)
    return;
  self->scope->focus = symbol;
  fg_document_commit (self, FG_CHANGE_FOCUS);
}

/* Blank @text, and a pattern that is wrong, end the search. */
gboolean
fg_document_set_search (FgDocument *self, const char *text, gboolean is_pattern, GError **error)
{
  if (g_strcmp0 (text, self->scope->search) == 0 && is_pattern == self->scope->search_is_pattern)
    return TRUE;
  g_free (self->matches);
  g_free (self->scope->search);
  self->matches = text[0] != '\0' ? fg_mark_matching (self->scope->profile, text, is_pattern, error) : NULL;
  self->scope->search = self->matches != NULL ? g_strdup (text) : NULL;
  self->scope->search_is_pattern = is_pattern;
  self->current_call.symbol = FG_NONE;
  fg_document_commit (self, FG_CHANGE_SEARCH);
  return self->matches != NULL || text[0] == '\0';
}

/* Returns: (transfer none) (array) (nullable): for each symbol, whether the search finds it. */
const guint8 *
fg_document_get_matches (FgDocument *self)
{
  return self->matches;
}

/* Returns: (transfer none) (nullable): the call that was last gone to. */
const FgOccurrence *
fg_document_get_current_call (FgDocument *self)
{
  return self->current_call.symbol != FG_NONE ? &self->current_call : NULL;
}

/* Focuses a call's function, and has the timeline go to it. The selection stays. */
void
fg_document_show_current_call (FgDocument *self, const FgOccurrence *current_call)
{
  self->current_call = *current_call;
  fg_document_set_focus (self, current_call->symbol);
  announce (self, FG_CHANGE_CURRENT_CALL);
}

/* Returns: (transfer none) (array): each track's FgTrackState. */
const guint8 *
fg_document_get_track_states (FgDocument *self)
{
  return self->track_states;
}

void
fg_document_toggle_track_state (FgDocument *self, guint32 track, FgTrackState state)
{
  self->track_states[track] ^= (guint8) state;
  announce (self, FG_CHANGE_TRACKS);
}

void
fg_document_set_all_track_states (FgDocument *self, FgTrackState state, gboolean is_set)
{
  for (guint32 i = 0; i < self->scope->profile->n_tracks; i++)
    self->track_states[i] =
        (guint8) (is_set ? self->track_states[i] | state : self->track_states[i] & ~state);
  announce (self, FG_CHANGE_TRACKS);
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

/* Returns: (transfer none): the names of the series that the user has switched from how they start. */
GHashTable *
fg_document_get_toggled_series (FgDocument *self)
{
  return self->toggled_series;
}

void
fg_document_toggle_series (FgDocument *self, const char *name)
{
  if (!g_hash_table_remove (self->toggled_series, name))
    g_hash_table_add (self->toggled_series, g_strdup (name));
  announce (self, FG_CHANGE_SERIES);
}

gboolean
fg_document_get_chart_folded (FgDocument *self)
{
  return self->is_chart_folded;
}

void
fg_document_set_chart_folded (FgDocument *self, gboolean is_folded)
{
  self->is_chart_folded = is_folded;
  announce (self, FG_CHANGE_SERIES);
}
