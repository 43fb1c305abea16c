/* The flame graph of the selection. */
#pragma once

#include "fg-plot.h"

#define FG_TYPE_FLAME_GRAPH (fg_flame_graph_get_type ())
G_DECLARE_FINAL_TYPE (FgFlameGraph, fg_flame_graph, FG, FLAME_GRAPH, FgPlot)
