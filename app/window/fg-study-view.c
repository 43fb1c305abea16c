#include <glib/gi18n.h>

#include "fg-format.h"
#include "fg-gtk-compat.h"
#include "fg-runs-table.h"
#include "fg-study-text.h"
#include "fg-study-view-private.h"

G_DEFINE_FINAL_TYPE (FgStudyView, fg_study_view, GTK_TYPE_BOX)

static void
show_answer (FgStudyView *self)
{
  g_autoptr (FgAnswer) answer = fg_study_answer_new (self->study);

  gtk_label_set_text (self->headline, answer->headline);
  gtk_label_set_text (self->detail, answer->detail);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->detail), answer->detail);
}

/* The bar has room for one line, so it names what was left out, and Details gives the reasons. */
static void
show_warnings (FgStudyView *self)
{
  const GArray *left_out = self->study->left_out;
  g_autoptr (GPtrArray) warnings = fg_study_dup_warnings (self->study);
  g_autoptr (GPtrArray) parts = fg_study_dup_doubts (self->study);
  g_autoptr (GString) names = g_string_new (NULL);
  guint n_doubts = parts->len;

  for (guint i = 0; i < left_out->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", g_array_index (left_out, FgLeftOut, i).file);
  if (left_out->len > 1)
    /* Translators: %s is a list of files */
    g_ptr_array_add (parts, g_strdup_printf (_ ("Left out: %s"), names->str));
  else if (left_out->len == 1)
    g_ptr_array_add (parts, g_strdup (g_ptr_array_index (warnings, n_doubts)));
  if (warnings->len > n_doubts + left_out->len)
    g_ptr_array_add (parts, g_strdup (g_ptr_array_index (warnings, n_doubts + left_out->len)));
  g_ptr_array_add (parts, NULL);

  g_autofree char *line = g_strjoinv (" · ", (GStrv) parts->pdata);
  g_autofree char *escaped = fg_escape_controls (line);
  gtk_label_set_text (self->notice_label, escaped);
  gtk_widget_set_visible (self->notice, warnings->len > 0);
}

static void
show_charts (FgStudyView *self)
{
  guint n_charts = 0;

  for (FgStudyChart chart = 0; chart < FG_STUDY_N_CHARTS; chart++)
    {
      gboolean has_chart = fg_study_has_chart (self->study, chart);

      fg_study_plot_set_study (self->plots[chart], self->study);
      gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->plots[chart])), has_chart);
      gtk_widget_action_set_enabled (GTK_WIDGET (self), fg_study_chart_get_copy_action (chart), has_chart);
      if (has_chart)
        n_charts++;
    }
  gtk_flow_box_set_max_children_per_line (self->charts, MAX (n_charts, 1));
  gtk_widget_set_visible (gtk_paned_get_start_child (self->panes), n_charts > 0);
}

static void
show_settings (FgStudyView *self)
{
  g_autoptr (FgTable) differences = fg_study_make_differences_table (self->study);
  g_autoptr (FgTable) shared = fg_study_make_shared_settings_table (self->study);
  guint count = fg_table_get_n_rows (differences);
  /* Translators: the title of a page, with how many settings differ between runs */
  g_autofree char *title =
      count > 0 ? g_strdup_printf (_ ("What _Differs (%u)"), count) : g_strdup (_ ("What _Differs"));

  gtk_stack_page_set_title (
      gtk_stack_get_page (self->pages, gtk_stack_get_child_by_name (self->pages, "settings")), title);
  gtk_label_set_text (self->settings_label, fg_table_get_n_rows (shared) > 0
                                                ? _ ("All runs state the same hardware and settings:")
                                                : _ ("These captures state no hardware or settings."));
  gtk_widget_set_visible (GTK_WIDGET (self->settings_label), count == 0);
  fg_plain_table_set_table (self->settings, count > 0 ? differences : shared);
}

