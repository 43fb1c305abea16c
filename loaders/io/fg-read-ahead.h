/* Lets a second core inflate while the first parses. */
#pragma once

#include "fg-reader.h"

void fg_reader_read_ahead (FgReader *self);
