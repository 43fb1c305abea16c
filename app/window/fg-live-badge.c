#include "fg-live-badge.h"

#include <glib/gi18n.h>

struct _FgLiveBadge
{
  GtkBox parent_instance;

  GtkLabel *label;
  GtkWidget *follow_button;

  FgDocument *document;
  gboolean is_live;
  gsize n_frames_seen; /* when the view last kept to the newest */
};

G_DEFINE_FINAL_TYPE (FgLiveBadge, fg_live_badge, GTK_TYPE_BOX)

static void
update (FgLiveBadge *self)
{
  gsize n_frames = fg_document_get_scope (self->document)->frames->n_frames;
  gboolean is_paused = self->is_live && !fg_document_keeps_to_newest (self->document);

  if (!is_paused || n_frames < self->n_frames_seen)
    self->n_frames_seen = n_frames;

  gulong n_new = (gulong) (n_frames - self->n_frames_seen);
  /* Translators: the view stands still, while this many frames or intervals have arrived */
  g_autofree char *paused = g_strdup_printf (ngettext ("Paused, %lu new", "Paused, %lu new", n_new), n_new);
  const char *running = self->is_live ? _ ("Live") : _ ("The input has ended");

  gtk_label_set_text (self->label, is_paused ? paused : running);
  gtk_widget_set_visible (self->follow_button, is_paused);
  if (self->is_live && !is_paused)
    gtk_widget_add_css_class (GTK_WIDGET (self->label), "live");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self->label), "live");
}

static void
on_live_changed (FgLiveBadge *self, GParamSpec *spec, FgSession *session)
{
  self->is_live = fg_session_is_live (session);
  update (self);
}

/* The session's present document must outlive the badge. Returns: (transfer floating) */
GtkWidget *
fg_live_badge_new (FgSession *session)
{
  FgLiveBadge *self = g_object_new (FG_TYPE_LIVE_BADGE, "spacing", 4, NULL);

  self->document = fg_session_get_document (session);
  self->n_frames_seen = fg_document_get_scope (self->document)->frames->n_frames;
  g_signal_connect_object (self->document, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::is-live", G_CALLBACK (on_live_changed), self, G_CONNECT_SWAPPED);
  on_live_changed (self, NULL, session);
  return GTK_WIDGET (self);
}

static void
fg_live_badge_class_init (FgLiveBadgeClass *klass)
{
}

static void
fg_live_badge_init (FgLiveBadge *self)
{
  self->label = g_object_new (GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, NULL);
  /* Translators: a button that makes the view keep to the newest data again */
  self->follow_button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Follow"), "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->label), "badge");
  gtk_widget_add_css_class (GTK_WIDGET (self->label), "numeric");
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (self->follow_button), "win.select-range('')");
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->label));
  gtk_box_append (GTK_BOX (self), self->follow_button);
}
