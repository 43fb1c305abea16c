#include "fg-flat-profile.h"

#include <glib/gi18n.h>

#include "fg-interrupt.h"
#include "fg-key-sort.h"

/* Returns: what stands for the function, group or file that @member belongs to. Its texts are @member's. */
FgSymbol
fg_symbol_for_grouping (const FgSymbol *member, FgGrouping grouping)
{
  if (grouping == FG_BY_GROUP)
    return (FgSymbol){ .name = member->group != NULL ? member->group : NC_ ("name", "(none)"),
                       .group = member->group };
  if (grouping == FG_BY_FILE)
    return (FgSymbol){ .name = member->file != NULL ? member->file : NC_ ("name", "(none)"),
                       .file = member->file,
                       .group = member->family != NULL ? member->group : NULL };
  return *member;
}

/* Gives each interned string, NULL included, a number from 1. */
static guint32
number_text (GHashTable *numbers, const char *text)
{
  guint32 number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, text));

  if (number == 0)
    {
      number = g_hash_table_size (numbers) + 1;
      g_hash_table_insert (numbers, (gpointer) text, GUINT_TO_POINTER (number));
    }
  return number;
}

typedef struct
{
  guint32 times_on_path;
  gboolean has_container;
} RowState;

/* With many functions, finding a row and adding to it are each a cache miss. So a call path waits in a queue:
 * for its first half while the row's number is fetched, and for the second while the row is. */
#define QUEUE_LENGTH 16

typedef struct
{
  guint32 symbol;
  guint32 depth;
  guint32 row; /* from half way; FG_NONE if it has none */
  FgFigures figures;
} Addition;

/* It is given call paths depth first. */
typedef struct
{
  const FgProfile *profile;
  FgGrouping grouping;
  GArray *rows;
  guint32 *row_of; /* by symbol: its row + 1, once known */
  GHashTable *text_numbers;
  FgPairMap rows_by_key;
  RowState *states; /* by row; there are no more rows than symbols */
  FgVector path;    /* guint32: the row at each depth, or FG_NONE */
  Addition queue[QUEUE_LENGTH];
  gsize n_queued; /* so far */
} Flattener;

static Flattener
make_flattener (const FgProfile *profile, FgGrouping grouping)
{
  return (Flattener){ profile,
                      grouping,
                      g_array_new (FALSE, FALSE, sizeof (FgFlatRow)),
                      g_new0 (guint32, profile->n_symbols + 1),
                      g_hash_table_new (NULL, NULL),
                      .states = g_new0 (RowState, profile->n_symbols + 1),
                      .path = FG_VECTOR_INIT (guint32) };
}

static FgFigures *
get_figures (const Flattener *self, guint32 row)
{
  return &g_array_index (self->rows, FgFlatRow, row).figures;
}

static guint32
find_row (Flattener *self, guint32 id)
{
  const FgSymbol *symbol = &self->profile->symbols[id];
  guint32 row = self->rows->len;

  if (self->row_of[id] != 0)
    return self->row_of[id] - 1;
  if (fg_symbol_is_container (symbol)
      && (self->grouping == FG_BY_FUNCTION || (self->grouping == FG_BY_FILE && symbol->file == NULL)))
    return FG_NONE;
  /* Two mods may each have an init.lua, but one source file may hold several packages' code. */
  if (self->grouping != FG_BY_FUNCTION)
    {
      gboolean tells_groups_apart = self->grouping == FG_BY_GROUP || symbol->family != NULL;
      guint32 group = tells_groups_apart ? number_text (self->text_numbers, symbol->group) : 0;
      guint32 file = self->grouping == FG_BY_FILE ? number_text (self->text_numbers, symbol->file) : 0;

      row = fg_pair_map_intern (&self->rows_by_key, group, file, row);
    }
  if (row == self->rows->len)
    {
      FgFlatRow fresh = { id, FG_FIGURES_INIT };

      g_array_append_val (self->rows, fresh);
    }
  self->states[row].has_container |= fg_symbol_is_container (symbol);
  self->row_of[id] = row + 1;
  return row;
}

