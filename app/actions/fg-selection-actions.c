#include "fg-selection-actions.h"

#include <glib/gi18n.h>

#include "fg-dialogs.h"
#include "fg-selection-text.h"
#include "fg-view-arguments.h"

#define LARGEST_BUDGET_MS 1e9

static void
activate_select_range (GSimpleAction *action, GVariant *range, gpointer host)
{
  FgDocument *document = fg_action_host_get_document (host);
  const FgScope *scope = fg_document_get_scope (document);
  g_autoptr (GError) error = NULL;
  FgSelection *selection =
      fg_selection_parse (scope->profile, scope->frames, g_variant_get_string (range, NULL), &error);

  if (selection == NULL)
    {
      fg_action_host_toast (host, error->message);
      return;
    }

  gboolean is_whole = selection->kind == FG_SELECTION_ALL;
  fg_document_take_selection (document, selection);
  fg_document_reveal_selection (document);
  if (is_whole && fg_session_is_live (fg_action_host_get_session (host)))
    fg_document_keep_to_newest (document);
}

static void
activate_hitch (GSimpleAction *action, GVariant *step, gpointer host)
{
  if (!fg_document_select_hitch (fg_action_host_get_document (host), g_variant_get_int32 (step)))
    gtk_widget_error_bell (host);
}

static void
activate_back (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  fg_document_step_history (fg_action_host_get_document (host), -1);
}

static void
activate_forward (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  fg_document_step_history (fg_action_host_get_document (host), 1);
}

typedef struct
{
  const FgFrameSet *frames;
  double least_ns;
} Threshold;

static gboolean
is_over (gsize frame, gconstpointer data)
{
  const Threshold *threshold = data;

  return (double) threshold->frames->frames[frame].cost_ns > threshold->least_ns;
}

static void
activate_select_over (GSimpleAction *action, GVariant *least_ms, gpointer host)
{
  FgDocument *document = fg_action_host_get_document (host);
  const FgFrameSet *frames = fg_document_get_scope (document)->frames;
  Threshold threshold = { frames, fmax (g_variant_get_double (least_ms), 0) * 1e6 };
  FgSelection *selection = fg_selection_new_where (frames, 0, frames->n_frames, is_over, &threshold);

  if (selection == NULL)
    {
      fg_action_host_toast (host, _ ("No frame took that long"));
      return;
    }
  fg_document_take_selection (document, selection);
  fg_document_reveal_selection (document);
}

/* An FgTextFunc that activates @action_name with the typed number. */
static void
activate_with_number (GtkWindow *window, const char *text, gconstpointer action_name)
{
  double number = 0;

  if (fg_action_host_parse_number (FG_ACTION_HOST (window), text, &number))
    g_action_group_activate_action (G_ACTION_GROUP (window), action_name, g_variant_new_double (number));
}

/* An FgTextFunc that activates @action_name with the typed text. */
static void
activate_with_text (GtkWindow *window, const char *text, gconstpointer action_name)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action_name, g_variant_new_string (text));
}

static void
activate_ask_select_over (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  const FgScope *scope = fg_document_get_scope (fg_action_host_get_document (host));
  double budget_ns = fg_scope_get_budget_ns (scope, &scope->frames->frames[0]);
  g_autofree char *suggestion = isnan (budget_ns) ? NULL : g_strdup_printf ("%.1f", budget_ns / 1e6);

  fg_ask_text_suggesting (host, _ ("Select Slow Frames"),
                          _ ("Every frame that cost more than this many milliseconds."), _ ("_Select"),
                          suggestion, activate_with_number, "select-over");
}

static void
activate_frame_by (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  FgDocument *document = fg_action_host_get_document (host);
  const char *name = g_variant_get_string (parameter, NULL);
  gboolean was_comparing = fg_document_get_comparison (document)->base != NULL;
  g_autoptr (GError) error = NULL;

  if (!fg_document_set_frame_by (document, name[0] != '\0' ? name : NULL, &error))
    fg_action_host_toast (host, error->message);
  else if (was_comparing)
    fg_action_host_toast (host, _ ("The comparison has ended: its baseline was cut into other frames"));
}

