#include "fg-page-switcher.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-format.h"
#include "fg-keywords.h"
#include "fg-menus.h"

#define N_BUTTONS 3
#define SAMPLES_PROBED 10000

struct _FgPageSwitcher
{
  GtkBox parent_instance;

  FgDocument *document;
  GtkWidget *buttons[N_BUTTONS];
  GtkMenuButton *more;
  GHashTable *menu_titles; /* by page */
};

G_DEFINE_FINAL_TYPE (FgPageSwitcher, fg_page_switcher, GTK_TYPE_BOX)

typedef enum
{
  NEEDS_NOTHING,
  NEEDS_TRACKS,
  NEEDS_FRAMES,
  NEEDS_COUNTERS,
  NEEDS_MARKERS,
  NEEDS_FIGURES,
  NEEDS_COSTS,
  NEEDS_GROUPS,
  NEEDS_LINES,
  NEEDS_FUNCTION,
  NEEDS_BASELINE,
  NEEDS_COMPARED_TRACKS,
  NEEDS_MEMORY,
  NEEDS_FILES,
} Need;

typedef struct
{
  const char *id;
  const char *title;
  Need need;
} Page;

static const Page all_pages[] = {
  { "compare", N_ ("Changes"), NEEDS_COMPARED_TRACKS },
  { "compare-stats", N_ ("Before and After"), NEEDS_BASELINE },
  { "functions", N_ ("Functions"), NEEDS_TRACKS },
  { "tree", N_ ("Call Tree"), NEEDS_TRACKS },
  { "stats", N_ ("Statistics"), NEEDS_FIGURES },
  { "groups", N_ ("By Group"), NEEDS_GROUPS },
  { "files", N_ ("By File"), NEEDS_FILES },
  { "lines", N_ ("By Line"), NEEDS_LINES },
  { "calls", N_ ("Calls"), NEEDS_FUNCTION },
  { "frames", N_ ("Frames"), NEEDS_FRAMES },
  { "counters", N_ ("Counters"), NEEDS_COUNTERS },
  { "hitches", N_ ("Hitches"), NEEDS_COSTS },
  { "causes", N_ ("Causes"), NEEDS_COSTS },
  { "leaks", N_ ("Leaks"), NEEDS_MEMORY },
  { "markers", N_ ("Markers"), NEEDS_MARKERS },
  { "tracks", N_ ("Threads"), NEEDS_TRACKS },
  { "info", N_ ("File Info"), NEEDS_NOTHING },
};

static gboolean
has_source_lines (const FgTrack *track)
{
  for (gsize i = 0; track->layer == FG_LAYER_SAMPLES && i < MIN (track->n_spans, SAMPLES_PROBED); i++)
    if (track->spans[i].detail != 0)
      return TRUE;
  return FALSE;
}

static gboolean
is_met (Need need, const FgScope *scope)
{
  const FgProfile *profile = scope->profile;

  for (guint32 i = 0; (need == NEEDS_FILES || need == NEEDS_GROUPS) && i < profile->n_symbols; i++)
    if ((need == NEEDS_FILES ? profile->symbols[i].file : profile->symbols[i].group) != NULL)
      return TRUE;

  for (guint32 i = 0; need == NEEDS_MEMORY && i < profile->n_counters; i++)
    if (profile->counters[i].role == FG_ROLE_MEMORY)
      return TRUE;

  for (guint32 i = 0; need == NEEDS_LINES && i < profile->n_tracks; i++)
    if (has_source_lines (&profile->tracks[i]))
      return TRUE;

  const gboolean met[] = {
    [NEEDS_NOTHING] = TRUE,
    [NEEDS_TRACKS] = profile->n_tracks > 0,
    [NEEDS_FRAMES] = scope->frames->n_frames > 0,
    [NEEDS_COUNTERS] = profile->n_counters > 0 || fg_profile_has_timed_tracks (profile),
    [NEEDS_MARKERS] = profile->n_markers > 0,
    [NEEDS_FIGURES] =
        (scope->frames->n_frames > 0 && scope->frames->cost_kind != FG_COST_NONE) || profile->n_metrics > 0,
    [NEEDS_BASELINE] = scope->baseline != NULL,
    [NEEDS_COMPARED_TRACKS] = scope->baseline != NULL && profile->n_tracks > 0,
    [NEEDS_MEMORY] = FALSE,
    [NEEDS_LINES] = FALSE,
    [NEEDS_FUNCTION] = scope->function != NULL,
    [NEEDS_GROUPS] = FALSE,
    [NEEDS_COSTS] = scope->frames->n_frames > 0 && scope->frames->cost_kind != FG_COST_NONE,
    [NEEDS_FILES] = FALSE,
  };
  return met[need];
}

