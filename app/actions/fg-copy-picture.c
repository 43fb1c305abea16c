#include "fg-copy-picture.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-distribution-view.h"
#include "fg-flame-graph.h"
#include "fg-hitch-list.h"
#include "fg-report-subjects.h"
#include "fg-report-table.h"
#include "fg-selection-text.h"
#include "fg-session-study.h"
#include "fg-shown-views.h"
#include "fg-study-picture.h"
#include "fg-study-text.h"
#include "fg-table-picture.h"
#include "fg-table-view.h"
#include "fg-timeline.h"

#define FILE_NAME "picture.png"
#define TABLE_ROWS 20
#define TABLE_COLUMNS 8

/* What is drawn on a worker: one of @views, or else a chart or a table of @study. */
typedef struct
{
  FgShownViews *views; /* (nullable) */
  FgPictureKind kind;

  FgStudy *study; /* (nullable) */
  FgStudyChart chart;
  FgTable *table; /* (nullable) */

  char *table_title; /* (nullable): set if the picture is of a table */
  gboolean is_dark;
} Job;

static void
free_job (gpointer data)
{
  Job *self = data;

  g_clear_pointer (&self->views, fg_shown_views_free);
  g_clear_pointer (&self->study, fg_study_unref);
  g_clear_object (&self->table);
  g_free (self->table_title);
  g_free (self);
}

/* @report: empty; it takes the folders out of the cells */
static GBytes *
draw_table (FgReport *report, const char *title, const FgTable *table, const FgReportTableOptions *options,
            const FgSheetOptions *sheet, GError **error)
{
  fg_report_add_table (report, title, table, options);
  if (report->tables->len > 0)
    return fg_table_picture_draw (g_ptr_array_index (report->tables, 0), sheet, error);
  g_set_error_literal (error, FG_USAGE_ERROR, 0, _ ("The table has no rows"));
  return NULL;
}

static GBytes *
draw_table_in_view (const Job *self, GError **error)
{
  const FgShownViews *views = self->views;
  g_autoptr (FgReport) report = fg_report_new ();
  g_autoptr (FgResults) results = fg_results_compute (views->table, &views->request, NULL);
  FgReportTableOptions options = { views->request.scope->profile, .n_columns = TABLE_COLUMNS,
                                   .n_rows = TABLE_ROWS, .frame_divisor = views->frame_divisor,
                                   .keeps = results->page->starts_closed ? fg_row_is_top_level : NULL };

  return draw_table (report, self->table_title, results->table, &options,
                     &(FgSheetOptions){ FILE_NAME, .source = views->caption, .is_dark = self->is_dark },
                     error);
}

static GBytes *
draw_study (const Job *self, GError **error)
{
  g_autoptr (FgReport) report = fg_report_new ();
  g_autofree char *extent = fg_study_dup_extent (self->study);
  g_autofree char *source = g_strconcat (_ ("Study"), " · ", extent, NULL);
  FgSheetOptions sheet = { FILE_NAME, .source = source, .is_dark = self->is_dark };

  if (self->table == NULL)
    return fg_study_picture_draw (&(FgStudyPicture){ self->study, self->chart }, &sheet, error);
  fg_report_hide_folders_of_study (report, self->study);
  return draw_table (report, self->table_title, self->table,
                     &(FgReportTableOptions){ .n_columns = G_MAXUINT, .n_rows = FG_REPORT_MOST_ROWS }, &sheet,
                     error);
}

static GBytes *
draw (const Job *self, GError **error)
{
  if (self->study != NULL)
    return draw_study (self, error);
  if (self->table_title != NULL)
    return draw_table_in_view (self, error);
  return fg_shown_views_draw (self->views, self->kind, FILE_NAME, error);
}

static void
draw_in_thread (GTask *task, gpointer window, gpointer job, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autoptr (GBytes) png = draw (job, &error);
  GdkTexture *texture = png != NULL ? gdk_texture_new_from_bytes (png, &error) : NULL;

  if (texture != NULL)
    g_task_return_pointer (task, texture, g_object_unref);
  else
    g_task_return_error (task, error);
}

static void
on_drawn (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkTexture) texture = g_task_propagate_pointer (G_TASK (result), &error);

  if (gtk_window_get_application (GTK_WINDOW (window)) == NULL)
    return;
  if (texture != NULL)
    gdk_clipboard_set_texture (gtk_widget_get_clipboard (GTK_WIDGET (window)), texture);
  fg_action_host_toast (FG_ACTION_HOST (window), texture != NULL ? _ ("Picture copied") : error->message);
}

/* Takes over what @job points to. */
static void
start (FgActionHost *host, Job job)
{
  g_autoptr (GTask) task = g_task_new (host, NULL, on_drawn, NULL);

  job.is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), free_job);
  g_task_run_in_thread (task, draw_in_thread);
}

