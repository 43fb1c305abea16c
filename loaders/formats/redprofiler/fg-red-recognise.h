/* Which of a capture's tables a file is, when its name does not say. */
#pragma once

#include "fg-red-columns.h"

FgRedKind fg_red_recognise_table (const guint8 *head, gsize size);
