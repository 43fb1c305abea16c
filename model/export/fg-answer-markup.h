/* An answer as a label's markup. Users' names are escaped, and a link's target is a symbol's index. */
#pragma once

#include "fg-answer.h"

char *fg_answer_dup_markup (const FgAnswer *self, const char *text);
char *fg_answer_dup_place_markup (const FgAnswer *self);
