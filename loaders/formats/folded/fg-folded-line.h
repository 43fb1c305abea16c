/* One line of folded stacks, and whether a file is made of them. */
#pragma once

#include "fg-loader.h"

typedef enum
{
  FG_FOLDED_BLANK, /* or a comment */
  FG_FOLDED_BAD,
  FG_FOLDED_STACK,
} FgFoldedKind;

typedef struct
{
  gsize stack_length; /* the stack starts the line */
  double weight;
  gboolean has_two_counts; /* or its last name ends in a number */
} FgFoldedLine;

FgFoldedKind fg_folded_parse_line (const char *text, gsize length, FgFoldedLine *line);
gboolean fg_folded_sniff (const FgHead *head);
