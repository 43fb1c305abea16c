#include "fg-capture-bar.h"

#include <glib/gi18n.h>

#include "fg-capture-text.h"
#include "fg-escape.h"
#include "fg-format.h"
#include "fg-frame-candidates.h"
#include "fg-hitch-text.h"
#include "fg-keywords.h"
#include "fg-label-text.h"
#include "fg-live-badge.h"
#include "fg-menus.h"
#include "fg-series-menu.h"

#define MAX_FRAME_CANDIDATES 24

struct _FgCaptureBar
{
  GtkBox parent_instance;

  GtkLabel *summary;
  GtkButton *guess_button;
  GtkLabel *guess_label;
  GtkMenuButton *runs_button;
  GtkMenuButton *series_button;
  GtkMenuButton *frames_button;
  GtkMenuButton *cost_button;
  GtkMenuButton *budget_button;
  GMenuModel *budget_menu;

  FgDocument *document;
};

G_DEFINE_FINAL_TYPE (FgCaptureBar, fg_capture_bar, GTK_TYPE_BOX)

static const char *const cost_labels[FG_N_COST_CHOICES] = {
  /* Translators: the time between the frames that a game hands over */
  [FG_COST_FRAME_TIME] = N_ ("Presented"),
  /* Translators: the time between the frames that reach the screen */
  [FG_COST_DISPLAYED_TIME] = N_ ("Displayed"),
  [FG_COST_CPU_BUSY] = N_ ("CPU Busy"),
  [FG_COST_GPU_BUSY] = N_ ("GPU Busy"),
};

static char *
dup_summary (const FgScope *scope, const FgOverview *overview)
{
  const FgFrameWords *words = scope->frames->words;

  if (scope->frames->n_frames == 0 && overview != NULL && overview->frame_guess.name != NULL)
    return g_strdup (_ ("No frames")); /* short, to leave room for the offer */
  if (scope->frames->n_frames == 0)
    return g_strdup (_ ("No frames: drag to select time"));
  if (!words->has_cost)
    return g_strdup (_ ("Click or drag to select intervals"));
  if (overview == NULL || isnan (overview->stats.max_ns))
    return g_strdup ("");

  g_autofree char *figures = fg_dup_capture_figures (overview->scope, &overview->stats);
  double excess_ns = 0;

  for (guint i = 0; i < overview->causes->len; i++)
    excess_ns += g_array_index (overview->causes, FgCauseGroup, i).excess_ns;

  g_autofree char *hitches = fg_dup_hitch_count (scope->frames, overview->hitches->len, excess_ns);
  return g_strconcat (overview->hitches->len > 0 ? hitches : _ (words->no_hitches), " · ", figures, NULL);
}

/* Unlike a button's own label, this one gives way in a narrow window. */
static void
show_value (GtkMenuButton *button, const char *text)
{
  g_autofree char *escaped = fg_dup_label_text (text);

  gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (button)), escaped);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, escaped, -1);
}

static char *
dup_frames_label (const FgFrameSet *frames)
{
  if (frames->n_frames == 0 || frames->source == NULL)
    return g_strdup (_ ("Define Frames From…"));
  /* Translators: %s is what marks the frames, such as a function */
  return g_strdup_printf (_ ("Frames: %s"), fg_translate_keyword (frames->source));
}

static void
offer_guess (FgCaptureBar *self, const FgScope *scope, const FgOverview *overview)
{
  GtkWidget *button = GTK_WIDGET (self->guess_button);
  gboolean has_guess = scope->frames->n_frames == 0 && overview != NULL && overview->frame_guess.name != NULL;

  if (!has_guess && gtk_widget_has_focus (button))
    gtk_widget_grab_focus (GTK_WIDGET (self->frames_button));
  gtk_widget_set_visible (button, has_guess);
  if (!has_guess)
    return;

  const FgFrameGuess *guess = &overview->frame_guess;
  g_autofree char *name = fg_dup_label_text (guess->name);
  g_autofree char *period = fg_format_duration ((double) guess->period_ns);
  /* Translators: %s is a function's name */
  g_autofree char *label = g_strdup_printf (_ ("Use “%s” as Frames"), name);
  /* Translators: a function's name; a time, such as "16.7 ms" */
  g_autofree char *tooltip = g_strdup_printf (_ ("“%s” repeats every %s, like a frame"), name, period);

  gtk_label_set_text (self->guess_label, label);
  gtk_widget_set_tooltip_text (button, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", guess->name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.frame-by");
}

