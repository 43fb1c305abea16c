/* The state behind one tab. Widgets change it through its setters and never call each other. It belongs to
 * the main thread, and computes its results on workers.
 *
 * Its properties mirror the window's stateful actions, which are bound to them:
 *   range (string, read-only)     the selection, as fg_selection_dup_text() writes it
 *   frame-by (string, read-only)  what defines the frames; "" for the format's own
 *   cost (string, read-only)      as --cost takes it; "" for a cost that it does not name
 *   budget-ms (double)            0 for the format's own, or the assumed one
 *   per-frame (boolean)           whether sums are shown as averages for a frame
 *   has-frame-averages (boolean, read-only)  whether per-frame can be set
 *   page (string)                 see fg_document_set_page()
 *   sort (string)                 a column's id sorts largest first, "+" before it smallest first; or ""
 *   filter (string)
 *   direction (string, read-only) top-down, bottom-up, callers or callees
 *   fold-recursion (boolean)
 *   shares-range (boolean, read-only)  whether the baseline takes the selection too
 *   focus (string)                the focused function's name; "" for none
 *   current-item (FgCallTreeItem) the call path chosen in the tree view or the flame graph
 *
 * Read-only booleans say which actions can work: has-tracks, has-frames, has-timeline, has-chart, has-calls,
 * is-comparing, can-go-back and can-go-forward.
 *
 * Widgets that repaint on several things watch "changed" instead, which names them all in one emission. */
#pragma once

#include "fg-call-tree-item.h"
#include "fg-highlight.h"
#include "fg-overview.h"
#include "fg-selection-results.h"

/* The argument of "changed". */
typedef enum
{
  FG_CHANGE_PROFILE = 1 << 0,
  FG_CHANGE_FRAMES = 1 << 1, /* the frame set or the budget */
  FG_CHANGE_SELECTION = 1 << 2,
  FG_CHANGE_TRACKS = 1 << 3, /* which are aggregated, or how they are laid out */
  FG_CHANGE_TABLE = 1 << 4,  /* the page, its options, or the hidden functions */
  FG_CHANGE_FOCUS = 1 << 5,
  FG_CHANGE_CAPTURE_VIEW = 1 << 6,
  FG_CHANGE_TIMELINE_VIEW = 1 << 7,
  FG_CHANGE_RESULTS = 1 << 8,
  FG_CHANGE_OVERVIEW = 1 << 9,
  FG_CHANGE_SERIES = 1 << 10, /* which the chart shows */
  FG_CHANGE_BASELINE = 1 << 11,
  FG_CHANGE_SEARCH = 1 << 12,
  FG_CHANGE_HIGHLIGHT = 1 << 13,
  FG_CHANGE_CURRENT_CALL = 1 << 14,
  FG_CHANGE_REFUSAL = 1 << 15, /* results were due, and took too much memory */
} FgChange;

/* What can lag behind a change while the workers catch up. */
typedef enum
{
  FG_STALE_TABLE,  /* and what is drawn beside it */
  FG_STALE_ANSWER, /* and the statistics */
  FG_STALE_SEARCH, /* the count of matches */
  FG_STALE_OVERVIEW,
} FgStalePart;

#define FG_SHORTEST_VIEW_NS 100

/* The two time axes, which zoom and pan independently. */
typedef enum
{
  FG_VIEW_CAPTURE, /* frame bars and chart */
  FG_VIEW_TIMELINE,
} FgView;

typedef enum
{
  FG_TRACK_COLLAPSED = 1 << 0,
  FG_TRACK_PINNED = 1 << 1,
  FG_TRACK_HIDDEN = 1 << 2,
  FG_TRACK_FILTERED_OUT = 1 << 3,
} FgTrackState;

#define FG_TYPE_DOCUMENT (fg_document_get_type ())
G_DECLARE_FINAL_TYPE (FgDocument, fg_document, FG, DOCUMENT, GObject)

FgDocument *fg_document_new (const FgScope *scope, const FgTableOptions *options);
gboolean fg_document_grow (FgDocument *self, FgProfile *grown);

/* What counts. The scope is replaced by each setter, so hold a reference to use it across one. */
const FgScope *fg_document_get_scope (FgDocument *self);
void fg_document_take_selection (FgDocument *self, FgSelection *selection);
void fg_document_adjust_selection (FgDocument *self, FgSelection *selection);
gboolean fg_document_step_history (FgDocument *self, int step);
gboolean fg_document_set_frame_by (FgDocument *self, const char *name, GError **error);
void fg_document_set_cost (FgDocument *self, FgCostKind kind);
void fg_document_set_budget (FgDocument *self, double budget_ns);
void fg_document_set_hidden (FgDocument *self, const char *name, gboolean is_hidden);
void fg_document_set_collapsed (FgDocument *self, const char *family, gboolean is_collapsed);
void fg_document_toggle_track (FgDocument *self, guint32 track);
void fg_document_count_track_alone (FgDocument *self, guint32 track);
void fg_document_count_default_tracks (FgDocument *self);

