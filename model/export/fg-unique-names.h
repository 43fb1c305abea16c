/* Names for formats in which a function is its name and nothing more. */
#pragma once

#include "fg-call-tree.h"

GPtrArray *fg_call_tree_dup_unique_names (const FgCallTree *tree);