static void
activate_ask_frame_by (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  fg_ask_text (host, _ ("Define Frames"),
               _ ("The exact name of a slice, marker or sampled function that comes once a frame."),
               _ ("_Define"), activate_with_text, "frame-by");
}

static void
activate_cost (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  FgDocument *document = fg_action_host_get_document (host);
  FgCostKind kind = FG_COST_NONE;
  g_autoptr (GError) error = NULL;

  if (fg_parse_cost (g_variant_get_string (parameter, NULL), &kind, &error)
      && fg_scope_check_cost (fg_document_get_scope (document), kind, &error))
    fg_document_set_cost (document, kind);
  else
    fg_action_host_toast (host, error->message);
}

static void
activate_budget (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  double budget_ms = fmin (fmax (g_variant_get_double (parameter), 0), LARGEST_BUDGET_MS);

  fg_document_set_budget (fg_action_host_get_document (host), round (budget_ms * 1e6));
}

static void
activate_ask_budget (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  fg_ask_text (host, _ ("Frame Budget"), _ ("How many milliseconds a frame may take."), _ ("_Set"),
               activate_with_number, "budget");
}

/* "selection" zooms the timeline to the selection, "bars" zooms the frame bars too, and "all" zooms both out.
 */
static void
activate_zoom (GSimpleAction *action, GVariant *parameter, gpointer host)
{
  FgDocument *document = fg_action_host_get_document (host);
  const FgScope *scope = fg_document_get_scope (document);
  const char *target = g_variant_get_string (parameter, NULL);
  gboolean shows_all = g_str_equal (target, "all");
  gboolean zooms_bars =
      shows_all || g_str_equal (target, "bars") || !fg_profile_has_timed_tracks (scope->profile);
  FgRange range = shows_all ? (FgRange){ 0, fg_document_get_view_end_ns (document, FG_VIEW_CAPTURE) }
                            : fg_selection_get_bounds (scope->selection, scope->profile);

  fg_document_set_view (document, FG_VIEW_TIMELINE, range);
  if (zooms_bars)
    fg_document_set_view (document, FG_VIEW_CAPTURE, range);
}

void
fg_selection_actions_install (FgActionBinder *binder)
{
  static const GActionEntry entries[] = {
    { .name = "select-range", .parameter_type = "s", .state = "''", .activate = activate_select_range },
    { .name = "hitch", .parameter_type = "i", .activate = activate_hitch },
    { .name = "select-over", .parameter_type = "d", .activate = activate_select_over },
    { .name = "frame-by", .parameter_type = "s", .state = "''", .activate = activate_frame_by },
    { .name = "ask-frame-by", .activate = activate_ask_frame_by },
    { .name = "cost", .parameter_type = "s", .state = "''", .activate = activate_cost },
    { .name = "budget", .parameter_type = "d", .state = "0.0", .activate = activate_budget },
    { .name = "ask-budget", .activate = activate_ask_budget },
    { .name = "zoom", .parameter_type = "s", .activate = activate_zoom },
  };
  static const GActionEntry ask_select_over = { .name = "ask-select-over",
                                                .activate = activate_ask_select_over };
  static const GActionEntry back = { .name = "back", .activate = activate_back };
  static const GActionEntry forward = { .name = "forward", .activate = activate_forward };

  fg_action_binder_add_if (binder, &back, 1, FG_BIND_DOCUMENT, "can-go-back");
  fg_action_binder_add_if (binder, &forward, 1, FG_BIND_DOCUMENT, "can-go-forward");
  fg_action_binder_add (binder, entries, G_N_ELEMENTS (entries));
  fg_action_binder_add_if (binder, &ask_select_over, 1, FG_BIND_DOCUMENT, "has-frames");
  fg_action_binder_bind_state (binder, "select-range", FG_BIND_DOCUMENT, "range");
  fg_action_binder_bind_state (binder, "frame-by", FG_BIND_DOCUMENT, "frame-by");
  fg_action_binder_bind_state (binder, "cost", FG_BIND_DOCUMENT, "cost");
  fg_action_binder_bind_state (binder, "budget", FG_BIND_DOCUMENT, "budget-ms");
}
