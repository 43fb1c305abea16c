#include "fg-report-charts.h"

#include <glib/gi18n.h>

#include "fg-hitches.h"
#include "fg-image-export.h"
#include "fg-study-picture.h"

/* A histogram of fewer frames has no shape. */
#define FEWEST_FOR_HISTOGRAM 30

typedef GBytes *(*DrawFunc) (gpointer subject, const FgSheetOptions *sheet, GError **error);

typedef struct
{
  FgReport *report;
  FgReportFormat format;
} Output;

/* A page has a heading above each picture. Markdown's are files that may be posted alone, so each has its
 * title and source in it. */
static gboolean
draw_looks (const Output *out, FgReportChart *chart, DrawFunc draw, gpointer subject, GError **error)
{
  gboolean is_page = out->format == FG_REPORT_HTML;
  g_autofree char *source = g_strconcat (out->report->title, " · ", out->report->subtitle, NULL);

  for (FgLook look = FG_LOOK_WIDE_LIGHT; look < (is_page ? FG_N_LOOKS : 1); look++)
    {
      FgSheetOptions sheet = { .file_name = ".png",
                               .title = chart->title,
                               .source = is_page ? NULL : source,
                               .width = look >= FG_LOOK_NARROW_LIGHT ? FG_REPORT_NARROW : FG_REPORT_WIDE,
                               .is_dark = look == FG_LOOK_WIDE_DARK || look == FG_LOOK_NARROW_DARK,
                               .is_doubled = TRUE };

      chart->images[look] = draw (subject, &sheet, error);
      if (chart->images[look] == NULL)
        return FALSE;
    }
  return TRUE;
}

static GBytes *
draw_picture (gpointer picture, const FgSheetOptions *sheet, GError **error)
{
  return fg_picture_draw (picture, sheet, error);
}

/* A baseline that is longer than the new run must not be cut at that run's end.
 * Returns: the time that a chart shows; empty for the selection. */
static FgRange
choose_view (const FgTableRequest *request)
{
  const GPtrArray *base = request->comparison.base;
  FgRange view = fg_selection_get_bounds (request->scope->selection, request->scope->profile);

  if (base == NULL || request->scope->selection->kind != FG_SELECTION_ALL)
    return (FgRange){ 0, 0 };
  for (guint i = 0; i < base->len; i++)
    {
      const FgScope *run = g_ptr_array_index (base, i);

      view.end_ns = MAX (view.end_ns, fg_selection_get_bounds (run->selection, run->profile).end_ns);
    }
  return view;
}

/* Adds nothing if the profile has nothing for the view. @title: (nullable): NULL for the view's own */
static gboolean
add_view (const Output *out, const FgTableRequest *request, FgPictureKind kind, const char *title,
          GError **error)
{
  static const char *const ids[] = {
    [FG_PICTURE_FLAME] = "flame", [FG_PICTURE_CHART] = "chart", [FG_PICTURE_HISTOGRAM] = "histogram"
  };
  FgPictureOptions options = { kind, choose_view (request),
                               .frame_divisor = fg_count_averaged_frames (request->scope),
                               .is_compact = TRUE };
  g_autoptr (FgPicture) picture = fg_picture_new (request, &options, NULL);

  if (picture == NULL)
    return TRUE;

  FgReportChart *chart =
      fg_report_add_chart (out->report, ids[kind], title != NULL ? title : fg_picture_get_title (picture));
  return draw_looks (out, chart, draw_picture, picture, error);
}

/* Returns: (transfer none) (nullable): the worst of the hitches that a function caused. */
static const FgHitch *
find_worst_hitch (const GArray *hitches)
{
  const FgHitch *worst = NULL;

  for (guint i = 0; i < hitches->len; i++)
    {
      const FgHitch *hitch = &g_array_index (hitches, FgHitch, i);

      if (hitch->cause.kind == FG_CAUSE_FUNCTION && (worst == NULL || hitch->excess_ns > worst->excess_ns))
        worst = hitch;
    }
  return worst;
}

/* A hitch is too short to show in the flame graph of many frames, so the worst one gets its own. */
static gboolean
add_flame (const Output *out, const FgTableRequest *request, GError **error)
{
  const FgScope *scope = request->scope;
  g_autoptr (GArray) hitches = fg_hitches_find (scope);
  const FgHitch *worst = find_worst_hitch (hitches);

  if (worst == NULL || request->comparison.base != NULL || fg_selection_count_frames (scope->selection) < 2)
    return add_view (out, request, FG_PICTURE_FLAME, NULL, error);

  FgSelection *frame = fg_selection_new_frames (scope->frames, worst->frame, worst->frame);
  g_auto (FgTableRequest) narrowed = { fg_scope_with_selection (scope, frame) };
  g_autofree char *title =
      g_strdup_printf (_ ("What ran in the worst hitch, frame %lu"), (gulong) worst->frame + 1);
  return add_view (out, &narrowed, FG_PICTURE_FLAME, title, error);
}

/* Draws a profile, or a comparison if @request has one. Its table options are ignored. */
gboolean
fg_report_draw_charts (FgReport *self, const FgTableRequest *request, FgReportFormat format, GError **error)
{
  const FgScope *scope = request->scope;
  const FgTableRequest plain = { request->scope, .comparison = request->comparison };
  const Output out = { self, format };
  /* Racks, mods and probes have their own tables, and no stacks to speak of. */
  gboolean has_flame = scope->profile->audience == NULL && fg_request_has_calls (request);
  gboolean has_histogram = fg_selection_count_frames (scope->selection) >= FEWEST_FOR_HISTOGRAM
                           && (request->comparison.base != NULL || !fg_request_has_calls (request));

  return add_view (&out, &plain, FG_PICTURE_CHART, NULL, error)
         && (!has_flame || add_flame (&out, &plain, error))
         && (!has_histogram || add_view (&out, &plain, FG_PICTURE_HISTOGRAM, NULL, error));
}

static GBytes *
draw_study (gpointer picture, const FgSheetOptions *sheet, GError **error)
{
  return fg_study_picture_draw (picture, sheet, error);
}

gboolean
fg_report_draw_study_charts (FgReport *self, const FgStudy *study, FgReportFormat format, GError **error)
{
  static const char *const ids[] = { [FG_STUDY_CHART_FIGURES] = "figures",
                                     [FG_STUDY_CHART_PERCENTILES] = "percentiles",
                                     [FG_STUDY_CHART_STEPS] = "steps" };

  for (FgStudyChart kind = 0; kind < FG_STUDY_N_CHARTS; kind++)
    if (fg_study_has_chart (study, kind)
        && !draw_looks (&(Output){ self, format },
                        fg_report_add_chart (self, ids[kind], fg_study_chart_get_title (study, kind)),
                        draw_study, &(FgStudyPicture){ study, kind }, error))
      return FALSE;
  return TRUE;
}