/* The first few get a button each, and the rest go in @section of the menu. */
static void
offer (FgPageSwitcher *self, GMenu *section, const char *id, const char *title, guint *count)
{
  if (*count >= N_BUTTONS)
    {
      g_hash_table_insert (self->menu_titles, g_strdup (id), fg_escape_controls (title));
      fg_menu_add (section, title, "win.page", g_variant_new_string (id));
      return;
    }

  GtkWidget *button = self->buttons[(*count)++];
  g_autofree char *inert = fg_escape_controls (title);
  gtk_button_set_label (GTK_BUTTON (button), inert);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.page");
}

static void
offer_pages (FgPageSwitcher *self)
{
  const FgScope *scope = fg_document_get_scope (self->document);
  const FgProfile *profile = scope->profile;
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenu *section = fg_menu_add_section (menu, NULL);
  g_autofree char *by_group =
      /* Translators: a table; %s is "Mod", "Package", "Module" or "Category" */
      profile->group_title != NULL ? g_strdup_printf (_ ("By %s"), profile->group_title) : NULL;
  guint count = 0;

  g_hash_table_remove_all (self->menu_titles);
  for (const Page *page = all_pages; page < all_pages + G_N_ELEMENTS (all_pages); page++)
    if (is_met (page->need, scope))
      offer (self, section, page->id,
             by_group != NULL && strcmp (page->id, "groups") == 0 ? by_group : _ (page->title), &count);
  section = fg_menu_add_section (menu, profile->n_extras > 0 ? _ ("Also in the File") : NULL);
  for (guint32 i = 0; i < profile->n_extras; i++)
    {
      g_autofree char *id = g_strconcat ("extra:", profile->extras[i].name, NULL);

      offer (self, section, id, fg_translate_name (profile->extras[i].name), &count);
    }
  for (guint i = 0; i < N_BUTTONS; i++)
    gtk_widget_set_visible (self->buttons[i], i < count);
  fg_menu_offer (self->more, G_MENU_MODEL (menu));
  gtk_widget_set_visible (GTK_WIDGET (self->more), g_hash_table_size (self->menu_titles) > 0);
}

static void
on_document_changed (FgPageSwitcher *self, guint changes)
{
  gboolean lacks_page =
      (changes & FG_CHANGE_QUERY) != 0 && g_str_equal (fg_document_get_page (self->document), "calls");

  if ((changes & (FG_CHANGE_PROFILE | FG_CHANGE_FRAMES | FG_CHANGE_BASELINE)) != 0 || lacks_page)
    offer_pages (self);
  else if ((changes & FG_CHANGE_QUERY) == 0)
    return;

  const char *title = g_hash_table_lookup (self->menu_titles, fg_document_get_page (self->document));
  gtk_menu_button_set_label (self->more, title != NULL ? title : _ ("More"));
  if (title != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (self->more), "current");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self->more), "current");
}

/* It can be set once, and must outlive the switcher. */
void
fg_page_switcher_set_document (FgPageSwitcher *self, FgDocument *document)
{
  self->document = document;
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, G_MAXUINT);
}

static void
fg_page_switcher_finalize (GObject *object)
{
  g_hash_table_unref (FG_PAGE_SWITCHER (object)->menu_titles);
  G_OBJECT_CLASS (fg_page_switcher_parent_class)->finalize (object);
}

static void
fg_page_switcher_class_init (FgPageSwitcherClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fg_page_switcher_finalize;
}

static void
fg_page_switcher_init (FgPageSwitcher *self)
{
  self->menu_titles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  gtk_box_set_spacing (GTK_BOX (self), 2);
  for (gsize i = 0; i < N_BUTTONS; i++)
    {
      self->buttons[i] = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "has-frame", FALSE, NULL);
      gtk_box_append (GTK_BOX (self), self->buttons[i]);
    }
  self->more = g_object_new (GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->more));
}
