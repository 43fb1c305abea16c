/* The columns that the tables of functions, groups, files and the call tree share. */
#pragma once

#include "fg-call-tree-match.h"
#include "fg-table-kind.h"

/* The columns that one table has, and what their figures are divided by. */
typedef struct
{
  FgDenominators denominators;
  double n_frames;
  guint8 figures[32]; /* which figure each column after the symbol's shows */
  guint32 lacking;    /* a bit for each column that is sure to be empty */
} FgFunctionColumns;

/* One row's content. */
typedef struct
{
  const FgSymbol *symbol;
  const FgFigures *figures;
  FgMatchedTimes typical; /* in as many typical frames; NAN if there are none */
} FgFunctionRow;

FgFunctionColumns fg_function_columns_add (FgTable *table, const FgScope *scope, FgDenominators denominators,
                                           FgFigureSets sets, gboolean has_typical);
FgCell fg_function_columns_get (const FgFunctionColumns *self, const FgFunctionRow *row, guint column);

static inline gboolean
fg_function_columns_lack (const FgFunctionColumns *self, guint column)
{
  return (self->lacking & 1U << column) != 0;
}
