/* The lines that "perf script" prints. A heading begins a sample, and its frames follow, innermost first:
 *
 *   audio mixer 2  3056/3063 [001]  5897.066860:    1001001 cpu-clock:ppp:
 *               1200 mix+0x2c (/opt/game)
 *
 * Every FgText here points into the line, and is empty for a field that the line lacks. */
#pragma once

#include "fg-json.h"
#include "fg-loader.h"

typedef struct
{
  FgText name; /* the thread's */
  FgText pid;
  FgText tid;
  gint64 time_ns; /* FG_NO_TIME for none */
  gint64 period;  /* 0 for none */
  FgText event;
  FgText rest; /* a tracepoint's fields, or the one frame of a sample with no stack */
} FgPerfHeading;

typedef struct
{
  FgText symbol; /* without its offset */
  FgText image;  /* the file's name, without its folder */
} FgPerfFrame;

gboolean fg_perf_parse_heading (FgText line, FgPerfHeading *heading);
gboolean fg_perf_parse_frame (FgText line, FgPerfFrame *frame);
gboolean fg_perf_find_lone_frame (const FgPerfHeading *heading, FgPerfFrame *frame);
gboolean fg_perf_is_blank (FgText line);
gboolean fg_perf_sniff (const FgHead *head);
