/* Every statistic of a selection, by key. `stats`, `compare` and `runs` all read this one list. */
#pragma once

#include "fg-scope.h"

#define FG_N_STEP_BINS 5

typedef struct
{
  const char *key;
  const char *title; /* translated */
  const char *unit;  /* "" for none */
  double value;      /* NAN where the selection has none */
} FgStat;

GArray *fg_stat_list_measure (const FgScope *scope);
const FgStat *fg_stat_list_find (const GArray *list, const char *key);
double fg_stat_list_get (const GArray *list, const char *key);
void fg_stat_list_add_missing (GArray *list, const GArray *other);
const char *fg_step_bin_get_key (guint bin);
double fg_step_bin_get_start_ms (guint bin);
