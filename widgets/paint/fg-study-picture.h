/* One chart of a study, as a picture to post. */
#pragma once

#include "fg-paint-study.h"
#include "fg-sheet.h"

typedef struct
{
  const FgStudy *study;
  FgStudyChart chart; /* one that the study has */
} FgStudyPicture;

GBytes *fg_study_picture_draw (const FgStudyPicture *self, const FgSheetOptions *options, GError **error);
