/* Loading for tests. Paths are relative to tests/data. */
#pragma once

#include "fg-load.h"

GHashTable *test_new_option_values (const char *id, const char *text);

char *test_data_path (const char *relative);
GBytes *test_data_bytes (const char *relative);
GPtrArray *test_try_load_bytes (const void *data, gssize size, const char *name, GError **error);
FgProfile *test_load_bytes (const void *data, gssize size);
FgProfile *test_load (const char *relative);
gboolean test_has_warning (const FgProfile *profile, const char *part);
gboolean test_is_damaged (const FgProfile *profile);
