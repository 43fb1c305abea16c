#include "fg-row-selection.h"

#define ROWS_A_STEP 30
/* With this many rows, GTK has built all the cells that it ever will. */
#define ROWS_WITH_CELLS 210

struct _FgRowSelection
{
  GObject parent_instance;

  GListModel *list;
  guint n_items;       /* that have been let through */
  GtkBitset *selected; /* positions in @list, even those held back */
};

static GType
get_item_type (GListModel *model)
{
  return FG_TYPE_ROW_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  return FG_ROW_SELECTION (model)->n_items;
}

static gpointer
get_item (GListModel *model, guint position)
{
  FgRowSelection *self = FG_ROW_SELECTION (model);

  return position < self->n_items ? g_list_model_get_item (self->list, position) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  return gtk_bitset_contains (FG_ROW_SELECTION (model)->selected, position);
}

static GtkBitset *
get_selection_in_range (GtkSelectionModel *model, guint position, guint n_items)
{
  return gtk_bitset_copy (FG_ROW_SELECTION (model)->selected);
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  FgRowSelection *self = FG_ROW_SELECTION (model);
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, g_list_model_get_n_items (self->list));
  g_autoptr (GtkBitset) changes = gtk_bitset_copy (selected);

  gtk_bitset_difference (changes, self->selected);
  gtk_bitset_intersect (changes, all);
  /* A mask of all that the view knows means the rows held back too. */
  if (gtk_bitset_get_size (mask) < self->n_items)
    gtk_bitset_intersect (changes, mask);
  gtk_bitset_difference (self->selected, changes);

  guint first = gtk_bitset_get_minimum (changes);
  if (first < self->n_items)
    gtk_selection_model_selection_changed (model, first,
                                           MIN (gtk_bitset_get_maximum (changes) + 1, self->n_items) - first);
  return TRUE;
}

static gboolean
select_all (GtkSelectionModel *model)
{
  g_autoptr (GtkBitset) all =
      gtk_bitset_new_range (0, g_list_model_get_n_items (FG_ROW_SELECTION (model)->list));

  return set_selection (model, all, all);
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->get_selection_in_range = get_selection_in_range;
  iface->set_selection = set_selection;
  iface->select_all = select_all;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (FgRowSelection, fg_row_selection, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL, selection_model_init))

static void
fg_row_selection_finalize (GObject *object)
{
  g_object_unref (FG_ROW_SELECTION (object)->list);
  gtk_bitset_unref (FG_ROW_SELECTION (object)->selected);
  G_OBJECT_CLASS (fg_row_selection_parent_class)->finalize (object);
}

static void
fg_row_selection_class_init (FgRowSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fg_row_selection_finalize;
}

static void
fg_row_selection_init (FgRowSelection *self)
{
  self->selected = gtk_bitset_new_empty ();
}

gboolean
fg_row_selection_holds_back (FgRowSelection *self)
{
  return self->n_items < g_list_model_get_n_items (self->list);
}

static void
set_n_items (FgRowSelection *self, guint n_items)
{
  guint old_count = self->n_items;
  guint kept = MIN (old_count, n_items);

  self->n_items = n_items;
  if (old_count != n_items)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, old_count - kept, n_items - kept);
}

/* Call it once a frame, for as long as rows are held back. */
void
fg_row_selection_let_more_through (FgRowSelection *self)
{
  guint n_rows = g_list_model_get_n_items (self->list);

  set_n_items (self, self->n_items >= ROWS_WITH_CELLS ? n_rows : MIN (n_rows, self->n_items + ROWS_A_STEP));
}

/* Takes back all but the first rows, so that a table that is about to be replaced is not torn down at once.
 */
void
fg_row_selection_hold_back (FgRowSelection *self)
{
  set_n_items (self, MIN (self->n_items, 2 * ROWS_A_STEP));
}

/* The list grows and shrinks only at its end. */
static void
on_items_changed (FgRowSelection *self)
{
  gtk_bitset_remove_range_closed (self->selected, g_list_model_get_n_items (self->list), G_MAXINT);
  fg_row_selection_let_more_through (self);
}

/* @list must be empty. Returns: (transfer full) */
FgRowSelection *
fg_row_selection_new (FgRowList *list)
{
  FgRowSelection *self = g_object_new (FG_TYPE_ROW_SELECTION, NULL);

  self->list = G_LIST_MODEL (g_object_ref (list));
  g_signal_connect_object (list, "items-changed", G_CALLBACK (on_items_changed), self, G_CONNECT_SWAPPED);
  return self;
}
