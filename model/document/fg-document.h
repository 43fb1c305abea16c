/* The one mutable object behind a tab. Widgets change it and watch its "changed" signal; they never
 * call each other. It belongs to the main thread, and does its sums on others. */
#pragma once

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
  FG_CHANGE_QUERY = 1 << 4,  /* anything else that decides the results */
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
} FgChange;

#define FG_SHORTEST_VIEW_NS 100

/* The two time axes, which zoom and pan apart. */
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
} FgTrackState;

typedef enum
{
  FG_SIDE_BASE,
  FG_SIDE_NEW,
} FgSide;

#define FG_TYPE_DOCUMENT (fg_document_get_type ())
G_DECLARE_FINAL_TYPE (FgDocument, fg_document, FG, DOCUMENT, GObject)

FgDocument *fg_document_new (FgScope *scope);
gboolean fg_document_grow (FgDocument *self, FgProfile *grown);
void fg_document_keep_to_newest (FgDocument *self);

const FgScope *fg_document_get_scope (FgDocument *self);
FgScope *fg_document_edit_scope (FgDocument *self);
void fg_document_commit (FgDocument *self, guint changes);
void fg_document_take_selection (FgDocument *self, FgSelection *selection);
void fg_document_reveal_selection (FgDocument *self);
gboolean fg_document_set_frame_by (FgDocument *self, const char *name, GError **error);

const FgTableKind *fg_document_get_table_kind (FgDocument *self);
const char *fg_document_get_page (FgDocument *self);
void fg_document_set_page (FgDocument *self, const char *page);
void fg_document_set_sort (FgDocument *self, const char *column_id, gboolean ascending);

FgRange fg_document_get_view (FgDocument *self, FgView view);
void fg_document_set_view (FgDocument *self, FgView view, FgRange range);
guint32 fg_document_get_focus (FgDocument *self);
void fg_document_set_focus (FgDocument *self, guint32 symbol);
gboolean fg_document_set_search (FgDocument *self, const char *text, gboolean is_pattern, GError **error);
const guint8 *fg_document_get_matches (FgDocument *self);
const FgOccurrence *fg_document_get_current_call (FgDocument *self);
void fg_document_show_current_call (FgDocument *self, const FgOccurrence *current_call);
const guint8 *fg_document_get_track_states (FgDocument *self);
void fg_document_toggle_track_state (FgDocument *self, guint32 track, FgTrackState state);
void fg_document_set_all_track_states (FgDocument *self, FgTrackState state, gboolean is_set);

const FgResults *fg_document_get_results (FgDocument *self);
const FgOverview *fg_document_get_overview (FgDocument *self);
const FgHighlight *fg_document_get_highlight (FgDocument *self);
const FgOverview *fg_document_get_last_overview (FgDocument *self);
GHashTable *fg_document_get_toggled_series (FgDocument *self);
void fg_document_toggle_series (FgDocument *self, const char *name);
gboolean fg_document_get_chart_folded (FgDocument *self);
void fg_document_set_chart_folded (FgDocument *self, gboolean is_folded);

void fg_document_select_frame (FgDocument *self, gsize frame);
gboolean fg_document_select_hitch (FgDocument *self, int step);
void fg_document_compare_with (FgDocument *self, FgSide side, FgScope *other);
void fg_document_clear_side (FgDocument *self, FgSide side);
void fg_document_resume (FgDocument *self, FgDocument *old);
gboolean fg_document_step_search (FgDocument *self, int step);
