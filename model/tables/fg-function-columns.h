/* The columns that the tables of functions, groups, files and the call tree share. */
#pragma once

#include "fg-table-kind.h"

/* What the figures of a table's rows are divided by. */
typedef struct
{
  FgDenominators tree;
  double n_frames;
} FgFunctionDivisors;

/* A row's times in as many typical frames; NAN if there are none. */
typedef struct
{
  double self_ns;
  double total_ns;
} FgTypicalTimes;

FgFunctionDivisors fg_function_columns_add (FgTable *table, const FgScope *scope);
void fg_function_columns_put (FgTable *table, const FgSymbol *symbol, const FgFigures *figures,
                              FgTypicalTimes typical, const FgFunctionDivisors *divisors);
