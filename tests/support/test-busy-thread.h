#pragma once

#include "fg-profile.h"

FgProfile *test_make_busy_thread (gsize n_calls, guint n_names);
