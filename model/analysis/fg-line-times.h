/* Time by source line, for samples that record which lines were running. */
#pragma once

#include "fg-scope.h"

/* The time of one function at one line. */
typedef struct
{
  guint32 symbol;
  guint32 detail; /* gives the line to fg_profile_get_source_line(); 0 for none */
  double self_ns;
  double samples;
  double total_ns; /* with all that the line called; NAN if the profile has no lines for callers */
} FgLineTime;

GArray *fg_line_times_measure (const FgScope *scope);
GArray *fg_line_times_find_costliest_stack (const FgScope *scope, guint32 symbol, guint32 source_line);
guint32 fg_line_times_find_costliest_line (const FgScope *scope, guint32 symbol);
gboolean fg_line_times_are_estimates (const FgProfile *profile);
