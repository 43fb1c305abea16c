/* A core_bench table, as a summary. */
#pragma once

#include "fg-box-table.h"
#include "fg-builder.h"

gboolean fg_core_bench_is_sound (const FgBoxTable *table);
void fg_core_bench_add (FgBuilder *builder, const FgBoxTable *table);
