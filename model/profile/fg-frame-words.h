/* What each kind of frame is called, and how it is judged. Views take their words from here. */
#pragma once

#include <glib.h>

/* What a frame's cost is. Only frame time and displayed time give FPS. */
typedef enum
{
  FG_COST_FRAME_TIME,
  FG_COST_DISPLAYED_TIME, /* this and the next two can be chosen in a frame-time log */
  FG_COST_CPU_BUSY,
  FG_COST_GPU_BUSY,
  FG_COST_BUSY_TIME,
  FG_COST_SCRIPT_TIME,
  FG_COST_WORST_CYCLE, /* of audio: the "frames" are seconds, and one over budget is a dropout */
  FG_COST_NONE,        /* plain intervals */
} FgCostKind;

/* The kinds below this one are those that --cost names. */
#define FG_N_COST_CHOICES (FG_COST_GPU_BUSY + 1)

typedef struct
{
  const char *option_value; /* (nullable): as --cost takes it */

  gboolean has_cost;       /* FALSE for plain intervals, which have no height, budget or hitches */
  gboolean has_frame_rate; /* the cost is the frame's whole length, so it gives FPS */
  gboolean cost_is_load;   /* the cost is the worst cycle of many, and is shown as a share of the budget */
  gboolean over_budget_is_hitch; /* whatever the neighbouring frames cost */

  /* Marked with N_(): translate them where they are shown. */
  const char *cost_title;        /* "Frame time" */
  const char *cost_keyword;      /* "frame time", for fg_translate_keyword() */
  const char *frames_title;      /* "Frames" */
  const char *mean_title;        /* "Mean" */
  const char *median_title;      /* "Median" */
  const char *worst_title;       /* "Worst" */
  const char *over_budget_title; /* "Over budget" */
  const char *causes_title;      /* "Hitches by Cause" */
  const char *no_hitches;        /* "No hitches" */

  /* Each returns: (transfer full): a translated phrase. Frames are numbered from 1. */
  char *(*dup_count) (gulong count);                         /* "3 frames" */
  char *(*dup_chosen_count) (gulong count);                  /* "3 chosen frames" */
  char *(*dup_range) (gulong first, gulong last);            /* "Frame 7", "Frames 7–9" */
  char *(*dup_hitch_count) (gulong count, const char *lost); /* "2 hitches, 50 ms lost" */
  char *(*dup_no_hitches_in) (const char *range);            /* "Frames 7–9: no hitches." */
} FgFrameWords;

const FgFrameWords *fg_frame_words_get (FgCostKind kind);
FgCostKind fg_cost_kind_from_option (const char *value);
