/* Numbered steps, such as PyTorch's ProfilerStep#101, which are one function under many names. */
#pragma once

#include "fg-call-tree.h"

gsize fg_step_name_measure_stem (const char *name);
FgCallTree *fg_call_tree_merge_steps (FgCallTree *self);
