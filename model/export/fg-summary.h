#pragma once

#include "fg-scope.h"

char *fg_dup_summary (FgScope *scope, const char *file_name);
