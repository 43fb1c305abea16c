/* A selection in a few lines of plain text, to paste into a bug report. */
#pragma once

#include "fg-scope.h"

char *fg_dup_summary (const FgScope *scope, const char *file_name, const char *command);
