#include "fg-plain-table.h"

#include <string.h>

#include "fg-format.h"

#define MAX_TEXT_CHARS 48

/* Each item of the list is a row's index as text, and each factory holds its column's index. */
#define COLUMN_KEY "fg-column"

struct _FgPlainTable
{
  AdwBin parent_instance;

  FgTable *table;      /* (nullable) */
  GtkColumnView *view; /* (nullable) */
  GHashTable *bound;   /* each GtkListItem that shows a cell → its column's index */
};

G_DEFINE_FINAL_TYPE (FgPlainTable, fg_plain_table, ADW_TYPE_BIN)

static guint row_activated_signal;

static guint
get_row (gconstpointer item)
{
  return (guint) g_ascii_strtoull (gtk_string_object_get_string ((GtkStringObject *) item), NULL, 10);
}

static guint
get_column (gpointer factory)
{
  return GPOINTER_TO_UINT (g_object_get_data (factory, COLUMN_KEY));
}

static void
show_cell (gpointer list_item, gpointer column_pointer, gpointer data)
{
  const FgTable *table = FG_PLAIN_TABLE (data)->table;
  guint row = get_row (gtk_list_item_get_item (list_item));
  guint column = GPOINTER_TO_UINT (column_pointer);
  const char *row_label = column == 0 ? fg_table_get_row (table, row)->label : NULL;
  GtkWidget *label = gtk_list_item_get_child (list_item);
  g_autofree char *text = row_label != NULL ? fg_escape_controls (row_label)
                                            : fg_format_cell (fg_table_get_cell (table, row, column),
                                                              fg_table_get_column (table, column));

  gtk_label_set_text (GTK_LABEL (label), text);
  /* A table that is wider than its pane shrinks each column to its least width, and then scrolls. */
  if (fg_table_get_column (table, column)->kind == FG_COLUMN_TEXT)
    gtk_label_set_width_chars (GTK_LABEL (label), (int) MIN (g_utf8_strlen (text, -1) + 2, MAX_TEXT_CHARS));
  gtk_widget_set_tooltip_text (label, g_utf8_strlen (text, -1) > MAX_TEXT_CHARS / 2 ? text : NULL);
}

static void
on_setup (FgPlainTable *self, GtkListItem *item, GtkListItemFactory *factory)
{
  gboolean is_text = fg_table_get_column (self->table, get_column (factory))->kind == FG_COLUMN_TEXT;

  gtk_list_item_set_child (item,
                           g_object_new (GTK_TYPE_LABEL, "xalign", is_text ? 0.0 : 1.0, "single-line-mode",
                                         TRUE, "max-width-chars", MAX_TEXT_CHARS, "ellipsize",
                                         is_text ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE, NULL));
}

static void
on_bind (FgPlainTable *self, GtkListItem *item, GtkListItemFactory *factory)
{
  g_hash_table_insert (self->bound, item, GUINT_TO_POINTER (get_column (factory)));
  show_cell (item, GUINT_TO_POINTER (get_column (factory)), self);
}

static void
on_unbind (FgPlainTable *self, GtkListItem *item)
{
  g_hash_table_remove (self->bound, item);
}

typedef struct
{
  FgPlainTable *owner;
  guint column;
} SortKey;

static int
compare_rows (gconstpointer first, gconstpointer second, gpointer data)
{
  const SortKey *key = data;
  FgCell a = fg_table_get_cell (key->owner->table, get_row (first), key->column);
  FgCell b = fg_table_get_cell (key->owner->table, get_row (second), key->column);

  if (a.text != NULL && b.text != NULL)
    return g_utf8_collate (a.text, b.text);
  if (isnan (a.number) || isnan (b.number))
    return !isnan (a.number) - !isnan (b.number);
  return (a.number > b.number) - (a.number < b.number);
}

static void
add_column (FgPlainTable *self, guint index)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autofree char *heading = fg_format_heading (fg_table_get_column (self->table, index));
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (heading, factory);
  SortKey key = { self, index };
  g_autoptr (GtkCustomSorter) sorter =
      gtk_custom_sorter_new (compare_rows, g_memdup2 (&key, sizeof key), g_free);

  g_object_set_data (G_OBJECT (factory), COLUMN_KEY, GUINT_TO_POINTER (index));
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), self);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), self);
  gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
  gtk_column_view_column_set_resizable (column, TRUE);
  gtk_column_view_append_column (self->view, column);
}

static guint
get_row_at (FgPlainTable *self, guint position)
{
  g_autoptr (GObject) item =
      g_list_model_get_item (G_LIST_MODEL (gtk_column_view_get_model (self->view)), position);

  return get_row (item);
}

static void
on_activate (FgPlainTable *self, guint position)
{
  g_signal_emit (self, row_activated_signal, 0, get_row_at (self, position));
}

