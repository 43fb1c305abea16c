/* Frames that cost far more than those around them. docs/rules.md states the rules. */
#pragma once

#include "fg-scope.h"

/* How many frames on each side define the typical cost. */
#define FG_NEIGHBOURS 60

typedef enum
{
  FG_CAUSE_UNKNOWN, /* the profile does not say what ran */
  FG_CAUSE_FUNCTION,
  FG_CAUSE_WAITING,
  FG_CAUSE_NOT_RECORDED,
  FG_CAUSE_SPREAD_OUT,
} FgCauseKind;

typedef struct
{
  gsize frame; /* an index */
  double cost_ns;
  double typical_ns;
  double excess_ns;
  FgCauseKind cause;
  guint32 node;    /* the profile's, if the cause is a function */
  double cause_ns; /* NAN unless the cause has a time */
} FgHitch;

gboolean fg_is_hitch (const FgScope *scope, gsize frame);
GArray *fg_hitches_find (const FgScope *scope);
FgSelection *fg_select_typical_frames (const FgScope *scope, const FgSelection *selection);