static FgStudy *
ref_study (FgActionHost *host)
{
  return fg_study_ref (fg_session_get_study (fg_action_host_get_session (host)));
}

/* @chart: one that the study has */
void
fg_copy_study_chart (FgActionHost *host, FgStudyChart chart)
{
  start (host, (Job){ .study = ref_study (host), .chart = chart });
}

void
fg_copy_study_table (FgActionHost *host, FgTable *table, const char *title)
{
  start (host,
         (Job){ .study = ref_study (host), .table = g_object_ref (table), .table_title = g_strdup (title) });
}

static void
copy_plot (FgActionHost *host, FgPictureKind kind)
{
  start (host, (Job){ fg_shown_views_new (fg_action_host_get_session (host)), kind });
}

static void
copy_table (FgActionHost *host)
{
  FgShownViews *views = fg_shown_views_new (fg_action_host_get_session (host));
  const char *page_id = fg_document_get_page (fg_action_host_get_document (host));
  g_autoptr (GArray) pages = fg_list_pages (&views->request);
  const char *title = views->table->title != NULL ? _ (views->table->title) : page_id;

  for (guint i = 0; i < pages->len; i++)
    if (g_str_equal (g_array_index (pages, FgPage, i).id, page_id))
      title = g_array_index (pages, FgPage, i).title;
  start (host, (Job){ views, .table_title = g_strdup (title) });
}

/* The list of hitches is of the whole capture, whatever is selected or compared. */
static void
copy_causes (FgActionHost *host)
{
  FgShownViews *views = fg_shown_views_new (fg_action_host_get_session (host));
  FgScope *whole =
      fg_scope_with_selection (views->request.scope, fg_selection_new_all (views->request.scope->frames));

  fg_table_request_clear (&views->request);
  views->request = (FgTableRequest){ whole };
  views->table = fg_table_kind_find ("causes");
  views->frame_divisor = 1;
  g_free (views->caption);
  views->caption = fg_selection_dup_caption (whole->selection, whole->frames, views->source_name);
  start (host, (Job){ views, .table_title = g_strdup (_ (whole->frames->words->causes_title)) });
}

static gboolean
has_focus_in (FgActionHost *host, GType type)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (host));

  return focus != NULL && gtk_widget_get_ancestor (focus, type) != NULL;
}

/* Copies the view that has the focus. Where that is none, it is the frame bars, or else the table. */
static void
activate_copy_picture (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  if (has_focus_in (host, FG_TYPE_TIMELINE))
    copy_plot (host, FG_PICTURE_TIMELINE);
  else if (has_focus_in (host, FG_TYPE_FLAME_GRAPH))
    copy_plot (host, FG_PICTURE_FLAME);
  else if (has_focus_in (host, FG_TYPE_DISTRIBUTION_VIEW))
    copy_plot (host, FG_PICTURE_HISTOGRAM);
  else if (has_focus_in (host, FG_TYPE_HITCH_LIST))
    copy_causes (host);
  else if (has_focus_in (host, FG_TYPE_TABLE_VIEW) || !g_action_group_get_action_enabled (host, "copy-chart"))
    copy_table (host);
  else
    copy_plot (host, FG_PICTURE_CHART);
}

/* A menu item can be disabled only with its action, so each view has its own. */
static const struct
{
  const char *action;
  const char *needs;
} plots[] = {
  [FG_PICTURE_TIMELINE] = { "copy-timeline", "has-timeline" },
  [FG_PICTURE_FLAME] = { "copy-flame", "has-tracks" },
  [FG_PICTURE_CHART] = { "copy-chart", "has-chart" },
  [FG_PICTURE_HISTOGRAM] = { "copy-histogram", "has-frames" },
};

static void
activate_copy_plot (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  for (FgPictureKind kind = 0; kind < G_N_ELEMENTS (plots); kind++)
    if (g_str_equal (plots[kind].action, g_action_get_name (G_ACTION (action))))
      copy_plot (host, kind);
}

static void
activate_copy_table (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  copy_table (host);
}

void
fg_copy_picture_install (FgActionBinder *binder)
{
  static const GActionEntry entries[] = {
    { .name = "copy-picture", .activate = activate_copy_picture },
    { .name = "copy-table-picture", .activate = activate_copy_table },
  };

  fg_action_binder_add (binder, entries, G_N_ELEMENTS (entries));
  for (gsize i = 0; i < G_N_ELEMENTS (plots); i++)
    fg_action_binder_add_if (binder,
                             &(GActionEntry){ .name = plots[i].action, .activate = activate_copy_plot }, 1,
                             FG_BIND_DOCUMENT, plots[i].needs);
}
