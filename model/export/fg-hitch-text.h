/* Why the selected frames were slow, in words. */
#pragma once

#include "fg-scope.h"

/* The texts are whole sentences, translated, with control characters escaped. They are not markup. */
typedef struct
{
  char *headline; /* short, and cause first */
  char *detail;   /* may be empty */
  guint32 symbol; /* the function that the answer leads to, or FG_NONE */
} FgAnswer;

FgAnswer *fg_answer_new (const FgScope *scope);
char *fg_answer_dup_text (const FgAnswer *self);
void fg_answer_free (FgAnswer *self);
char *fg_dup_hitch_count (const FgFrameSet *frames, gsize count, double excess_ns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgAnswer, fg_answer_free)
