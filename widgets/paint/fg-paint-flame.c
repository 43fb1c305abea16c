#include "fg-paint-flame.h"

#include <glib/gi18n.h>

#include "fg-call-tree-steps.h"
#include "fg-format.h"
#include "fg-paint-shared.h"
#include "fg-selection-text.h"

#define NARROWEST_OUTLINE 6
#define LABEL_PADDING 24
#define SLIGHT_CHANGE 0.01

static char *
format_amount (const FgFlame *flame, double width)
{
  double amount = width / flame->frame_divisor;

  if (!isnan (flame->tree->denominators.busy_ns))
    return fg_format_duration (amount);
  if (flame->frame_divisor != 1)
    return g_strdup_printf (_ ("%.2f samples"), amount);
  return g_strdup_printf (ngettext ("%.0f sample", "%.0f samples", (gulong) MIN (amount, 4e9)), amount);
}

/* Returns: (transfer full): a node's width as time, or as samples where the profile has no times. */
char *
fg_flame_format_width (const FgFlame *flame, double width)
{
  g_autofree char *amount = format_amount (flame, width);

  if (flame->is_per_second)
    /* Translators: such as "125 ms per second" */
    return g_strdup_printf (_ ("%s per second"), amount);
  /* Translators: such as "1.25 ms per frame" */
  return flame->frame_divisor != 1 ? g_strdup_printf (_ ("%s per frame"), amount) : g_steal_pointer (&amount);
}

/* Returns: (transfer full) (nullable): such as "ProfilerStep#…", if @node stands for several steps. */
char *
fg_flame_dup_step_name (const FgPaintState *state, const FgFlame *flame, guint32 node)
{
  const FgCallTreeNode *step = &flame->tree->nodes[node];
  const char *name = flame->tree->profile->symbols[step->symbol].name;
  gsize stem = fg_step_name_measure_stem (name);

  if (stem == 0 || !(fg_call_tree_get_figures (flame->tree, step).calls > 1) || flame->base != NULL
      || state->direction != FG_TOP_DOWN)
    return NULL;
  return g_strdup_printf ("%.*s…", (int) stem, name);
}

/* Returns: (transfer full) */
char *
fg_flame_dup_filler_name (const FgFlameBox *filler)
{
  return g_strdup_printf (
      ngettext ("%u function too small to draw", "%u functions too small to draw", filler->n_merged),
      filler->n_merged);
}

/* Orange against blue, which the colour-blind can tell apart, and the label has the sign as well.
 * @amount: (out) (transfer full) (nullable) */
static FgColor
describe_change (const FgCanvas *canvas, const FgFlame *flame, guint32 node, char **amount)
{
  static const FgColor colors[2][3] = { { 0xdeddda, 0xffa348, 0x62a0ea }, { 0x3c3c40, 0xa8560a, 0x1f5fae } };
  const FgColor *color = colors[canvas->palette->is_dark];
  double width = flame->tree->nodes[node].width;
  double change = width - flame->base[node];

  *amount = NULL;
  if (fabs (change) < SLIGHT_CHANGE * flame->tree->width)
    return color[0];

  g_autofree char *size = format_amount (flame, fabs (change));
  *amount = g_strconcat (change > 0 ? "+" : "−", size, NULL);
  return fg_color_mix (color[0], color[change > 0 ? 1 : 2],
                       0.25 + 0.75 * fabs (change) / fmax (width, flame->base[node]));
}

/* Returns: (transfer full) (nullable): the figure for @box, if it leaves room for the whole of @name. */
static char *
dup_fitting_amount (FgCanvas *canvas, const FgFlame *flame, guint32 node, const char *name, FgBox box)
{
  if (box.width < 4 * LABEL_PADDING)
    return NULL;

  g_autofree char *amount = format_amount (flame, flame->tree->nodes[node].width);
  double needed = fg_canvas_measure (canvas, name) + fg_canvas_measure (canvas, amount) + LABEL_PADDING;
  return needed <= box.width ? g_steal_pointer (&amount) : NULL;
}

static void
paint_node (FgCanvas *canvas, const FgPaintState *state, const FgFlame *flame, guint32 node, FgBox box)
{
  guint32 id = flame->tree->nodes[node].symbol;
  const FgSymbol *symbol = &flame->tree->profile->symbols[id];
  g_autofree char *step_name = fg_flame_dup_step_name (state, flame, node);
  const char *name = step_name != NULL ? step_name : symbol->name;
  g_autofree char *amount = NULL;
  FgColor color = fg_get_symbol_color (canvas->palette, symbol);

  if (flame->base != NULL)
    color = describe_change (canvas, flame, node, &amount);
  else
    amount = dup_fitting_amount (canvas, flame, node, name, box);
  fg_paint_named_function (canvas, state, id, name, color, box, amount);
}

