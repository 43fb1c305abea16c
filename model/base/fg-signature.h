/* C++ functions' names, which profilers write as whole signatures. */
#pragma once

#include <glib.h>

char *fg_signature_shorten (const char *name);
