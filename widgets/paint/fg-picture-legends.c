#include "fg-picture-legends.h"

#include <glib/gi18n.h>

/* A legend names only what is in the picture. */
typedef struct
{
  gboolean has_grade[FG_FRAME_OVER_TWICE + 1];
  gboolean has_idle;
  gboolean has_hitch;
} Contents;

static Contents
survey_frames (const FgPaintState *state)
{
  const FgFrameSet *frames = state->scope->frames;
  const GArray *hitches = state->overview->hitches;
  Contents contents = { 0 };
  gsize first = 0;
  gsize count = fg_frame_set_find (frames, state->view, &first);

  for (const FgFrame *frame = frames->frames + first; frame < frames->frames + first + count; frame++)
    if (frame->cost_ns != FG_NO_TIME)
      {
        contents.has_grade[fg_scope_grade_frame (state->scope, frame)] = TRUE;
        contents.has_idle |= frame->busy_ns != FG_NO_TIME && frame->busy_ns < frame->cost_ns;
      }
  for (guint i = 0; i < hitches->len; i++)
    {
      gsize frame = g_array_index (hitches, FgHitch, i).frame;

      contents.has_hitch |= frame >= first && frame < first + count;
    }
  return contents;
}

/* @state: has an overview, and frames with costs */
void
fg_sheet_add_frames_legend (FgSheet *sheet, const FgPaintState *state)
{
  const FgPalette *palette = fg_sheet_get_palette (sheet);
  const FgFrameSet *frames = state->scope->frames;
  const char *grades[] = { _ ("within budget"), _ ("over budget"), _ ("over twice the budget") };
  gboolean has_budget = !isnan (fg_scope_get_budget_ns (state->scope, &frames->frames[0]));
  Contents contents = survey_frames (state);

  for (gsize i = 0; i < G_N_ELEMENTS (grades); i++)
    if (contents.has_grade[i])
      fg_sheet_add_key (sheet, FG_KEY_BOX, palette->grades[i],
                        has_budget ? grades[i] : _ (frames->words->cost_title));
  if (contents.has_idle)
    fg_sheet_add_key (sheet, FG_KEY_BOX, fg_color_mix (palette->grades[0], palette->background, 0.6),
                      /* Translators: the pale part of a frame's bar */
                      _ ("not busy"));
  if (has_budget)
    fg_sheet_add_key (sheet, FG_KEY_DASHES, palette->text, _ ("budget"));
  if (contents.has_hitch)
    fg_sheet_add_key (sheet, FG_KEY_DIAMOND, palette->text,
                      frames->words->cost_is_load ? _ ("dropout") : _ ("hitch"));
  if (state->baseline != NULL && state->baseline->profile == state->scope->profile)
    fg_sheet_add_key (sheet, FG_KEY_OUTLINE, palette->text, _ ("baseline"));
}

void
fg_sheet_add_flame_legend (FgSheet *sheet, gboolean has_cause)
{
  fg_sheet_add_key (sheet, FG_KEY_NONE, 0, _ ("The wider a box, the more time it took."));
  if (has_cause)
    fg_sheet_add_key (sheet, FG_KEY_OUTLINE, fg_sheet_get_palette (sheet)->grades[FG_FRAME_OVER_TWICE],
                      _ ("cause of the hitch"));
}

void
fg_sheet_add_timeline_legend (FgSheet *sheet)
{
  fg_sheet_add_key (sheet, FG_KEY_NONE, 0, _ ("Time runs to the right. Below each call is what it called."));
}

void
fg_sheet_add_histogram_legend (FgSheet *sheet)
{
  const FgPalette *palette = fg_sheet_get_palette (sheet);

  fg_sheet_add_key (sheet, FG_KEY_BOX, palette->grades[0], _ ("share that took this long"));
  fg_sheet_add_key (sheet, FG_KEY_LINE, palette->accent, _ ("time that this share stays under"));
}