/* Names as many of the innermost functions as fit. The row is tinted if it hides the focus or a match. */
static void
paint_trunk (FgCanvas *canvas, const FgPaintState *state, const FgFlame *flame, guint32 count, FgBox box)
{
  const FgPalette *palette = canvas->palette;
  g_autoptr (GString) path = g_string_new (NULL);
  gboolean is_full = FALSE;
  gboolean is_marked = FALSE;

  for (guint32 node = count; node-- > 0;)
    {
      guint32 symbol = flame->tree->nodes[node].symbol;

      is_marked |= symbol == state->focus || (state->matches != NULL && state->matches[symbol]);
      if (is_full)
        continue;

      g_autofree char *step_name = fg_flame_dup_step_name (state, flame, node);
      const char *name = step_name != NULL ? step_name : flame->tree->profile->symbols[symbol].name;
      g_autofree char *longer = g_strconcat (name, path->len > 0 ? " › " : "", path->str, NULL);
      is_full = path->len > 0 && fg_canvas_measure (canvas, longer) > box.width - 2 * LABEL_PADDING;
      if (is_full)
        g_string_prepend (path, "… › ");
      else
        g_string_assign (path, longer);
    }
  box.height -= 1;
  fg_canvas_fill (canvas, box, fg_color_mix (palette->grid, palette->accent, is_marked ? 0.3 : 0));

  double middle = box.y + box.height / 2;
  fg_canvas_fill_triangle (canvas, (const double[]){ 6, middle - 4, 11, middle, 6, middle + 4 },
                           palette->dim_text);
  fg_canvas_write (canvas, path->str, (FgBox){ 16, box.y, box.width - 20, box.height }, FG_ALIGN_START,
                   palette->text);
}

/* Returns: whether the focus or a match is among a filler's functions or their callees. */
static gboolean
hides_marked (const FgPaintState *state, const FgCallTree *tree, guint32 first)
{
  const FgCallTreeNode *nodes = tree->nodes;

  if (state->focus == FG_NONE && state->matches == NULL)
    return FALSE;
  for (guint32 i = first; i < tree->n_nodes && nodes[i].depth >= nodes[first].depth; i++)
    if (nodes[i].symbol == state->focus || (state->matches != NULL && state->matches[nodes[i].symbol]))
      return TRUE;
  return FALSE;
}

/* Like the trunk, it is tinted if it hides the focus or a match. */
static void
paint_filler (FgCanvas *canvas, const FgPaintState *state, const FgFlame *flame, const FgFlameBox *filler,
              FgBox box)
{
  const FgPalette *palette = canvas->palette;
  FgColor grey = fg_color_mix (palette->background, palette->dim_text, 0.35);

  box.height -= 1;
  fg_canvas_fill (
      canvas, box,
      fg_color_mix (grey, palette->accent, hides_marked (state, flame->tree, filler->node) ? 0.4 : 0));
  if (box.width < 2 * LABEL_PADDING)
    return;

  g_autofree char *name = fg_flame_dup_filler_name (filler);
  fg_canvas_write (canvas, name, (FgBox){ box.x + 4, box.y, box.width - 8, box.height }, FG_ALIGN_START,
                   palette->text);
}

static void
paint_heading (FgCanvas *canvas, const FgPaintState *state, const FgFlame *flame, FgBox box)
{
  /* Translators: the top row of a flame graph */
  static const char *const directions[] = { N_ ("All functions"), N_ ("Bottom-up"), N_ ("Callers"),
                                            N_ ("Callees") };
  g_autofree char *amount = fg_flame_format_width (flame, flame->tree->width);
  g_autofree char *text = NULL;

  if (flame->base == NULL)
    text = g_strconcat (_ (directions[state->direction]), " · ", amount, NULL);
  else
    text = g_strdup_printf (state->baseline != NULL
                                ? _ ("%s · against the baseline: orange is slower, blue faster")
                                : _ ("%s · against usual frames: orange is slower, blue faster"),
                            amount);
  box.height -= 1;
  fg_canvas_fill (canvas, box, canvas->palette->header);
  fg_canvas_write (canvas, text, (FgBox){ 4, box.y, box.width - 8, box.height }, FG_ALIGN_START,
                   canvas->palette->text);
}

void
fg_paint_flame (FgCanvas *canvas, const FgPaintState *state, const FgFlame *flame)
{
  g_autofree char *selection = fg_selection_dup_description (state->scope->selection, state->scope->frames);
  /* Translators: such as "Frames 12–14" */
  g_autofree char *empty_label = g_strdup_printf (_ ("%s: no time in any function"), selection);
  guint32 cause = fg_flame_find_cause (state, flame->tree);
  FgBox outline = { 0 };

  if (flame->boxes->len == 0)
    fg_canvas_write_message (canvas, empty_label);
  for (guint i = 0; i < flame->boxes->len; i++)
    {
      const FgFlameBox *place = &g_array_index (flame->boxes, FgFlameBox, i);
      FgBox box = { place->x, place->row * canvas->row_height - state->scroll_y, place->width,
                    canvas->row_height };

      if (box.y + box.height < 0 || box.y > canvas->height)
        continue;
      if (place->node == FG_NONE)
        paint_heading (canvas, state, flame, box);
      else if (place->n_folded > 0)
        paint_trunk (canvas, state, flame, place->n_folded, box);
      else if (place->n_merged > 0)
        paint_filler (canvas, state, flame, place, box);
      else
        paint_node (canvas, state, flame, place->node, box);
      if (cause != FG_NONE && place->node == cause)
        outline = (FgBox){ box.x, box.y - 2, MAX (box.width, NARROWEST_OUTLINE), box.height + 3 };
    }
  if (outline.width > 0)
    fg_canvas_outline (canvas, outline, 3, canvas->palette->grades[FG_FRAME_OVER_TWICE]);
}
