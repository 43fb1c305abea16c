/* A sampler's tree of stack frames, whose nodes refer to each other by id and come in any order. */
#pragma once

#include "fg-chrome-trace.h"
#include "fg-haxe-names.h"

typedef struct
{
  FgVector nodes;
  FgVector line_ticks; /* V8's positionTicks, of all nodes */
  FgPairMap ids;       /* a word → an index */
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
  FgPairMap source_lines;  /* symbol and line → the builder's source line */
  FgPairMap line_stacks;   /* the builder's node and a line → the builder's line stack */
  guint64 n_unknown;
  guint64 n_loops;
} FgChromeResolver;

void fg_chrome_stacks_init (FgChromeStacks *self);
void fg_chrome_stacks_clear (FgChromeStacks *self);
guint32 fg_chrome_stacks_find (FgChromeStacks *self, guint32 id);
void fg_chrome_stacks_add_native (FgChromeStacks *self, guint32 id, guint32 parent_id, guint32 name,
                                  guint32 module);
guint32 fg_chrome_read_line (FgJson *json, gint64 first);
void fg_chrome_stacks_read_nodes (FgChromeStacks *self, FgChromeTrace *trace, FgJson *json);
void fg_chrome_stacks_read_head (FgChromeStacks *self, FgChromeTrace *trace, FgJson *json);
void fg_chrome_stacks_read_frames (FgChromeStacks *self, FgChromeTrace *trace, FgJson *json);

void fg_chrome_resolver_init (FgChromeResolver *self, FgChromeTrace *trace, FgHaxeNames *haxe_names);
void fg_chrome_resolver_finish (FgChromeResolver *self);
guint32 fg_chrome_resolve (FgChromeResolver *self, FgChromeStacks *stacks, guint32 leaf, guint32 root);
guint32 fg_chrome_resolve_line (FgChromeResolver *self, const FgChromeStacks *stacks, guint32 leaf,
                                guint32 line);
void fg_chrome_resolve_line_ticks (FgChromeResolver *self, const FgChromeStacks *stacks);
double fg_chrome_resolve_hits (FgChromeResolver *self, FgChromeStacks *stacks, guint32 root,
                               FgVector *entries);
