/* The part of a profile that figures are computed from: its frames, a selection of them, and the tracks that
 * count. A scope is immutable and reference-counted, so threads share it. To change one, derive another. */
#pragma once

#include "fg-aggregate.h"
#include "fg-flat-profile.h"
#include "fg-selection.h"

#define FG_ASSUMED_BUDGET_NS (1e9 / 60)

/* It owns all that it points to. */
typedef struct
{
  FgProfile *profile;
  FgFrameSet *frames;
  FgSelection *selection;
  guint run;                  /* the profile's index in its source */
  guint n_profiles;           /* how many profiles the source has */
  double budget_ns;           /* 0: the format's own, or the assumed one */
  guint8 *tracks;             /* for each track, whether it is aggregated */
  gboolean has_picked_tracks; /* by name or by hand, so other threads' markers are left out too */
  GStrv hidden;               /* (nullable): functions, groups and families to leave out */
  GStrv collapsed;            /* (nullable): families to show as one row */

  /*< private >*/
  /* A cache, filled on first use by fg_interrupt_offer_to_cache(). */
  FgCallTree *tree;
} FgScope;

typedef enum
{
  FG_FRAME_WITHIN_BUDGET,
  FG_FRAME_OVER_BUDGET,
  FG_FRAME_OVER_TWICE,
} FgFrameGrade;

FgScope *fg_scope_new (FgProfile *profile);
FgScope *fg_scope_new_for_run (const GPtrArray *profiles, guint run);
FgScope *fg_scope_ref (const FgScope *self);
void fg_scope_unref (FgScope *self);
void fg_scope_replace (FgScope **scope, FgScope *replacement);

/* Each returns (transfer full) a scope that differs from @self in one respect. */
FgScope *fg_scope_with_selection (const FgScope *self, FgSelection *selection);
FgScope *fg_scope_with_frames (const FgScope *self, FgFrameSet *frames);
FgScope *fg_scope_with_frame_by (const FgScope *self, const char *name, GError **error);
FgScope *fg_scope_with_cost (const FgScope *self, FgCostKind kind);
FgScope *fg_scope_with_budget (const FgScope *self, double budget_ns);
FgScope *fg_scope_with_hidden (const FgScope *self, GStrv hidden, GStrv collapsed);
FgScope *fg_scope_with_tracks (const FgScope *self, const guint8 *tracks, gboolean are_picked);
FgScope *fg_scope_with_named_tracks (const FgScope *self, FgLayer layer, GStrv names);
FgScope *fg_scope_with_track_toggled (const FgScope *self, guint32 track);
FgScope *fg_scope_with_track_alone (const FgScope *self, guint32 track);
FgScope *fg_scope_with_grown_profile (const FgScope *self, FgProfile *grown);

const char *fg_scope_get_frame_by (const FgScope *self);
gboolean fg_scope_check_cost (const FgScope *self, FgCostKind kind, GError **error);
gboolean fg_scope_has_default_tracks (const FgScope *self);
gboolean fg_scope_counts_track (const FgScope *self, guint32 track);
gboolean fg_scope_counts_marker (const FgScope *self, const FgMarker *marker);
gboolean fg_scope_hides_symbol (const FgScope *self, const FgSymbol *symbol);
FgSelection *fg_scope_dup_counted_selection (const FgScope *self);
double fg_scope_weigh_frames (const FgScope *self);
FgCallTree *fg_scope_aggregate (const FgScope *self, FgDetail detail);
FgFlatProfile fg_scope_flatten (const FgScope *self, FgDetail detail, FgGrouping grouping);
FgCallTree *fg_scope_get_tree (const FgScope *self);
double fg_scope_get_budget_ns (const FgScope *self, const FgFrame *frame);
FgFrameGrade fg_scope_grade_frame (const FgScope *self, const FgFrame *frame);

gboolean fg_names_have (GStrv names, const char *name);
void fg_names_set (GStrv *names, const char *name, gboolean is_member);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgScope, fg_scope_unref)