static void
show_tables (FgStudyView *self)
{
  g_autoptr (FgTable) runs = fg_study_make_run_overview (self->study);
  g_autoptr (FgTable) groups = fg_study_make_group_summary (self->study);
  guint n_excluded = self->study->n_excluded;
  g_autofree char *restore =
      g_strdup_printf (ngettext ("Res_tore %u Run", "Res_tore %u Runs", n_excluded), n_excluded);

  fg_plain_table_set_table (self->runs, runs);
  fg_plain_table_set_table (self->groups, groups);
  show_settings (self);
  gtk_button_set_label (GTK_BUTTON (self->restore_button), restore);
  gtk_widget_set_visible (self->restore_button, n_excluded > 0);
}

static void
show_study (FgStudyView *self)
{
  const FgStudy *study = fg_session_get_study (self->session);

  if (study == NULL)
    return;
  if (study != self->study)
    {
      g_clear_pointer (&self->study, fg_study_unref);
      self->study = fg_study_ref (study);
      show_answer (self);
      show_warnings (self);
      show_charts (self);
      show_tables (self);
    }
  /* A change that failed leaves the same study, and its control must go back. */
  fg_study_view_show_controls (self);
}

static void
on_page_changed (FgStudyView *self)
{
  gboolean has_runs = g_strcmp0 (gtk_stack_get_visible_child_name (self->pages), "settings") != 0;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "study.label", has_runs);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "study.leave-out", has_runs);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "study.set-baseline", has_runs);
}

static gboolean
fg_study_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (FG_STUDY_VIEW (widget)->runs));
}

static void
fg_study_view_dispose (GObject *object)
{
  FgStudyView *self = FG_STUDY_VIEW (object);

  if (self->session != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->session, self);
      g_signal_handlers_disconnect_by_data (self->pages, self);
    }
  self->is_showing = TRUE;
  g_clear_object (&self->session);
  G_OBJECT_CLASS (fg_study_view_parent_class)->dispose (object);
}

static void
fg_study_view_finalize (GObject *object)
{
  g_clear_pointer (&FG_STUDY_VIEW (object)->study, fg_study_unref);
  G_OBJECT_CLASS (fg_study_view_parent_class)->finalize (object);
}

static void
fg_study_view_class_init (FgStudyViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fg_study_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = fg_study_view_finalize;
  widget_class->grab_focus = fg_study_view_grab_focus;
  g_type_ensure (FG_TYPE_PLAIN_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/frameglass/Frameglass/fg-study-view.ui");
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, headline);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, detail);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, baseline);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, drops_run_numbers);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, labels_by_folder);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, range);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, marks);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, first_mark);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, last_mark);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, notice);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, notice_label);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, panes);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, charts);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, pages);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, runs);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, groups);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, settings);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, settings_label);
  gtk_widget_class_bind_template_child (widget_class, FgStudyView, restore_button);
  gtk_widget_class_bind_template_callback (widget_class, fg_gtk_queue_root_resize);
  gtk_widget_class_bind_template_callback (widget_class, fg_study_view_open_run);
  gtk_widget_class_bind_template_callback (widget_class, fg_study_view_make_baseline);
  fg_study_view_install_actions (widget_class);
}

static void
fg_study_view_init (FgStudyView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (FgStudyChart chart = 0; chart < FG_STUDY_N_CHARTS; chart++)
    {
      self->plots[chart] = FG_STUDY_PLOT (fg_study_plot_new (chart));
      gtk_flow_box_append (self->charts, GTK_WIDGET (self->plots[chart]));
    }
  g_signal_connect_swapped (self->pages, "notify::visible-child", G_CALLBACK (on_page_changed), self);
  fg_study_view_connect_controls (self);
}

/* @session: its state is FG_SESSION_STUDY */
GtkWidget *
fg_study_view_new (FgSession *session)
{
  FgStudyView *self = g_object_new (FG_TYPE_STUDY_VIEW, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_swapped (session, "notify::study", G_CALLBACK (show_study), self);
  show_study (self);
  return GTK_WIDGET (self);
}
