#include "fg-hitch-list.h"

#include <glib/gi18n.h>

#include "fg-canvas.h"
#include "fg-format.h"
#include "fg-hitch-text.h"
#include "fg-selection-text.h"

/* The sidebar's limits. The Hitches and Causes tables list everything. */
#define MAX_CAUSES 40
#define MAX_FRAMES_LISTED 30

struct _FgHitchList
{
  AdwBin parent_instance;

  GtkListBox *list;
  FgDocument *document;
  guint open_group; /* whose frames are listed, or FG_NONE */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (FgHitchList, fg_hitch_list, ADW_TYPE_BIN)

static gsize
get_frame (GtkListBoxRow *row)
{
  return GPOINTER_TO_SIZE (g_object_get_data (G_OBJECT (row), "fg-frame"));
}

static GtkWidget *
make_row (gboolean is_cause)
{
  GtkWidget *box = gtk_box_new (is_cause ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  GtkWidget *second = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, NULL));
  gtk_box_append (GTK_BOX (box), second);
  gtk_widget_add_css_class (second, "dim-label");
  gtk_widget_add_css_class (row, is_cause ? "cause" : "hitch");
  return row;
}

static gboolean
is_cause_at (FgHitchList *self, int position)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, position);

  return row != NULL && gtk_widget_has_css_class (GTK_WIDGET (row), "cause");
}

/* Removes rows from @position on, up to the next cause or else to the end. */
static void
remove_rows (FgHitchList *self, int position, gboolean causes_too)
{
  while (gtk_list_box_get_row_at_index (self->list, position) != NULL
         && (causes_too || !is_cause_at (self, position)))
    gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, position)));
}

/* Existing rows are reused, or a live update between press and release would swallow the click. */
static void
put_row (FgHitchList *self, int position, gboolean is_cause, gsize frame, const char *title,
         const char *detail)
{
  if (is_cause)
    remove_rows (self, position, FALSE);
  if (gtk_list_box_get_row_at_index (self->list, position) == NULL
      || is_cause_at (self, position) != is_cause)
    gtk_list_box_insert (self->list, make_row (is_cause), position);

  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, position);
  GtkWidget *box = gtk_list_box_row_get_child (row);
  GtkLabel *first = GTK_LABEL (gtk_widget_get_first_child (box));
  g_autofree char *accessible_label = g_strconcat (detail, ": ", title, NULL);
  gtk_label_set_text (first, title);
  gtk_label_set_ellipsize (first, fg_name_drop_package (title) != NULL ? PANGO_ELLIPSIZE_START
                                                                       : PANGO_ELLIPSIZE_END);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (box)), detail);
  gtk_widget_set_tooltip_text (GTK_WIDGET (row), is_cause ? title : NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_label, -1);
  g_object_set_data (G_OBJECT (row), "fg-frame", GSIZE_TO_POINTER (frame));
}

static void
put_cause (FgHitchList *self, int position, const FgScope *scope, const FgCauseGroup *group)
{
  const FgHitch *worst = &g_array_index (group->hitches, FgHitch, group->worst);
  g_autofree char *title = fg_escape_controls (fg_cause_get_title (&worst->cause, scope->profile));
  g_autofree char *count_text = fg_dup_hitch_count (scope->frames, group->hitches->len, group->excess_ns);
  guint32 symbol = fg_cause_get_symbol (&worst->cause, scope->profile);

  /* Many mods have an init.lua, so there a name alone says too little. */
  if (symbol != FG_NONE && scope->profile->symbols[symbol].family != NULL
      && scope->profile->symbols[symbol].group != NULL)
    {
      g_autofree char *name = title;
      g_autofree char *mod = fg_escape_controls (scope->profile->symbols[symbol].group);

      title = g_strconcat (mod, " › ", name, NULL);
    }
  put_row (self, position, TRUE, worst->frame, title, count_text);
}

