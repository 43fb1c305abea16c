/* What the source files of FgDocument share. */
#pragma once

#include "fg-document.h"
#include "fg-job.h"

/* Zoom and layout. None of it changes a figure. */
typedef struct
{
  FgRange ranges[2];          /* by FgView */
  guint8 *track_states;       /* FgTrackState, by track */
  GHashTable *toggled_series; /* names */
  gboolean is_chart_folded;
  gboolean keeps_to_newest; /* as the profile grows */
} FgViewState;

typedef enum
{
  FG_AVERAGING_AUTOMATIC, /* per frame while several frames are selected */
  FG_AVERAGING_PER_FRAME,
  FG_AVERAGING_SUM,
} FgAveraging;

struct _FgDocument
{
  GObject parent_instance;

  FgScope *scope;
  FgComparison comparison; /* the other runs, as they were added */
  FgComparison sides;      /* those and @scope, as they count */
  gboolean shares_range;
  guint frames_epoch; /* counts how often the frames were redefined; a growing profile does not count */

  const FgTableKind *kind;
  char *page;
  FgTableOptions options;
  GHashTable *sorts; /* page → the "sort" that the user chose for it */
  FgAveraging averaging;
  gboolean selects_hitches; /* and no other frames */
  guint32 cause;            /* of the worst of them: a symbol, or FG_NONE */
  gboolean focus_is_cause;  /* the selected hitch set the focus, and not the user */

  FgEmphasis emphasis;
  gboolean search_is_pattern;
  FgCallTreeItem *current_item; /* (nullable) */
  FgOccurrence current_call;

  GQueue earlier; /* selections as text, the nearest last */
  GQueue later;

  FgViewState view;
  gboolean awaits_first_view; /* nothing has been selected yet, by the user or the command line */

  FgJob jobs[FG_N_JOBS];
  gboolean is_stopped; /* no job starts any more */
};

void fg_document_install_properties (GObjectClass *object_class);
void fg_document_notify_properties (FgDocument *self, guint changes);
void fg_document_announce (FgDocument *self, guint changes);
void fg_document_recompute (FgDocument *self, guint changes);
void fg_document_update_sides (FgDocument *self, guint changes);
guint fg_document_follow_hitch (FgDocument *self);
void fg_document_reset_views (FgDocument *self);
void fg_document_fit_view_to_runs (FgDocument *self);
void fg_document_show_newest (FgDocument *self);

void fg_document_remember_selection (FgDocument *self);
void fg_document_forget_selections (FgDocument *self);
