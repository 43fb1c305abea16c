/* A sampler's tree of stack frames, whose nodes refer to each other by id and come in any order. */
#pragma once

#include "fg-chrome-trace.h"
#include "fg-haxe-names.h"

typedef struct
{
  FgVector nodes;
  FgPairMap ids; /* a word → an index */
} FgChromeStacks;

/* Turns nodes into the builder's. */
typedef struct
{
  FgChromeTrace *trace;
  FgHaxeNames *haxe_names; /* (nullable): given if the functions are Haxe's */
  FgPairMap places;        /* file and line → a number */
  FgPairMap symbol_slots;  /* name and place → an index */
  FgVector symbols;        /* guint32, by index */
  FgVector path;           /* guint32 */
  guint64 n_unknown;
  guint64 n_loops;
} FgChromeResolver;

void fg_chrome_stacks_init (FgChromeStacks *self);
void fg_chrome_stacks_clear (FgChromeStacks *self);
guint32 fg_chrome_stacks_find (FgChromeStacks *self, guint32 id);
void fg_chrome_stacks_read_nodes (FgChromeStacks *self, FgChromeTrace *trace, FgJson *json);
void fg_chrome_stacks_read_head (FgChromeStacks *self, FgChromeTrace *trace, FgJson *json);
void fg_chrome_stacks_read_frames (FgChromeStacks *self, FgChromeTrace *trace, FgJson *json);

void fg_chrome_resolver_init (FgChromeResolver *self, FgChromeTrace *trace, FgHaxeNames *haxe_names);
void fg_chrome_resolver_finish (FgChromeResolver *self);
guint32 fg_chrome_resolve (FgChromeResolver *self, FgChromeStacks *stacks, guint32 leaf, guint32 root);
double fg_chrome_resolve_hits (FgChromeResolver *self, FgChromeStacks *stacks, guint32 root,
                               FgVector *entries);
