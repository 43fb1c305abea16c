/* Selections as people type and read them. */
#pragma once

#include "fg-selection.h"

FgSelection *fg_selection_parse_frames (const FgFrameSet *frames, const char *text, GError **error);
FgSelection *fg_selection_parse_time (const FgProfile *profile, const FgFrameSet *frames, const char *text,
                                      GError **error);
FgSelection *fg_selection_new_between (const FgProfile *profile, const FgFrameSet *frames,
                                       const char *first_name, const char *second_name, GError **error);
FgSelection *fg_selection_parse (const FgProfile *profile, const FgFrameSet *frames, const char *text,
                                 GError **error);
char *fg_selection_dup_text (const FgSelection *self);
char *fg_selection_dup_typed_text (const FgSelection *self);
char *fg_selection_dup_description (const FgSelection *self, const FgFrameSet *frames);
char *fg_selection_dup_caption (const FgSelection *self, const FgFrameSet *frames, const char *name);