/* The table in view */
const FgTableKind *fg_document_get_table_kind (FgDocument *self);
const FgTableOptions *fg_document_get_table_options (FgDocument *self);
FgTableRequest fg_document_dup_table_request (FgDocument *self);
const char *fg_document_get_page (FgDocument *self);
void fg_document_set_page (FgDocument *self, const char *page);
void fg_document_set_sort (FgDocument *self, const char *column_id, gboolean ascending);
void fg_document_set_filter (FgDocument *self, const char *filter);
void fg_document_set_direction (FgDocument *self, FgDirection direction);
void fg_document_set_function (FgDocument *self, const char *name);
void fg_document_set_folds_recursion (FgDocument *self, gboolean folds);
gboolean fg_document_can_show_per_frame (FgDocument *self);
gboolean fg_document_get_per_frame (FgDocument *self);
void fg_document_set_per_frame (FgDocument *self, gboolean is_per_frame);
double fg_document_get_frame_divisor (FgDocument *self);
double fg_document_get_scope_divisor (FgDocument *self);
const char *fg_direction_to_string (FgDirection direction);

/* The comparison, whose first new run is always the document's own scope: fg-document-compare.c */
const FgComparison *fg_document_get_comparison (FgDocument *self);
const FgComparison *fg_document_get_sides (FgDocument *self);
void fg_document_set_comparison (FgDocument *self, const FgComparison *others, gboolean shares_range);
void fg_document_compare_with (FgDocument *self, FgSide side, const FgScope *other);
void fg_document_remove_run (FgDocument *self, FgSide side, guint index);
void fg_document_clear_side (FgDocument *self, FgSide side);
gboolean fg_document_get_shares_range (FgDocument *self);
void fg_document_set_shares_range (FgDocument *self, gboolean shares_range);

/* What the views point out */
guint32 fg_document_get_focus (FgDocument *self);
guint32 fg_document_get_leading_symbol (FgDocument *self);
void fg_document_set_focus (FgDocument *self, guint32 symbol);
FgCallTreeItem *fg_document_get_current_item (FgDocument *self);
void fg_document_set_current_item (FgDocument *self, FgCallTreeItem *item);
gboolean fg_document_set_search (FgDocument *self, const char *text, gboolean is_pattern, GError **error);
const FgEmphasis *fg_document_get_emphasis (FgDocument *self);
const guint8 *fg_document_get_matches (FgDocument *self);
const FgOccurrence *fg_document_get_current_call (FgDocument *self);
void fg_document_show_current_call (FgDocument *self, const FgOccurrence *call);

/* What the workers have computed */
const FgResults *fg_document_get_results (FgDocument *self);
const FgOverview *fg_document_get_overview (FgDocument *self);
const FgOverview *fg_document_get_last_overview (FgDocument *self);
const FgHighlight *fg_document_get_highlight (FgDocument *self);

/* How far the workers are: fg-document-progress.c */
gboolean fg_document_is_stale (FgDocument *self, FgStalePart part);
gboolean fg_document_is_working (FgDocument *self);
const char *fg_document_get_refusal (FgDocument *self);
void fg_document_stop (FgDocument *self);
void fg_document_set_memory_limit (FgDocument *self, guint64 max_bytes);

/* Zoom and layout, which change no figure: fg-document-view.c */
FgRange fg_document_get_view (FgDocument *self, FgView view);
gint64 fg_document_get_view_end_ns (FgDocument *self, FgView view);
void fg_document_set_view (FgDocument *self, FgView view, FgRange range);
void fg_document_reveal_selection (FgDocument *self);
void fg_document_keep_to_newest (FgDocument *self);
gboolean fg_document_keeps_to_newest (FgDocument *self);
void fg_document_filter_threads (FgDocument *self, const char *text);
const guint8 *fg_document_get_track_states (FgDocument *self);
void fg_document_toggle_track_state (FgDocument *self, guint32 track, FgTrackState state);
void fg_document_set_all_track_states (FgDocument *self, FgTrackState state, gboolean is_set);
GHashTable *fg_document_get_toggled_series (FgDocument *self);
void fg_document_toggle_series (FgDocument *self, const char *name);
gboolean fg_document_get_chart_folded (FgDocument *self);
void fg_document_set_chart_folded (FgDocument *self, gboolean is_folded);

/* Commands made of the calls above: fg-document-commands.c */
void fg_document_select_frame (FgDocument *self, gsize frame);
gboolean fg_document_select_hitch (FgDocument *self, int step);
void fg_document_resume (FgDocument *self, FgDocument *old);
gboolean fg_document_step_search (FgDocument *self, int step);
