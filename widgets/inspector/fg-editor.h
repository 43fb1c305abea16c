/* Opens a source file in the user's editor. */
#pragma once

#include <gio/gio.h>

gboolean fg_editor_open (GFile *file, guint32 line, GAppLaunchContext *context, GError **error);
