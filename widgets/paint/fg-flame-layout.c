/* Where the boxes of a flame graph are. */
#include "fg-paint-flame.h"
#include "fg-timeline-links.h"

/* In pixels. Siblings that are narrower merge into a filler: a blank would look like their caller's self
 * time. */
#define NARROWEST_BOX 1.0
#define NARROWEST_FILLER 0.5
/* A function is part of the trunk if this share of all the time passes through it. */
#define TRUNK_SHARE 0.9
/* In a hitch it is less, as the way down to the cause says little. */
#define HITCH_TRUNK_SHARE (2.0 / 3)

static gboolean
has_path (const FgCallTree *tree, guint32 node, guint32 call_node)
{
  const FgCallNode *calls = tree->profile->nodes;

  for (; node != FG_NONE; node = tree->nodes[node].parent, call_node = calls[call_node].parent)
    if (calls[call_node].depth == 0 || calls[call_node].symbol != tree->nodes[node].symbol)
      return FALSE;
  return calls[call_node].depth == 0;
}

/* Returns: the node of the selected hitch's cause, or FG_NONE. Where the tree was reshaped, so that the
 * cause's call path is not in it, that is the function's widest node. */
guint32
fg_flame_find_cause (const FgPaintState *state, const FgCallTree *tree)
{
  const FgHitch *hitch = fg_timeline_find_hitch (state);
  guint32 call_node = hitch != NULL ? hitch->cause.call.node : FG_NONE;
  guint32 widest = FG_NONE;

  if (call_node == FG_NONE || tree->profile != state->scope->profile)
    return FG_NONE;
  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      if (tree->nodes[i].symbol != tree->profile->nodes[call_node].symbol)
        continue;
      if (state->direction == FG_TOP_DOWN && has_path (tree, i, call_node))
        return i;
      if (widest == FG_NONE || tree->nodes[i].width > tree->nodes[widest].width)
        widest = i;
    }
  return widest;
}

/* Returns: how many of the first nodes to fold into one row, or 0. The trunk's last function keeps its own
 * row, as it is where the time goes, and so does a hitch's cause. */
guint32
fg_flame_count_trunk (const FgPaintState *state, const FgCallTree *tree)
{
  guint32 cause = fg_flame_find_cause (state, tree);
  double share = cause != FG_NONE ? HITCH_TRUNK_SHARE : TRUNK_SHARE;
  guint32 count = 0;

  if (state->direction != FG_TOP_DOWN)
    return 0;
  while (count != cause && count + 1 < tree->n_nodes && tree->nodes[count + 1].parent == count
         && tree->nodes[count + 1].width >= share * tree->width)
    count++;
  return count >= 2 ? count : 0;
}

static void
add_box (GArray *boxes, guint32 node, guint32 row, double left, double right, guint32 n_folded)
{
  FgFlameBox box = { node, row, floor (left), MAX (floor (right) - floor (left), 1), n_folded };

  g_array_append_val (boxes, box);
}

/* Merges @first with its later siblings, which are no wider, as far as they are of its track.
 * @scale: pixels for each unit of width. @x: (inout). Returns: the last node within the filler. */
static guint32
add_filler (GArray *boxes, const FgCallTree *tree, guint32 first, guint32 row, double scale, double *x)
{
  const FgCallTreeNode *nodes = tree->nodes;
  FgFlameBox filler = { .node = first, .row = row, .x = floor (*x) };
  guint32 end = first;

  for (; end < tree->n_nodes && nodes[end].depth >= nodes[first].depth
         && nodes[end].track == nodes[first].track;
       end++)
    if (nodes[end].depth == nodes[first].depth && nodes[end].width > 0)
      {
        filler.n_merged++;
        filler.merged_width += nodes[end].width;
      }
  *x += filler.merged_width * scale;
  filler.width = MAX (floor (*x + 1e-6) - filler.x, 1);
  if (filler.merged_width * scale >= NARROWEST_FILLER || floor (*x) > filler.x)
    g_array_append_val (boxes, filler);
  return end - 1;
}

/**
 * fg_flame_lay_out:
 * @zoomed: the node that fills @width, or FG_NONE for the whole tree
 * @n_folded: from fg_flame_count_trunk(); a zoomed graph is never folded
 *
 * Returns: (transfer full) (element-type FgFlameBox): the boxes that can be seen, depth first
 */
GArray *
fg_flame_lay_out (const FgCallTree *tree, guint32 zoomed, guint32 n_folded, double width)
{
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (FgFlameBox));
  g_autofree double *next_x = g_new0 (double, tree->n_nodes + 2);     /* by depth */
  g_autofree guint32 *next_row = g_new0 (guint32, tree->n_nodes + 2); /* likewise */
  double shown = zoomed != FG_NONE ? tree->nodes[zoomed].width : tree->width;
  guint32 top_depth = zoomed != FG_NONE ? tree->nodes[zoomed].depth + 1 : 0;

  if (!(shown > 0))
    return boxes;
  if (zoomed != FG_NONE)
    n_folded = 0;
  add_box (boxes, FG_NONE, 0, 0, width, 0);
  g_array_set_size (boxes, top_depth + 1);
  for (guint32 node = zoomed; node != FG_NONE; node = tree->nodes[node].parent)
    g_array_index (boxes, FgFlameBox, tree->nodes[node].depth + 1) =
        (FgFlameBox){ node, tree->nodes[node].depth + 1, 0, width, 0 };
  next_row[top_depth] = top_depth + 1;
  for (guint32 i = zoomed + 1; i < tree->n_nodes && tree->nodes[i].depth >= top_depth; i++)
    {
      const FgCallTreeNode *node = &tree->nodes[i];
      gboolean is_in_trunk = i < n_folded;
      guint32 row = is_in_trunk ? 1 : next_row[node->depth];

      if (!is_in_trunk && !(node->width / shown * width >= NARROWEST_BOX))
        {
          i = add_filler (boxes, tree, i, row, width / shown, &next_x[node->depth]);
          continue;
        }

      double left = next_x[node->depth + 1] = next_x[node->depth];
      double right = next_x[node->depth] = left + node->width / shown * width;
      next_row[node->depth + 1] = row + 1;
      if (!is_in_trunk || i == 0)
        add_box (boxes, i, row, left, right + 1e-6, is_in_trunk ? n_folded : 0);
    }
  return boxes;
}
