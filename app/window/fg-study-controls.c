/* The study view's bar of controls: the baseline, how runs are labelled, and the range or two marks. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-format.h"
#include "fg-study-view-private.h"

/* A longer list than this is a trace's events, and no marks that someone set. */
#define MAX_MARKERS 200

/* Returns: (transfer container) (element-type utf8): the marks that the baseline's first run has just once.
 */
static GPtrArray *
list_marks (const FgStudy *study)
{
  const FgStudyRun *run = g_ptr_array_index (study->baseline->runs, 0);
  const FgProfile *profile = run->scope->profile;
  GPtrArray *names = g_ptr_array_new ();

  for (gsize i = 0; i < profile->n_markers && profile->n_markers <= MAX_MARKERS; i++)
    {
      guint count = 0;

      for (gsize k = 0; k < profile->n_markers; k++)
        count += strcmp (profile->markers[i].name, profile->markers[k].name) == 0;
      if (count == 1)
        g_ptr_array_add (names, (gpointer) profile->markers[i].name);
    }
  return names;
}

/* The list is left alone if it is the same, since this may be called while the drop-down is open. */
static void
fill_drop_down (GtkDropDown *drop_down, const GPtrArray *names, guint chosen)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (drop_down));
  guint n_old = g_list_model_get_n_items (G_LIST_MODEL (list));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  gboolean is_same = n_old == names->len;

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *name = fg_escape_controls (g_ptr_array_index (names, i));

      is_same = is_same && strcmp (name, gtk_string_list_get_string (list, i)) == 0;
      g_strv_builder_add (builder, name);
    }

  g_auto (GStrv) texts = g_strv_builder_end (builder);
  if (!is_same)
    gtk_string_list_splice (list, 0, n_old, (const char *const *) texts);
  gtk_drop_down_set_selected (drop_down, chosen);
}

static void
show_mark (GtkDropDown *drop_down, const GPtrArray *marks, const char *chosen, const char *none)
{
  g_autoptr (GPtrArray) names = g_ptr_array_copy ((GPtrArray *) marks, NULL, NULL);
  guint index = 0;

  g_ptr_array_insert (names, 0, (gpointer) none);
  if (chosen != NULL)
    g_ptr_array_find_with_equal_func (names, chosen, g_str_equal, &index);
  fill_drop_down (drop_down, names, index);
}

void
fg_study_view_show_controls (FgStudyView *self)
{
  const FgStudy *study = self->study;
  const FgViewSpec *spec = study->spec;
  gboolean is_between = spec->range_kind == FG_RANGE_BETWEEN_MARKERS;
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();
  g_autoptr (GPtrArray) marks = list_marks (study);
  gboolean shows_marks =
      marks->len > 1 && (is_between || (spec->range == NULL && !fg_study_has_frames (study)));
  guint baseline = 0;

  for (guint i = 0; i < study->groups->len; i++)
    g_ptr_array_add (labels, fg_study_get_group (study, i)->label);
  g_ptr_array_find (study->groups, study->baseline, &baseline);
  self->is_showing = TRUE;
  fill_drop_down (self->baseline, labels, baseline);
  gtk_check_button_set_active (self->drops_run_numbers, study->options.drops_run_number);
  gtk_check_button_set_active (self->labels_by_folder, study->options.labels_by_folder);
  gtk_widget_set_visible (GTK_WIDGET (self->labels_by_folder),
                          study->options.labels_by_folder || fg_study_count_folders (study) > 1);
  gtk_editable_set_text (GTK_EDITABLE (self->range), spec->range != NULL && !is_between ? spec->range : "");
  show_mark (self->first_mark, marks, is_between ? spec->range : NULL, _ ("Start"));
  show_mark (self->last_mark, marks, is_between ? spec->end_marker : NULL, _ ("End"));
  gtk_widget_set_visible (self->marks, shows_marks);
  gtk_widget_set_visible (GTK_WIDGET (self->range), !shows_marks);
  self->is_showing = FALSE;
}

static void
on_baseline_chosen (FgStudyView *self)
{
  if (!self->is_showing)
    fg_study_view_make_baseline (self, gtk_drop_down_get_selected (self->baseline));
}

static void
on_run_numbers_toggled (FgStudyView *self)
{
  if (!self->is_showing)
    fg_session_set_drops_run_numbers (self->session, gtk_check_button_get_active (self->drops_run_numbers));
}

static void
on_by_folder_toggled (FgStudyView *self)
{
  if (!self->is_showing)
    fg_session_set_labels_by_folder (self->session, gtk_check_button_get_active (self->labels_by_folder));
}

static void
on_range_entered (FgStudyView *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->range))));
  gboolean is_time = strpbrk (text, "sS") != NULL || !fg_study_has_frames (self->study);

  if (text[0] == '\0')
    fg_session_set_study_range (self->session, FG_RANGE_WHOLE, NULL, NULL);
  else
    fg_session_set_study_range (self->session, is_time ? FG_RANGE_TIME : FG_RANGE_FRAMES, text, NULL);
}

/* A range needs a mark at both ends, so the other end moves to the outermost mark where it has to. Start or
 * End at either gives the whole runs. */
static void
on_mark_chosen (FgStudyView *self, GParamSpec *pspec, GtkDropDown *changed)
{
  if (self->is_showing)
    return;

  g_autoptr (GPtrArray) marks = list_marks (self->study);
  guint first = gtk_drop_down_get_selected (self->first_mark);
  guint last = gtk_drop_down_get_selected (self->last_mark);

  if (gtk_drop_down_get_selected (changed) == 0)
    {
      fg_session_set_study_range (self->session, FG_RANGE_WHOLE, NULL, NULL);
      return;
    }
  if (changed == self->first_mark && last <= first)
    last = marks->len;
  else if (first == 0 || first >= last)
    first = 1;
  fg_session_set_study_range (self->session, FG_RANGE_BETWEEN_MARKERS, g_ptr_array_index (marks, first - 1),
                              g_ptr_array_index (marks, last - 1));
}

static void
set_up_choice (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 28, NULL));
}

static void
bind_choice (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

/* The button shortens a long name, which would otherwise widen the window. The list shows it whole. */
static void
connect_drop_down (FgStudyView *self, GtkDropDown *drop_down, GCallback on_chosen)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);
  g_autoptr (GtkListItemFactory) list_factory = g_object_ref (gtk_drop_down_get_factory (drop_down));

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_choice), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_choice), NULL);
  gtk_drop_down_set_factory (drop_down, factory);
  gtk_drop_down_set_list_factory (drop_down, list_factory);
  gtk_drop_down_set_model (drop_down, G_LIST_MODEL (list));
  g_signal_connect_swapped (drop_down, "notify::selected", on_chosen, self);
}

void
fg_study_view_connect_controls (FgStudyView *self)
{
  connect_drop_down (self, self->baseline, G_CALLBACK (on_baseline_chosen));
  connect_drop_down (self, self->first_mark, G_CALLBACK (on_mark_chosen));
  connect_drop_down (self, self->last_mark, G_CALLBACK (on_mark_chosen));
  g_signal_connect_swapped (self->drops_run_numbers, "toggled", G_CALLBACK (on_run_numbers_toggled), self);
  g_signal_connect_swapped (self->labels_by_folder, "toggled", G_CALLBACK (on_by_folder_toggled), self);
  g_signal_connect_swapped (self->range, "activate", G_CALLBACK (on_range_entered), self);
}
