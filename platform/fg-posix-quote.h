/* Quoting for sh and its kin, which Windows may have too. */
#pragma once

#include <glib.h>

char *fg_posix_join (const char *const *arguments);
