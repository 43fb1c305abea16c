#include "fg-details-pane.h"

#include <glib/gi18n.h>

#include "fg-call-tree-invert.h"
#include "fg-format.h"
#include "fg-label-text.h"
#include "fg-line-times.h"
#include "fg-source-listing.h"
#include "fg-stale-marks.h"
#include "fg-tooltips.h"

#define MAX_RELATIVES 8
/* Without a least width, GTK measures a wrapped label at one character a line, which is slow. */
#define NARROWEST_TEXT_CHARS 16
/* A label lays out all its text at once. */
#define MAX_ARGUMENTS_BYTES 100000

struct _FgDetailsPane
{
  AdwBin parent_instance;

  GtkBox *box;
  FgDocument *document;
  FgTimelineHit call; /* FG_HIT_NOTHING if none is chosen */
  gboolean is_loading;
  gboolean is_stale;
};

G_DEFINE_FINAL_TYPE (FgDetailsPane, fg_details_pane, ADW_TYPE_BIN)

typedef struct
{
  guint32 symbol;
  double total_ns;
} Relative;

/* What a worker is asked about one function, and what it finds. */
typedef struct
{
  FgScope *scope;
  guint32 symbol;      /* or FG_NONE */
  guint32 source_line; /* the index of its costliest line, or FG_NONE */
  GArray *callers;     /* Relative, the largest first */
  GArray *callees;
} Request;

static void refresh (FgDetailsPane *self);

static GtkWidget *
add_text (FgDetailsPane *self, const char *text, const char *style)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "width-chars", NARROWEST_TEXT_CHARS, "selectable", TRUE, NULL);

  gtk_widget_add_css_class (label, style);
  gtk_box_append (self->box, label);
  return label;
}

static void
add_heading (FgDetailsPane *self, const char *text)
{
  GtkWidget *label = add_text (self, text, "caption-heading");

  gtk_label_set_selectable (GTK_LABEL (label), FALSE);
  gtk_widget_set_margin_top (label, 8);
}

/* Adds a row that can be activated. @figure: (nullable) */
static GtkWidget *
add_link (FgDetailsPane *self, const char *text, const char *figure)
{
  g_autofree char *escaped = fg_dup_label_text (text);
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 12, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", row, "has-frame", FALSE, NULL);

  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", escaped, "xalign", 0.0, "hexpand", TRUE,
                                     "ellipsize", PANGO_ELLIPSIZE_START, NULL));
  gtk_box_append (row, gtk_label_new (figure));
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, escaped, -1);
  gtk_box_append (self->box, button);
  return button;
}

/* A slice's callees are in the row below it. Samples share one row, and self time is where the node is
 * innermost. */
static double
measure_self_ns (const FgProfile *profile, const FgTimelineHit *call)
{
  const FgTrack *track = &profile->tracks[call->track];
  gboolean is_sampled = track->layer == FG_LAYER_SAMPLES;
  guint32 row = is_sampled ? 0 : call->row + 1;
  gint64 self_ns = is_sampled ? 0 : call->range.end_ns - call->range.start_ns;
  FgSpanRange run = row < track->n_rows ? fg_track_get_row (track, row, call->range) : (FgSpanRange){ 0 };

  for (const FgSpan *span = run.begin; span != run.end; span++)
    {
      gint64 overlap_ns = fg_range_overlap_ns (call->range, span->start_ns, fg_span_end_ns (span));

      if (is_sampled && span->node == call->node)
        self_ns += overlap_ns;
      else if (!is_sampled && profile->nodes[span->node].parent == call->node)
        self_ns -= overlap_ns;
    }
  return (double) self_ns;
}

static void
append_argument (const FgArgument *argument, gpointer data)
{
  GString *out = data;

  g_string_append (out, out->len > 0 ? "\n" : "");
  fg_append_escaped (out, argument->key);
  g_string_append (out, ": ");
  fg_append_escaped (out, argument->value);
}

