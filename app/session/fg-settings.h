#pragma once

#include <gio/gio.h>

void fg_settings_start (const char *program);
GSettings *fg_settings_get (void);
