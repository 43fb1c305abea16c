/* The window's actions that open several files as one study. */
#pragma once

#include "fg-window.h"

void fg_study_opening_install (FgWindow *window);
