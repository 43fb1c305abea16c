/* Comparisons as tables, for a caller that needs the analysis too, as the command line's gate does. */
#pragma once

#include "fg-compare.h"

typedef enum
{
  FG_FOR_SCRIPTS, /* the largest rise first, with the documented verdicts */
  FG_FOR_PEOPLE,  /* verdicts first and then the largest change; a verdict also says "new" or "cannot tell" */
} FgReadership;

FgTable *fg_function_changes_make_table (const FgFunctionChanges *changes, FgReadership readership);
FgTable *fg_cause_changes_make_table (const FgCauseChanges *changes, FgReadership readership);
FgTable *fg_stat_changes_make_table (const FgStatChanges *changes, FgReadership readership);
