#pragma once

#include "fg-source.h"

FgSource *fg_source_new_for_standard_input (void);
GFile *fg_standard_input_dup_file (GInputStream *stream);
