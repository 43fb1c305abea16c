/* Which functions of one thread are to blame for a hitch. */
#pragma once

#include "fg-hitch.h"
#include "fg-rises.h"

void fg_name_culprits (const FgRises *rises, FgFunctionRoles *roles, const FgBaseline *baseline,
                       FgHitch *hitch);