static void
add_call (FgDetailsPane *self, const FgProfile *profile)
{
  const FgTimelineHit *call = &self->call;
  gboolean is_sampled = profile->tracks[call->track].layer == FG_LAYER_SAMPLES;
  g_autoptr (GString) times = g_string_new (NULL);
  g_autoptr (GString) arguments = g_string_new (NULL);

  fg_describe_duration (times, is_sampled ? _ ("Sampled for") : _ ("Length"),
                        (double) (call->range.end_ns - call->range.start_ns));
  fg_describe_duration (times, _ ("Self"), measure_self_ns (profile, call));
  fg_describe_instant (times, profile, call->range.start_ns);
  add_text (self, times->str, "numeric");

  fg_profile_foreach_argument (profile, call->span->detail, append_argument, arguments);
  if (arguments->len == 0)
    return;

  gboolean is_cut = arguments->len > MAX_ARGUMENTS_BYTES;
  if (is_cut)
    *g_utf8_prev_char (arguments->str + MAX_ARGUMENTS_BYTES) = '\0';
  add_heading (self, _ ("Arguments"));
  add_text (self, arguments->str, "monospace");
  if (is_cut)
    add_text (self, _ ("The rest is too long to show. An exported trace has it all."), "dim-label");
}

static void
on_relative_clicked (GObject *button, FgDetailsPane *self)
{
  fg_document_set_focus (self->document, GPOINTER_TO_UINT (g_object_get_data (button, "symbol")));
}

static void
add_relatives (FgDetailsPane *self, const char *title, const FgProfile *profile, const GArray *relatives)
{
  if (relatives->len > 0)
    add_heading (self, title);
  for (guint i = 0; i < MIN (relatives->len, MAX_RELATIVES); i++)
    {
      const Relative *relative = &g_array_index (relatives, Relative, i);
      g_autofree char *total = isnan (relative->total_ns) ? NULL : fg_format_duration (relative->total_ns);
      GtkWidget *button = add_link (self, profile->symbols[relative->symbol].name, total);

      g_object_set_data (G_OBJECT (button), "symbol", GUINT_TO_POINTER (relative->symbol));
      g_signal_connect (button, "clicked", G_CALLBACK (on_relative_clicked), self);
    }
  if (relatives->len > MAX_RELATIVES)
    add_text (self, "…", "dim-label");
}

static void
add_function (FgDetailsPane *self, const Request *request)
{
  const FgProfile *profile = fg_document_get_scope (self->document)->profile;
  guint32 symbol = request->symbol;
  gboolean has_call = self->call.kind == FG_HIT_SPAN && profile->nodes[self->call.node].symbol == symbol;
  const FgSourceLine *line =
      has_call ? fg_profile_find_line_in_stack (profile, self->call.span->detail, self->call.node) : NULL;
  guint32 source_line = line != NULL ? (guint32) (line - profile->source_lines) : request->source_line;
  g_autofree char *name = fg_dup_label_text (profile->symbols[symbol].name);
  g_autofree char *location = fg_dup_symbol_location (
      profile, symbol, source_line < profile->n_source_lines ? &profile->source_lines[source_line] : NULL);

  add_text (self, name, "heading");
  if (location != NULL)
    {
      GtkActionable *link = GTK_ACTIONABLE (add_link (self, location, _ ("Show Source")));

      gtk_actionable_set_action_target (link, "u", source_line);
      gtk_actionable_set_action_name (link, "workspace.show-line");
    }
  if (has_call)
    add_call (self, profile);
  add_relatives (self, _ ("Callers, summed over the selection"), profile, request->callers);
  add_relatives (self, _ ("Callees, summed over the selection"), profile, request->callees);
}

static void
fill (FgDetailsPane *self, const Request *request)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->box)) != NULL)
    gtk_widget_grab_focus (adw_bin_get_child (ADW_BIN (self)));
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self->box))) != NULL;)
    gtk_box_remove (self->box, child);
  fg_set_stale (GTK_WIDGET (self), fg_document_is_stale (self->document, FG_STALE_ANSWER));
  if (request->symbol != FG_NONE)
    add_function (self, request);
  else
    add_text (self, _ ("Choose a function first"), "dim-label");
}

static void
request_free (gpointer data)
{
  Request *request = data;

  fg_scope_unref (request->scope);
  g_array_unref (request->callers);
  g_array_unref (request->callees);
  g_free (request);
}

/* @tree has the function at its top, and its callers or callees below that. One more is listed than is shown.
 */
