#include "fg-paint-flame.h"

#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-paint-shared.h"
#include "fg-selection-text.h"

#define NARROWEST_BOX 0.5
#define SLIGHT_CHANGE 0.01

static void
add_box (GArray *boxes, guint32 node, guint32 row, double left, double right)
{
  FgFlameBox box = { node, row, floor (left), MAX (floor (right) - floor (left), 1) };

  g_array_append_val (boxes, box);
}

/**
 * fg_flame_lay_out:
 * @zoomed: the node that fills @width, or FG_NONE for the whole tree
 *
 * Returns: (transfer full) (element-type FgFlameBox): the boxes that are wide enough to see, depth first
 */
GArray *
fg_flame_lay_out (const FgCallTree *tree, guint32 zoomed, double width)
{
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (FgFlameBox));
  g_autofree double *next_x = g_new0 (double, tree->n_nodes + 2); /* by depth */
  double shown = zoomed != FG_NONE ? tree->nodes[zoomed].width : tree->width;
  guint32 top_depth = zoomed != FG_NONE ? tree->nodes[zoomed].depth + 1 : 0;

  if (!(shown > 0))
    return boxes;
  add_box (boxes, FG_NONE, 0, 0, width);
  g_array_set_size (boxes, top_depth + 1);
  for (guint32 node = zoomed; node != FG_NONE; node = tree->nodes[node].parent)
    g_array_index (boxes, FgFlameBox, tree->nodes[node].depth + 1) =
        (FgFlameBox){ node, tree->nodes[node].depth + 1, 0, width };
  for (guint32 i = zoomed + 1; i < tree->n_nodes && tree->nodes[i].depth >= top_depth; i++)
    {
      const FgCallTreeNode *node = &tree->nodes[i];
      double left = next_x[node->depth + 1] = next_x[node->depth];
      double right = next_x[node->depth] = left + node->width / shown * width;

      if (right - left >= NARROWEST_BOX)
        add_box (boxes, i, node->depth + 1, left, right + 1e-6);
    }
  return boxes;
}

/* Returns: (transfer full): a node's width as time, or as samples where the profile has no times. */
char *
fg_flame_format_width (const FgCallTree *tree, double width)
{
  gulong count = (gulong) MIN (width, 4e9);

  if (!isnan (tree->denominators.busy_ns))
    return fg_format_duration (width);
  return g_strdup_printf (ngettext ("%.0f sample", "%.0f samples", count), width);
}

/* Orange against blue, which the colour-blind can tell apart, and the label has the sign as well. */
static void
paint_change (FgCanvas *canvas, const FgPaintState *state, const FgCallTree *tree, const FgCallTreeNode *node,
              double base, FgBox box)
{
  double change = node->width - base;
  gboolean is_slight = fabs (change) < SLIGHT_CHANGE * tree->width;
  g_autofree char *size = fg_format_duration (fabs (change));
  const char *sign = change > 0 ? "+" : "−";
  g_autofree char *amount = is_slight ? NULL : g_strconcat (sign, size, NULL);
  double strength = is_slight ? 0 : 0.25 + 0.75 * fabs (change) / fmax (node->width, base);

  fg_paint_function (canvas, state, node->symbol,
                     fg_color_mix (0xdeddda, change > 0 ? 0xffa348 : 0x62a0ea, strength), box, amount);
}

static char *
dup_heading (const FgPaintState *state, const FgCallTree *tree, gboolean shows_change)
{
  g_autofree char *amount = fg_flame_format_width (tree, tree->width);

  /* Translators: the top row of a flame graph */
  static const char *const directions[] = { N_ ("All functions"), N_ ("Bottom-up"), N_ ("Callers"),
                                            N_ ("Callees") };

  if (!shows_change)
    return g_strconcat (_ (directions[state->direction]), " · ", amount, NULL);
  return g_strdup_printf (state->baseline != NULL
                              ? _ ("%s · against the baseline: orange is slower, blue faster")
                              : _ ("%s · against usual frames: orange is slower, blue faster"),
                          amount);
}

/* @base: (nullable) (array): each node's width in what it is compared with */
void
fg_paint_flame (FgCanvas *canvas, const FgPaintState *state, const FgCallTree *tree, const double *base,
                const GArray *boxes)
{
  g_autofree char *selection = fg_selection_dup_description (state->scope->selection, state->scope->frames);
  g_autofree char *whole = dup_heading (state, tree, base != NULL);
  /* Translators: such as "Frames 12–14" */
  g_autofree char *empty_label = g_strdup_printf (_ ("%s: no time in any function"), selection);

  if (boxes->len == 0)
    fg_canvas_write_message (canvas, empty_label);
  for (guint i = 0; i < boxes->len; i++)
    {
      const FgFlameBox *flame = &g_array_index (boxes, FgFlameBox, i);
      FgBox box = { flame->x, flame->row * canvas->row_height - state->scroll_y, flame->width,
                    canvas->row_height };

      if (box.y + box.height < 0 || box.y > canvas->height)
        continue;
      if (flame->node != FG_NONE)
        {
          guint32 symbol = tree->nodes[flame->node].symbol;

          if (base != NULL)
            paint_change (canvas, state, tree, &tree->nodes[flame->node], base[flame->node], box);
          else
            fg_paint_function (canvas, state, symbol, fg_color_for_symbol (&tree->profile->symbols[symbol]),
                               box, NULL);
          continue;
        }
      box.height -= 1;
      fg_canvas_fill (canvas, box, canvas->palette->header);
      fg_canvas_write (canvas, whole, (FgBox){ 4, box.y, box.width - 8, box.height }, FG_ALIGN_START,
                       canvas->palette->text);
    }
}
