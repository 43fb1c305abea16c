/* Names for formats in which a function is its name and nothing more. */
#pragma once

#include "fg-call-tree.h"

/* Returns: (transfer full): @name as a format can hold it. */
typedef char *(*FgSpellName) (const char *name);

GPtrArray *fg_call_tree_dup_unique_names (const FgCallTree *tree, FgSpellName spell);
