/* A dialog that finds a named range among more than a menu can hold. */
#pragma once

#include "fg-action-host.h"

void fg_show_range_finder (FgActionHost *host);
