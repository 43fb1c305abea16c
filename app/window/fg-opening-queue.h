/* Opens files in a window's tabs. Of many at once, the later ones wait, so that the window still answers. */
#pragma once

#include "fg-window.h"

void fg_window_open_file (FgWindow *window, GFile *file, const FgViewSpec *spec);
