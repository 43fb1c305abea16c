/* The one description of a view: all that decides a table's figures, held by name so that it does not depend
 * on any loaded profile. The command line parses one from its arguments. The window makes one from what it
 * shows, to reload a file, to read another run in the same way, and to write the command that repeats it. */
#pragma once

#include "fg-scope.h"
#include "fg-table-options.h"

typedef enum
{
  FG_RANGE_WHOLE,
  FG_RANGE_FRAMES,
  FG_RANGE_TIME,
  FG_RANGE_BETWEEN_MARKERS,
} FgRangeKind;

/* One track, where names and a layer cannot tell the chosen tracks from the rest. */
typedef struct
{
  guint32 index;
  char *name; /* (nullable): with @layer, it finds the track in a run where @index is another's */
  FgLayer layer;
} FgTrackRef;

/* It owns all that it points to. */
typedef struct
{
  /* How the source is read */
  GHashTable *load_options; /* an FgLoadOption's id → its value, as typed on the command line */
  double max_memory_mib;    /* 0 for the default */

  /* Which part of it */
  guint run;      /* from 1; 0 if none was chosen */
  char *frame_by; /* (nullable) */
  FgRangeKind range_kind;
  char *range;      /* (nullable): frames or times as typed, or the first marker's name */
  char *end_marker; /* (nullable) */

  /* What counts */
  FgCostKind cost; /* FG_COST_NONE for the default */
  double budget_ns;
  FgLayer layer;
  GStrv track_names;  /* (nullable) */
  GArray *track_refs; /* (nullable) (element-type FgTrackRef): in place of the layer and names */
  GStrv hidden;       /* (nullable) */
  GStrv collapsed;    /* (nullable) */

  FgTableOptions table;
} FgViewSpec;

/* What to do about a name that the profile lacks. A missing run, frame mark or range is always an error. */
typedef enum
{
  FG_NAMES_MUST_EXIST,   /* the user typed them, and a misspelt one would silently change nothing */
  FG_HIDDEN_MAY_LACK,    /* the same, but one of several runs need not have each hidden function */
  FG_NAMES_CARRIED_OVER, /* they come from another run */
} FgNameCheck;

FgViewSpec *fg_view_spec_new (void);
FgViewSpec *fg_view_spec_copy (const FgViewSpec *self);
void fg_view_spec_free (FgViewSpec *self);

void fg_view_spec_describe (FgViewSpec *self, const FgScope *scope, const FgTableOptions *table);
void fg_view_spec_set_range (FgViewSpec *self, FgRangeKind kind, const char *range, const char *end_marker);
void fg_view_spec_add_track_ref (FgViewSpec *self, guint32 index, const char *name, FgLayer layer);

FgScope *fg_view_spec_apply (const FgViewSpec *self, const GPtrArray *profiles, FgNameCheck check,
                             GError **error);
FgScope *fg_view_spec_apply_counting (const FgViewSpec *self, const FgScope *scope);
gboolean fg_view_spec_check_hidden (const FgViewSpec *self, const GPtrArray *scopes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgViewSpec, fg_view_spec_free)
