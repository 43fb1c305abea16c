/* Carries what was worked out for one snapshot of a growing log over to the next, which has the same frames
 * and more. Each result has a name, and covers the frames up to some count. Any thread may use it. */
#pragma once

#include "fg-profile.h"

typedef struct _FgCarry FgCarry;

FgCarry *fg_carry_new (void);
void fg_carry_unref (FgCarry *self);
void fg_carry_attach (FgCarry *self, FgProfile *snapshot);

FgCarry *fg_carry_find (const FgProfile *profile, const FgFrameSet *frames);
GBytes *fg_carry_recall (FgCarry *self, const FgFrameSet *frames, const char *name, gsize *n_covered);
void fg_carry_keep (FgCarry *self, const FgFrameSet *frames, const char *name, GBytes *result);
gsize fg_carry_recall_struct (FgCarry *self, const FgFrameSet *frames, const char *name, gpointer state,
                              gsize size);
void fg_carry_keep_struct (FgCarry *self, const FgFrameSet *frames, const char *name, gconstpointer state,
                           gsize size);
