/* What a capture says about its game and machine, under the same keys whichever program wrote it. */
#pragma once

#include "fg-builder.h"

typedef struct _FgCaptureFacts FgCaptureFacts;

FgCaptureFacts *fg_capture_facts_new (void);
void fg_capture_facts_free (FgCaptureFacts *self);
void fg_capture_facts_offer (FgCaptureFacts *self, const char *name, const char *text);
void fg_capture_facts_apply (const FgCaptureFacts *self, FgBuilder *builder, const char *fallback_label);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FgCaptureFacts, fg_capture_facts_free)
