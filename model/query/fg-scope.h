/* Everything that decides a result. The window and the command line each fill one in, and so get the
 * same figures. A scope belongs to one thread at a time; copy it to hand it to another. */
#pragma once

#include "fg-aggregate.h"
#include "fg-call-tree-invert.h"
#include "fg-selection.h"

#define FG_ASSUMED_BUDGET_NS (1e9 / 60)

/* It owns all that it points to. */
typedef struct
{
  FgProfile *profile;
  FgFrameSet *frames;
  FgSelection *selection;
  guint run;                  /* its index in its source */
  guint n_profiles;           /* how many its source has */
  double budget_ns;           /* 0: the format's own, or the assumed one */
  guint8 *tracks;             /* for each track, whether it is aggregated */
  gboolean has_picked_tracks; /* by name or by hand, so other threads' markers are left out too */
  char *filter;               /* (nullable) */
  char *sort_id;              /* (nullable): the table's own order */
  gboolean sort_ascending;
  GStrv hidden;     /* (nullable): functions, groups and families to leave out */
  GStrv collapsed;  /* (nullable): families to show as one row */
  char *extra_name; /* (nullable): which of the format's other tables */

  /* For trees and flame graphs */
  FgDirection direction;
  char *function; /* (nullable): whose callers, callees or calls */
  gboolean folds_recursion;

  /* What the views point out */
  guint32 focus; /* a symbol, or FG_NONE */
  char *search;  /* (nullable) */
  gboolean search_is_pattern;

  /* (nullable) (element-type FgScope): what to compare with, and more runs for this side. Copies share them.
   */
  GPtrArray *baseline;
  GPtrArray *peers;

  /*< private >*/
  FgExtremes extremes;
  FgCallTree *tree;
  FgCallTree *typical_tree;
  double typical_scale;
} FgScope;

typedef enum
{
  FG_FRAME_WITHIN_BUDGET,
  FG_FRAME_OVER_BUDGET,
  FG_FRAME_OVER_TWICE,
} FgFrameGrade;

FgScope *fg_scope_new (FgProfile *profile);
FgScope *fg_scope_copy (const FgScope *self);
FgScope *fg_scope_copy_alike (const FgScope *self, const FgScope *model);
void fg_scope_free (FgScope *self);

void fg_scope_grow (FgScope *self, FgProfile *grown);
void fg_scope_take_selection (FgScope *self, FgSelection *selection);
gboolean fg_scope_set_frame_by (FgScope *self, const char *name, GError **error);
const char *fg_scope_get_frame_by (const FgScope *self);
gboolean fg_scope_has_default_tracks (const FgScope *self);
void fg_scope_count_like (FgScope *self, const FgScope *model);
void fg_scope_toggle_track (FgScope *self, guint32 track);
gboolean fg_scope_choose_tracks (FgScope *self, FgLayer layer, const char *const *names, GError **error);

gboolean fg_scope_counts_track (const FgScope *self, guint32 track);
FgSelection *fg_scope_dup_counted_selection (const FgScope *self);
double fg_scope_weigh_frames (const FgScope *self);
gboolean fg_scope_counts_marker (const FgScope *self, const FgMarker *marker);
const FgCallTree *fg_scope_get_tree (FgScope *self);
FgCallTree *fg_scope_shape_tree (const FgScope *self, const FgCallTree *tree, gboolean merges_tracks);
double fg_scope_get_budget_ns (const FgScope *self, const FgFrame *frame);
FgFrameGrade fg_scope_grade_frame (const FgScope *self, const FgFrame *frame);

gboolean fg_names_have (GStrv names, const char *name);
void fg_names_set (GStrv *names, const char *name, gboolean is_member);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgScope, fg_scope_free)
