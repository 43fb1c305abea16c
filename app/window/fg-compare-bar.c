#include "fg-compare-bar.h"

#include <glib/gi18n.h>

#include "fg-compare-menus.h"

struct _FgCompareBar
{
  GtkBox parent_instance;

  GtkLabel *base_label;
  GtkLabel *new_label;
  GtkSpinner *spinner;
  GtkLabel *doubt_label;
  GtkWidget *accept_button;
  GtkWidget *range_check;
  GtkWidget *swap_button;
  GtkMenuButton *add_button;
  GtkMenuButton *remove_button;

  FgSession *session; /* not owned: it outlives its workspace */
  FgDocument *document;
};

G_DEFINE_FINAL_TYPE (FgCompareBar, fg_compare_bar, GTK_TYPE_BOX)

static guint
count_runs (const GPtrArray *runs)
{
  return runs != NULL ? runs->len : 0;
}

/* The choice matters once a range is selected, and only for a baseline that is another run. */
static gboolean
has_range_to_share (FgDocument *document)
{
  const FgScope *scope = fg_document_get_scope (document);
  const GPtrArray *base = fg_document_get_comparison (document)->base;

  if (base == NULL || ((const FgScope *) g_ptr_array_index (base, 0))->profile == scope->profile)
    return FALSE;
  return scope->selection->kind != FG_SELECTION_ALL || !fg_document_get_shares_range (document);
}

/* @text: (nullable) */
static void
show_text (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), text);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

/* @offered: (nullable) */
static void
show_sides (FgCompareBar *self, FgSession *offered)
{
  g_autofree char *base = fg_session_dup_side_title (self->session, FG_SIDE_BASE);
  g_autofree char *next = fg_session_dup_side_title (self->session, FG_SIDE_NEW);
  g_autofree char *doubt = fg_session_dup_comparison_doubt (self->session);

  if (offered != NULL)
    {
      show_text (self->base_label, fg_session_get_name (offered));
      show_text (self->new_label, fg_session_get_name (self->session));
    }
  else
    {
      show_text (self->base_label, base != NULL ? base : _ ("No baseline yet"));
      show_text (self->new_label, next);
    }
  show_text (self->doubt_label, doubt);
}

static void
update (FgCompareBar *self)
{
  /* A workspace hears its session until it is replaced. */
  if (self->document != fg_session_get_document (self->session))
    return;

  const FgComparison *others = fg_document_get_comparison (self->document);
  guint n_others = count_runs (others->base) + count_runs (others->next);
  gboolean is_reading = fg_session_is_reading_runs (self->session);
  g_autoptr (FgSession) offered =
      n_others == 0 && !is_reading ? fg_session_dup_offered_baseline (self->session) : NULL;
  gboolean is_shown = n_others > 0 || is_reading || offered != NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), is_shown);
  gtk_spinner_set_spinning (self->spinner, is_reading);
  if (!is_shown)
    return;
  show_sides (self, offered);
  gtk_widget_set_visible (self->accept_button, offered != NULL);
  gtk_widget_set_visible (self->range_check, has_range_to_share (self->document));
  gtk_widget_set_visible (self->swap_button, others->base != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->add_button), n_others > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->remove_button), n_others > 1);
}

static void
on_document_changed (FgCompareBar *self, guint changes)
{
  if ((changes & (FG_CHANGE_BASELINE | FG_CHANGE_SELECTION | FG_CHANGE_FRAMES)) != 0)
    update (self);
}

static void
on_accept (FgCompareBar *self)
{
  g_autoptr (FgSession) offered = fg_session_dup_offered_baseline (self->session);

  if (offered != NULL)
    fg_session_compare_with_session (self->session, FG_SIDE_BASE, FG_JOIN_REPLACE, offered);
  update (self);
}

static void
on_close (FgCompareBar *self)
{
  fg_session_stop_comparing (self->session);
}

/* Call it once. The bar is for the document that @session has now. */
void
fg_compare_bar_set_session (FgCompareBar *self, FgSession *session)
{
  g_return_if_fail (FG_IS_COMPARE_BAR (self) && FG_IS_SESSION (session));

  self->session = session;
  self->document = fg_session_get_document (session);
  g_signal_connect_object (session, "comparison-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

static void
fg_compare_bar_class_init (FgCompareBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/frameglass/Frameglass/fg-compare-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FgCompareBar, base_label);
  gtk_widget_class_bind_template_child (widget_class, FgCompareBar, new_label);
  gtk_widget_class_bind_template_child (widget_class, FgCompareBar, spinner);
  gtk_widget_class_bind_template_child (widget_class, FgCompareBar, doubt_label);
  gtk_widget_class_bind_template_child (widget_class, FgCompareBar, accept_button);
  gtk_widget_class_bind_template_child (widget_class, FgCompareBar, range_check);
  gtk_widget_class_bind_template_child (widget_class, FgCompareBar, swap_button);
  gtk_widget_class_bind_template_child (widget_class, FgCompareBar, add_button);
  gtk_widget_class_bind_template_child (widget_class, FgCompareBar, remove_button);
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
  gtk_widget_class_bind_template_callback (widget_class, on_close);
}

static void
fg_compare_bar_init (FgCompareBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  fg_add_runs_menu_attach (self->add_button);
  fg_remove_runs_menu_attach (self->remove_button);
}
