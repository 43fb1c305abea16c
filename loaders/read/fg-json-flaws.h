/* Tells the user what a JSON reader stopped at, passed over or repaired. */
#pragma once

#include "fg-builder.h"
#include "fg-json.h"

void fg_json_warn_of_flaws (FgJson *json, FgBuilder *builder, gboolean may_end_here);
