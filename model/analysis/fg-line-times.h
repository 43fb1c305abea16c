/* Self time by source line, for samples that record which line was running. */
#pragma once

#include "fg-scope.h"

/* The samples of one function at one line. */
typedef struct
{
  guint32 symbol;
  guint32 detail; /* the samples' source line; 0 for none */
  double self_ns;
  double samples;
} FgLineTime;

GArray *fg_line_times_measure (const FgScope *scope);