static void
fetch_row (Flattener *self, Addition *addition)
{
  addition->row = find_row (self, addition->symbol);
  if (addition->row == FG_NONE)
    return;

  FgFigures *sum = get_figures (self, addition->row);
  __builtin_prefetch (&self->states[addition->row]);
  __builtin_prefetch (&sum->self_ns);
  __builtin_prefetch (&sum->total_samples);
  __builtin_prefetch (&sum->max_load);
}

static void
apply (Flattener *self, const Addition *addition)
{
  RowState *states = self->states;
  guint32 row = addition->row;

  while (self->path.len > addition->depth)
    {
      guint32 left = FG_VECTOR_AT (&self->path, guint32, --self->path.len);

      if (left != FG_NONE)
        states[left].times_on_path--;
    }
  FG_VECTOR_PUSH (&self->path, guint32) = row;
  if (row != FG_NONE)
    fg_figures_add (get_figures (self, row), &addition->figures, states[row].times_on_path++ == 0);
}

static void
add_path (Flattener *self, guint32 symbol, guint32 depth, const FgFigures *own)
{
  Addition *slot = &self->queue[self->n_queued % QUEUE_LENGTH];

  __builtin_prefetch (&self->row_of[symbol]);
  if (self->n_queued >= QUEUE_LENGTH / 2)
    fetch_row (self, &self->queue[(self->n_queued - QUEUE_LENGTH / 2) % QUEUE_LENGTH]);
  if (self->n_queued >= QUEUE_LENGTH)
    apply (self, slot);
  slot->symbol = symbol;
  slot->depth = depth;
  slot->figures = *own;
  self->n_queued++;
}

/* Returns: (transfer full) (element-type FgFlatRow) */
static GArray *
finish_flattener (Flattener *self)
{
  for (gsize i = self->n_queued - MIN (self->n_queued, QUEUE_LENGTH / 2); i < self->n_queued; i++)
    fetch_row (self, &self->queue[i % QUEUE_LENGTH]);
  for (gsize i = self->n_queued - MIN (self->n_queued, QUEUE_LENGTH); i < self->n_queued; i++)
    apply (self, &self->queue[i % QUEUE_LENGTH]);
  for (guint32 row = 0; row < self->rows->len; row++)
    if (self->states[row].has_container)
      get_figures (self, row)->length_ns = NAN; /* stated inclusive times overlap, so they give no mean */
  g_free (self->row_of);
  g_hash_table_unref (self->text_numbers);
  fg_pair_map_clear (&self->rows_by_key);
  g_free (self->states);
  fg_vector_clear (&self->path);
  return self->rows;
}

/* Returns: (transfer full) (element-type FgFlatRow) */
GArray *
fg_call_tree_flatten (const FgCallTree *self, FgGrouping grouping)
{
  Flattener flattener = make_flattener (self->profile, grouping);

  for (guint32 i = 0; i < self->n_nodes && !fg_is_interrupted_at (i); i++)
    {
      const FgCallTreeNode *node = &self->nodes[i];
      FgFigures own = fg_call_tree_get_own_figures (self, node);

      add_path (&flattener, node->symbol, node->depth, &own);
    }
  return finish_flattener (&flattener);
}

/* By profile node. A link is a node, or 0 for none, as node 0 is a root. */
typedef struct
{
  guint32 first_child;
  guint32 next_sibling;
} Links;

/* Visits the nodes that a call tree would have, in its order. */
typedef struct
{
  const FgProfile *profile;
  FgNodeSums sums;
  Links *links;
  /* By node, and only where there are samples: what its callees add up to */
  guint64 *callees_ns;
  guint64 *callees_samples;
  FgVector pending; /* FgSortKey: a stack of nodes */
} Walk;

static void
link_nodes (Walk *self)
{
  g_auto (FgVector) listed = fg_node_sums_list (&self->sums, self->profile);

  for (gsize i = 0; i < listed.len; i++)
    {
      guint32 node = FG_VECTOR_AT (&listed, guint32, i);
      guint32 parent = self->profile->nodes[node].parent;

      self->links[node].next_sibling = self->links[parent].first_child;
      self->links[parent].first_child = node;
      if (self->callees_ns == NULL)
        continue;
      self->callees_ns[parent] += self->callees_ns[node] + fg_node_sums_get_time_ns (&self->sums, node);
      self->callees_samples[parent] += self->callees_samples[node] + self->sums.spans[node].count;
    }
}