static void
list_relatives (GArray *relatives, const FgCallTree *tree)
{
  for (guint32 i = 0; i < tree->n_nodes && relatives->len <= MAX_RELATIVES; i++)
    if (tree->nodes[i].depth == 1)
      g_array_append_vals (
          relatives,
          &(Relative){ tree->nodes[i].symbol, fg_call_tree_get_figures (tree, &tree->nodes[i]).total_ns }, 1);
}

static void
find_relatives (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  if (request->symbol != FG_NONE)
    {
      const char *name = request->scope->profile->symbols[request->symbol].name;
      const FgCallTree *tree = fg_scope_get_tree (request->scope);
      g_autoptr (FgCallTree) callers = fg_call_tree_callers (tree, name);
      g_autoptr (FgCallTree) callees = fg_call_tree_callees (tree, name);

      list_relatives (request->callers, callers);
      list_relatives (request->callees, callees);
      if (request->source_line == FG_NONE)
        request->source_line = fg_line_times_find_costliest_line (request->scope, request->symbol);
    }
  g_task_return_boolean (task, TRUE);
}

/* @data is a reference to the pane. The task does not hold it, or a worker might be the one to finalize it.
 */
static void
on_relatives_found (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (FgDetailsPane) self = data;

  self->is_loading = FALSE;
  if (self->is_stale)
    refresh (self);
  else if (g_task_propagate_boolean (G_TASK (result), NULL) && gtk_widget_get_mapped (GTK_WIDGET (self)))
    fill (self, g_task_get_task_data (G_TASK (result)));
}

/* One request runs at a time, and only while the pane is in view. It follows the results, which can be
 * cancelled, and uses the tree that they have made. */
static void
refresh (FgDetailsPane *self)
{
  self->is_stale = self->is_loading;
  if (self->is_loading || self->document == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self))
      || fg_document_is_stale (self->document, FG_STALE_ANSWER))
    return;
  self->is_loading = TRUE;

  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_relatives_found, g_object_ref (self));
  const FgResults *results = fg_document_get_results (self->document);
  guint32 symbol = fg_document_find_subject (self->document);
  gboolean is_in_headline = results != NULL && results->answer->symbol == symbol;
  Request request = { fg_scope_ref (fg_document_get_scope (self->document)), symbol,
                      is_in_headline ? results->answer->source_line : FG_NONE,
                      g_array_new (FALSE, FALSE, sizeof (Relative)),
                      g_array_new (FALSE, FALSE, sizeof (Relative)) };
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_task_run_in_thread (task, find_relatives);
}

static void
on_document_changed (FgDetailsPane *self, guint changes)
{
  /* The call points into the profile. */
  if ((changes & FG_CHANGE_PROFILE) != 0)
    self->call.kind = FG_HIT_NOTHING;
  if ((changes & FG_CHANGE_FOCUS) != 0 || fg_document_is_stale (self->document, FG_STALE_ANSWER))
    fg_set_stale (GTK_WIDGET (self), TRUE);
  if ((changes & (FG_CHANGE_RESULTS | FG_CHANGE_FOCUS | FG_CHANGE_OVERVIEW)) != 0)
    refresh (self);
}

void
fg_details_pane_set_document (FgDetailsPane *self, FgDocument *document)
{
  g_return_if_fail (FG_IS_DETAILS_PANE (self) && self->document == NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
}

/* The call is shown for as long as its function has the focus. */
void
fg_details_pane_set_call (FgDetailsPane *self, const FgTimelineHit *call)
{
  g_return_if_fail (FG_IS_DETAILS_PANE (self));

  self->call = *call;
  refresh (self);
}

static void
fg_details_pane_dispose (GObject *object)
{
  g_clear_object (&FG_DETAILS_PANE (object)->document);
  G_OBJECT_CLASS (fg_details_pane_parent_class)->dispose (object);
}

static void
fg_details_pane_class_init (FgDetailsPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fg_details_pane_dispose;
}

static void
fg_details_pane_init (FgDetailsPane *self)
{
  self->call.kind = FG_HIT_NOTHING;
  self->box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->box), "details");
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->box, "hscrollbar-policy",
                                   GTK_POLICY_NEVER, "focusable", TRUE, NULL));
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);
}
