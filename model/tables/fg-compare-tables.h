/* The tables of a scope against its baseline. The command line builds its two sides from arguments. */
#pragma once

#include "fg-table-registry.h"

const FgTableKind *fg_comparison_find_kind (const char *id);
GPtrArray *fg_scopes_add (GPtrArray *scopes, FgScope *scope);