/* Pushes the children of @parent, so that the widest is on top. Returns: the sum of their totals. */
static double
push_children (Walk *self, guint32 parent, FgLayer layer)
{
  gsize first = self->pending.len;
  double sum_ns = 0;

  for (guint32 node = self->links[parent].first_child; node != 0; node = self->links[node].next_sibling)
    {
      guint64 total_ns = fg_node_sums_get_time_ns (&self->sums, node)
                         + (layer == FG_LAYER_SAMPLES ? self->callees_ns[node] : 0);

      FG_VECTOR_PUSH (&self->pending, FgSortKey) = (FgSortKey){ total_ns, node };
      sum_ns += (double) total_ns;
    }
  if (self->pending.len - first < 2)
    return sum_ns;

  /* Of two that are equally wide, the earlier must be on top. */
  FgSortKey *children = &FG_VECTOR_AT (&self->pending, FgSortKey, first);
  gsize count = self->pending.len - first;
  for (gsize i = 0; i < count / 2; i++)
    {
      FgSortKey kept = children[i];

      children[i] = children[count - 1 - i];
      children[count - 1 - i] = kept;
    }
  fg_sort_keys (children, count);
  return sum_ns;
}

static void
walk_track (Walk *self, const FgTrack *track, Flattener *flattener, FgDenominators *denominators)
{
  push_children (self, track->root, track->layer);
  while (self->pending.len > 0 && !fg_is_interrupted_at (flattener->n_queued))
    {
      guint32 node = FG_VECTOR_AT (&self->pending, FgSortKey, --self->pending.len).item;
      FgFigures figures = fg_node_sums_get_figures (&self->sums, node, track->layer);
      double callees_ns = push_children (self, node, track->layer);

      if (track->layer == FG_LAYER_SAMPLES)
        {
          figures.total_ns += callees_ns;
          figures.total_samples = figures.self_samples + (double) self->callees_samples[node];
        }
      else
        figures.self_ns -= callees_ns;
      denominators->busy_ns = fg_add_known (denominators->busy_ns, figures.self_ns);
      denominators->samples = fg_add_known (denominators->samples, figures.self_samples);
      add_path (flattener, self->profile->nodes[node].symbol, self->profile->nodes[node].depth - 1, &figures);
    }
}

/* Buckets and containers need the call tree. */
gboolean
fg_can_flatten_spans (const FgProfile *profile, const guint8 *tracks)
{
  return !profile->has_containers && fg_find_figure_sets (profile, tracks, FG_TIMES_ONLY) == FG_FIGURES_TIMES;
}

/* Returns: (transfer full): what flattening fg_aggregate_full() gives, without the time and memory of the
 * tree. */
FgFlatProfile
fg_flatten_spans (FgProfile *profile, const FgSelection *selection, const guint8 *tracks, FgDetail detail,
                  FgGrouping grouping)
{
  gboolean has_samples = (fg_find_figure_sets (profile, tracks, FG_EVERY_FIGURE) & FG_FIGURES_SAMPLES) != 0;
  g_autofree Links *links = g_new0 (Links, profile->n_nodes + 1);
  g_autofree guint64 *callees_ns = has_samples ? g_new0 (guint64, profile->n_nodes + 1) : NULL;
  g_autofree guint64 *callees_samples = has_samples ? g_new0 (guint64, profile->n_nodes + 1) : NULL;
  Walk walk = { profile,         fg_node_sums_measure (profile, selection, tracks, detail),
                links,           callees_ns,
                callees_samples, FG_VECTOR_INIT (FgSortKey) };
  Flattener flattener = make_flattener (profile, grouping);
  FgDenominators denominators = { .busy_ns = NAN };

  link_nodes (&walk);
  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (tracks[i])
      walk_track (&walk, &profile->tracks[i], &flattener, &denominators);
  fg_vector_clear (&walk.pending);
  fg_node_sums_clear (&walk.sums);
  return (FgFlatProfile){ finish_flattener (&flattener), denominators,
                          fg_find_figure_sets (profile, tracks, detail) };
}
