#pragma once

#include "fg-vector.h"

void fg_sort_by_time (FgVector *items);
