#pragma once

#include "fg-binary.h"

gsize fg_etl_unpack_xpress (FgBinary packed, guint8 *out, gsize size);
