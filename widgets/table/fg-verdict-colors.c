#include "fg-verdict-colors.h"

#include "fg-plot.h"

#define DIM_ALPHA 0.6f

/* Orange and blue as in the flame graph, in shades that small text is legible in. By FgPalette.is_dark. */
static const char *const worse_colors[] = { "#a34700", "#ffbe4d" };
static const char *const better_colors[] = { "#1a5fb4", "#99c1f1" };

/* Changes @color, that of plain text, to that of this cell. */
void
fg_color_by_verdict (const FgTable *table, guint row, guint column, GdkRGBA *color)
{
  static const char *const worse[] = { "slower", "new", NULL };
  static const char *const better[] = { "faster", "gone", NULL };
  guint verdict_column = 0;

  if (!fg_table_find_column (table, "verdict", &verdict_column))
    return;

  const char *verdict = fg_table_get_cell (table, row, verdict_column).text;
  if (verdict == NULL)
    return;

  gboolean is_verdict = column == verdict_column;
  gboolean shows_change = is_verdict || fg_table_get_column (table, column)->kind == FG_COLUMN_CHANGE;
  gboolean is_dark = fg_plot_get_palette ()->is_dark;
  if (shows_change && g_strv_contains (worse, verdict))
    gdk_rgba_parse (color, worse_colors[is_dark]);
  else if (shows_change && g_strv_contains (better, verdict))
    gdk_rgba_parse (color, better_colors[is_dark]);
  else if (g_str_equal (verdict, "same") || (shows_change && g_str_equal (verdict, "cannot tell")))
    color->alpha *= DIM_ALPHA;
}