static void
build_view (FgPlainTable *self)
{
  GtkStringList *rows = gtk_string_list_new (NULL);

  for (guint i = 0; i < fg_table_get_n_rows (self->table); i++)
    gtk_string_list_take (rows, g_strdup_printf ("%u", i));
  self->view = g_object_new (GTK_TYPE_COLUMN_VIEW, "reorderable", FALSE, "css-classes",
                             (const char *[]){ "view", "figures", "numeric", "study", NULL }, NULL);
  for (guint i = 0; i < fg_table_get_n_columns (self->table); i++)
    add_column (self, i);

  GtkSortListModel *sorted =
      gtk_sort_list_model_new (G_LIST_MODEL (rows), g_object_ref (gtk_column_view_get_sorter (self->view)));
  g_autoptr (GtkSelectionModel) chosen =
      GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (sorted)));
  gtk_column_view_set_model (self->view, chosen);
  gtk_selection_model_select_item (chosen, 0, TRUE);
  /* GTK 4.8 keeps the focus out of the header, and so the keyboard from sorting. */
  gtk_widget_set_can_focus (gtk_widget_get_first_child (GTK_WIDGET (self->view)), TRUE);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activate), self);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                                   "css-classes", (const char *[]){ "figures", NULL }, NULL));
}

static gboolean
have_one_shape (const FgTable *first, const FgTable *second)
{
  if (fg_table_get_n_rows (first) != fg_table_get_n_rows (second)
      || fg_table_get_n_columns (first) != fg_table_get_n_columns (second))
    return FALSE;
  for (guint i = 0; i < fg_table_get_n_columns (first); i++)
    if (strcmp (fg_table_get_column (first, i)->title, fg_table_get_column (second, i)->title) != 0)
      return FALSE;
  return TRUE;
}

/* A table of the same shape as the last keeps the chosen rows, the order and the place. */
void
fg_plain_table_set_table (FgPlainTable *self, FgTable *table)
{
  g_return_if_fail (FG_IS_PLAIN_TABLE (self) && FG_IS_TABLE (table));

  if (self->table != NULL && have_one_shape (self->table, table))
    {
      g_set_object (&self->table, table);
      g_hash_table_foreach (self->bound, show_cell, self);
      gtk_sorter_changed (gtk_column_view_get_sorter (self->view), GTK_SORTER_CHANGE_DIFFERENT);
      return;
    }

  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;
  if (had_focus)
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
  if (self->view != NULL)
    gtk_column_view_set_model (self->view, NULL);
  g_set_object (&self->table, table);
  build_view (self);
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

/* Returns: (transfer none) (nullable) */
FgTable *
fg_plain_table_get_table (FgPlainTable *self)
{
  return self->table;
}

/* Returns: (transfer full) (element-type guint): indexes into the table, in the order shown. */
GArray *
fg_plain_table_dup_chosen_rows (FgPlainTable *self)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; self->table != NULL && i < fg_table_get_n_rows (self->table); i++)
    if (gtk_selection_model_is_selected (gtk_column_view_get_model (self->view), i))
      {
        guint row = get_row_at (self, i);

        g_array_append_val (rows, row);
      }
  return rows;
}

/* The focus goes to the rows, and not to the header. */
static gboolean
fg_plain_table_grab_focus (GtkWidget *widget)
{
  FgPlainTable *self = FG_PLAIN_TABLE (widget);
  GtkWidget *list = self->view != NULL ? gtk_widget_get_last_child (GTK_WIDGET (self->view)) : NULL;

  return list != NULL
         && (gtk_widget_get_focus_child (list) != NULL || gtk_widget_child_focus (list, GTK_DIR_TAB_FORWARD)
             || gtk_widget_grab_focus (list));
}

static void
fg_plain_table_dispose (GObject *object)
{
  FgPlainTable *self = FG_PLAIN_TABLE (object);

  if (self->view != NULL)
    gtk_column_view_set_model (g_steal_pointer (&self->view), NULL);
  G_OBJECT_CLASS (fg_plain_table_parent_class)->dispose (object);
}

static void
fg_plain_table_finalize (GObject *object)
{
  g_clear_object (&FG_PLAIN_TABLE (object)->table);
  g_hash_table_unref (FG_PLAIN_TABLE (object)->bound);
  G_OBJECT_CLASS (fg_plain_table_parent_class)->finalize (object);
}

static void
fg_plain_table_class_init (FgPlainTableClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fg_plain_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = fg_plain_table_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = fg_plain_table_grab_focus;
  row_activated_signal = g_signal_new ("row-activated", FG_TYPE_PLAIN_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                       NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
fg_plain_table_init (FgPlainTable *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
}
