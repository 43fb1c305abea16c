/* A slice's or marker's arguments. They are stored as a JSON object, and taken apart only when shown. */
#pragma once

#include "fg-builder.h"

void fg_arguments_parse (const char *json, FgArgumentFunc func, gpointer data);
guint32 fg_arguments_add_number (FgBuilder *builder, const char *key, gint64 value);
