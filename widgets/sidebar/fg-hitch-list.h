/* The capture's episodes, under their causes. Choosing a cause selects its worst frame. */
#pragma once

#include <adwaita.h>

#include "fg-document.h"

#define FG_TYPE_HITCH_LIST (fg_hitch_list_get_type ())
G_DECLARE_FINAL_TYPE (FgHitchList, fg_hitch_list, FG, HITCH_LIST, AdwBin)

void fg_hitch_list_set_document (FgHitchList *self, FgDocument *document);