static void
put_hitch (FgHitchList *self, int position, const FgScope *scope, const FgHitch *hitch)
{
  g_autoptr (FgSelection) alone = fg_selection_new_frames (scope->frames, hitch->frame, hitch->frame);
  g_autofree char *title = fg_selection_dup_description (alone, scope->frames);
  g_autofree char *cost = fg_format_duration (hitch->cost_ns);

  put_row (self, position, FALSE, hitch->frame, title, cost);
}

static void
list_causes (FgHitchList *self, const FgOverview *overview)
{
  int position = 0;

  for (guint i = 0; i < MIN (overview->causes->len, MAX_CAUSES); i++)
    {
      const FgCauseGroup *group = &g_array_index (overview->causes, FgCauseGroup, i);
      guint n_listed =
          i == self->open_group && group->hitches->len > 1 ? MIN (group->hitches->len, MAX_FRAMES_LISTED) : 0;

      put_cause (self, position++, overview->scope, group);
      for (guint k = 0; k < n_listed; k++)
        put_hitch (self, position++, overview->scope, &g_array_index (group->hitches, FgHitch, k));
    }
  remove_rows (self, position, TRUE);
}

static guint
find_group (const FgOverview *overview, gsize frame)
{
  for (guint i = 0; i < MIN (overview->causes->len, MAX_CAUSES); i++)
    {
      const GArray *hitches = g_array_index (overview->causes, FgCauseGroup, i).hitches;

      for (guint k = 0; k < hitches->len; k++)
        if (g_array_index (hitches, FgHitch, k).frame == frame)
          return i;
    }
  return FG_NONE;
}

static void
follow_selection (FgHitchList *self, const FgOverview *overview)
{
  const FgSelection *selection = fg_document_get_scope (self->document)->selection;
  gsize frame = selection->parts[0].first_frame;
  guint group = selection->kind == FG_SELECTION_FRAMES && fg_selection_count_frames (selection) == 1
                    ? find_group (overview, frame)
                    : FG_NONE;
  GtkListBoxRow *chosen = gtk_list_box_get_selected_row (self->list);

  if (group == FG_NONE)
    {
      gtk_list_box_unselect_all (self->list);
      return;
    }
  if (group != self->open_group)
    {
      self->open_group = group;
      list_causes (self, overview);
    }
  if (chosen != NULL && chosen == gtk_list_box_get_selected_row (self->list) && get_frame (chosen) == frame)
    return;
  chosen = gtk_list_box_get_row_at_index (self->list, (int) group);
  for (int i = (int) group + 1; gtk_list_box_get_row_at_index (self->list, i) != NULL; i++)
    if (get_frame (gtk_list_box_get_row_at_index (self->list, i)) == frame)
      chosen = gtk_list_box_get_row_at_index (self->list, i);
  gtk_list_box_select_row (self->list, chosen);
}

static void
on_document_changed (FgHitchList *self, guint changes)
{
  const FgOverview *overview = fg_document_get_overview (self->document);

  if (overview == NULL || (changes & (FG_CHANGE_OVERVIEW | FG_CHANGE_SELECTION)) == 0)
    return;
  self->is_updating = TRUE;
  if ((changes & FG_CHANGE_OVERVIEW) != 0)
    list_causes (self, overview);
  follow_selection (self, overview);
  self->is_updating = FALSE;
}

static void
on_row_activated (FgHitchList *self, GtkListBoxRow *row)
{
  if (!self->is_updating && fg_document_get_overview (self->document) != NULL)
    fg_document_select_frame (self->document, get_frame (row));
}

/* @document can be set once, and must outlive the list. */
void
fg_hitch_list_set_document (FgHitchList *self, FgDocument *document)
{
  self->document = document;
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
}

static void
fg_hitch_list_class_init (FgHitchListClass *klass)
{
}

static void
fg_hitch_list_init (FgHitchList *self)
{
  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  self->open_group = FG_NONE;
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "hitches");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Hitches by cause"), -1);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                                   "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}