static void
show_cost (FgCaptureBar *self, const FgFrameSet *frames)
{
  guint n_offered = 0;

  for (FgCostKind kind = 0; kind < FG_N_COST_CHOICES; kind++)
    if (fg_frame_set_offers_cost (frames, kind))
      n_offered++;
  gtk_widget_set_visible (GTK_WIDGET (self->cost_button), n_offered > 1);
  if (n_offered > 1)
    gtk_menu_button_set_label (self->cost_button, _ (cost_labels[frames->cost_kind]));
}

static void
fill_cost_menu (GtkMenuButton *button, gpointer data)
{
  const FgFrameSet *frames = fg_document_get_scope (FG_CAPTURE_BAR (data)->document)->frames;
  g_autoptr (GMenu) menu = g_menu_new ();

  for (FgCostKind kind = 0; kind < FG_N_COST_CHOICES; kind++)
    if (fg_frame_set_offers_cost (frames, kind))
      fg_menu_add (menu, _ (cost_labels[kind]), "win.cost",
                   g_variant_new_string (fg_frame_words_get (kind)->option_value));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
on_document_changed (FgCaptureBar *self, guint changes)
{
  const FgScope *scope = fg_document_get_scope (self->document);
  gboolean has_frames = scope->frames->n_frames > 0;

  if ((changes & (FG_CHANGE_PROFILE | FG_CHANGE_FRAMES | FG_CHANGE_OVERVIEW)) == 0)
    return;

  g_autofree char *summary = dup_summary (scope, fg_document_get_overview (self->document));
  g_autofree char *length =
      fg_format_duration (scope->budget_ns > 0 ? scope->budget_ns : FG_ASSUMED_BUDGET_NS);
  gboolean is_recorded =
      scope->budget_ns <= 0 && has_frames && scope->frames->frames[0].budget_ns != FG_NO_TIME;
  gboolean has_none = scope->budget_ns <= 0 && !is_recorded && scope->frames->has_no_display;
  g_autofree char *budget =
      /* Translators: such as "Budget 16.7 ms" */
      is_recorded ? g_strdup (_ ("Budget as Recorded")) : g_strdup_printf (_ ("Budget %s"), length);

  g_autofree char *frames = dup_frames_label (scope->frames);
  gtk_label_set_text (self->summary, summary);
  show_cost (self, scope->frames);
  offer_guess (self, scope, fg_document_get_overview (self->document));
  gtk_menu_button_set_label (self->budget_button, has_none ? _ ("No Budget") : budget);
  gtk_widget_set_visible (GTK_WIDGET (self->budget_button), has_frames && scope->frames->words->has_cost);
  show_value (self->frames_button, frames);
  gtk_widget_set_visible (GTK_WIDGET (self->frames_button),
                          fg_profile_has_timed_tracks (scope->profile) || scope->profile->n_named_frames > 1);
}

static void
add_frame_source (GMenu *section, const char *name, gsize count)
{
  g_autofree char *label = g_strdup_printf ("%s × %" G_GSIZE_FORMAT, name, count);

  fg_menu_add (section, label, "win.frame-by", g_variant_new_string (name));
}

static void
fill_frames_menu (GtkMenuButton *button, gpointer data)
{
  const FgProfile *profile = fg_document_get_scope (FG_CAPTURE_BAR (data)->document)->profile;
  g_autoptr (GArray) candidates = fg_frame_candidates_list (profile);
  g_autoptr (GMenu) menu = g_menu_new ();
  const char *source = profile->frames->source != NULL ? profile->frames->source : "–";
  /* Translators: %s is what marks the frames */
  g_autofree char *own = g_strdup_printf (_ ("As Recorded (%s)"), fg_translate_keyword (source));

  fg_menu_add (menu, profile->frames->n_frames > 0 ? own : _ ("No Frames"), "win.frame-by",
               g_variant_new_string (""));
  for (guint32 i = 0; i < MIN (profile->n_named_frames, MAX_FRAME_CANDIDATES); i++)
    if (!profile->named_frames[i].is_default)
      add_frame_source (menu, profile->named_frames[i].name, profile->named_frames[i].n_frames);

  GMenu *section =
      fg_menu_add_section (menu, candidates->len > 0 ? _ ("Repeating Slices and Markers") : NULL);
  for (guint i = 0; i < MIN (candidates->len, MAX_FRAME_CANDIDATES); i++)
    {
      const FgFrameCandidate *candidate = &g_array_index (candidates, FgFrameCandidate, i);

      add_frame_source (section, candidate->name, candidate->count);
    }
  if (candidates->len == 0)
    g_menu_append (section, _ ("No slice or marker repeats"), "win.unavailable");
  if (candidates->len > 0 || fg_profile_count_spans (profile, FG_LAYER_SAMPLES) > 0)
    g_menu_append (fg_menu_add_section (menu, NULL), _ ("Another _Name…"), "win.ask-frame-by");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
show_runs (FgCaptureBar *self, FgSession *session)
{
  const GPtrArray *runs = fg_session_get_runs (session);
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenuModel *old = gtk_menu_button_get_menu_model (self->runs_button);

  for (guint i = 0; i < runs->len; i++)
    {
      const FgProfile *run = g_ptr_array_index (runs, i);
      g_autofree char *number = g_strdup_printf (_ ("Run %u of %u"), i + 1, runs->len);
      g_autofree char *label = g_strconcat (number, run->label != NULL ? " · " : NULL, run->label, NULL);

      fg_menu_add (menu, label, "win.run", g_variant_new_uint32 (i + 1));
      if (run == fg_document_get_scope (self->document)->profile)
        show_value (self->runs_button, label);
    }
  if (old == NULL || (guint) g_menu_model_get_n_items (old) != runs->len)
    gtk_menu_button_set_menu_model (self->runs_button, G_MENU_MODEL (menu));
  gtk_widget_set_visible (GTK_WIDGET (self->runs_button), runs->len > 1);
}

/* Call it once. The session's present document must outlive the bar. */
void
fg_capture_bar_set_session (FgCaptureBar *self, FgSession *session)
{
  g_return_if_fail (FG_IS_CAPTURE_BAR (self) && FG_IS_SESSION (session));

  FgDocument *document = fg_session_get_document (session);

  self->document = document;
  if (fg_session_is_live (session))
    gtk_box_prepend (GTK_BOX (self), fg_live_badge_new (session));
  fg_series_menu_attach (self->series_button, document);
  show_runs (self, session);
  g_signal_connect_object (session, "grown", G_CALLBACK (show_runs), self, G_CONNECT_SWAPPED);
  gtk_menu_button_set_create_popup_func (self->frames_button, fill_frames_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->cost_button, fill_cost_menu, self, NULL);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, G_MAXUINT);
}

static void
fg_capture_bar_class_init (FgCaptureBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/frameglass/Frameglass/fg-capture-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FgCaptureBar, summary);
  gtk_widget_class_bind_template_child (widget_class, FgCaptureBar, guess_button);
  gtk_widget_class_bind_template_child (widget_class, FgCaptureBar, guess_label);
  gtk_widget_class_bind_template_child (widget_class, FgCaptureBar, runs_button);
  gtk_widget_class_bind_template_child (widget_class, FgCaptureBar, series_button);
  gtk_widget_class_bind_template_child (widget_class, FgCaptureBar, frames_button);
  gtk_widget_class_bind_template_child (widget_class, FgCaptureBar, cost_button);
  gtk_widget_class_bind_template_child (widget_class, FgCaptureBar, budget_button);
  gtk_widget_class_bind_template_child (widget_class, FgCaptureBar, budget_menu);
}

static void
fg_capture_bar_init (FgCaptureBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  fg_menu_offer (self->budget_button, self->budget_menu);
}
