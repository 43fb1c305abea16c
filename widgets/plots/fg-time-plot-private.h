#pragma once

#include "fg-time-plot.h"

void fg_time_plot_add_pointer_input (FgTimePlot *plot);
