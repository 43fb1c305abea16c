/* A function's figures, worked out plainly from the spans, so that loader tests rest on nothing else. */
#pragma once

#include "test-load.h"

typedef struct
{
  gint64 calls;
  gint64 self_samples;
  gint64 total_samples;
  gint64 self_ns;
  gint64 total_ns;
} TestFigures;

TestFigures test_measure (const FgProfile *profile, const char *name);
guint test_count_functions (const FgProfile *profile);
const FgSymbol *test_find_symbol (const FgProfile *profile, const char *name);
FgProfile *test_load_json (const char *text);
void test_assert_prefixes_load (const char *relative, gsize n_silent_allowed);
