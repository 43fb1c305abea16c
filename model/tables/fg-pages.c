#include "fg-pages.h"

#include <glib/gi18n.h>

#include "fg-keywords.h"

/* How many pages get a tab in a profile that has no audience of its own. */
#define USUAL_TABS 3
/* Below the rank of any table's own column. */
#define NAME_RANK (-1000)

static void
clear_page (gpointer data)
{
  FgPage *page = data;

  g_free (page->id);
  g_free (page->title);
}

/* @extra_name: (nullable). Returns: (transfer full) */
static char *
dup_page_id (const FgTableKind *kind, const char *extra_name)
{
  return g_strjoin (":", kind->id, extra_name, NULL);
}

static gboolean
is_omitted (const FgAudience *audience, const char *id)
{
  return audience != NULL && audience->omitted != NULL && g_strv_contains (audience->omitted, id);
}

/* Returns: (transfer full) (element-type FgPage): the tables that have something to show, and then the
 * format's own. Only comparisons, which come first, have tabs yet; @n_compared is set to their number. */
static GArray *
list_available (const FgTableRequest *request, guint *n_compared)
{
  const FgProfile *profile = request->scope->profile;
  GArray *pages = g_array_new (FALSE, FALSE, sizeof (FgPage));

  g_array_set_clear_func (pages, clear_page);
  *n_compared = 0;
  for (const FgTableKind *const *each = fg_table_kinds_get (); *each != NULL; each++)
    {
      const FgTableKind *kind = *each;

      if (kind->title == NULL || is_omitted (profile->audience, kind->id)
          || (kind->is_available != NULL && !kind->is_available (request)))
        continue;

      gboolean has_tab = kind->compared != NULL && !kind->is_in_menu;
      char *own_title = kind->dup_title != NULL ? kind->dup_title (profile) : NULL;
      FgPage page = { g_strdup (kind->id), own_title != NULL ? own_title : g_strdup (_ (kind->title)),
                      has_tab ? FG_PAGE_IN_TAB : FG_PAGE_IN_MENU };
      g_array_append_val (pages, page);
      *n_compared += has_tab != FALSE;
    }
  for (guint32 i = 0; i < profile->n_extras; i++)
    {
      const char *name = profile->extras[i].name;
      FgPage page = { dup_page_id (fg_table_kind_find ("extra"), name), g_strdup (fg_translate_name (name)),
                      FG_PAGE_IN_RAW_FILES };

      g_array_append_val (pages, page);
    }
  return pages;
}

/* Moves the page called @id back to @position. Returns: (transfer none) (nullable): it, if there is one. */
static FgPage *
bring_forward (GArray *pages, const char *id, guint position)
{
  FgPage *all = (FgPage *) (gpointer) pages->data;

  for (guint i = position; i < pages->len; i++)
    if (g_str_equal (all[i].id, id))
      {
        FgPage page = all[i];

        for (; i > position; i--)
          all[i] = all[i - 1];
        all[position] = page;
        return &all[position];
      }
  return NULL;
}

static void
arrange_for_audience (GArray *pages, const FgAudience *audience, guint position)
{
  for (guint i = 0; audience->pages[i].id != NULL; i++)
    {
      FgPage *page = bring_forward (pages, audience->pages[i].id, position);

      if (page == NULL)
        continue;
      position++;
      page->place = i < audience->n_tabs ? FG_PAGE_IN_TAB : FG_PAGE_IN_MENU;
      if (audience->pages[i].title != NULL)
        {
          g_free (page->title);
          page->title = g_strdup (_ (audience->pages[i].title));
        }
    }
}

/* A comparison's pages get tabs of their own, and push no other into the menu.
 * Returns: (transfer full) (element-type FgPage) */
GArray *
fg_list_pages (const FgTableRequest *request)
{
  const FgAudience *audience = request->scope->profile->audience;
  guint n_compared = 0;
  GArray *pages = list_available (request, &n_compared);

  if (audience != NULL)
    arrange_for_audience (pages, audience, n_compared);
  if (n_compared < pages->len && g_array_index (pages, FgPage, n_compared).place == FG_PAGE_IN_TAB)
    return pages;
  for (guint i = n_compared; i < MIN (pages->len, n_compared + USUAL_TABS); i++)
    g_array_index (pages, FgPage, i).place = FG_PAGE_IN_TAB;
  for (guint i = n_compared; i < pages->len; i++)
    {
      FgPage *page = &g_array_index (pages, FgPage, i);
      const FgTableKind *kind = fg_table_kind_find (page->id);

      if (kind != NULL && kind->has_own_tab)
        page->place = FG_PAGE_IN_TAB;
    }
  return pages;
}

static gboolean
has_page (FgProfile *profile, const char *id)
{
  g_auto (FgTableRequest) request = { .scope = fg_scope_new (profile) };
  g_autoptr (GArray) pages = fg_list_pages (&request);

  return bring_forward (pages, id, 0) != NULL;
}

/* Returns: (transfer full): the page that @profile opens on. */
char *
fg_dup_first_page (FgProfile *profile)
{
  if (profile->audience != NULL && has_page (profile, profile->audience->pages[0].id))
    return g_strdup (profile->audience->pages[0].id);
  if (fg_profile_has_calls (profile))
    return g_strdup ("functions");
  if (profile->frames->n_frames > 0 || profile->n_metrics > 0)
    return g_strdup ("stats");
  if (profile->n_tracks > 0)
    return g_strdup ("tracks");
  if (profile->n_counters > 0)
    return g_strdup ("counters");
  return profile->n_extras > 0 ? g_strconcat ("extra:", profile->extras[0].name, NULL) : g_strdup ("markers");
}

/* Returns: (transfer none): how the profile's audience wants this table; all zeros if it does not say. */
const FgAudiencePage *
fg_find_audience_page (const FgTableKind *kind, const FgTableRequest *request)
{
  static const FgAudiencePage usual = { 0 };
  const FgAudience *audience = request->scope->profile->audience;
  g_autofree char *id = dup_page_id (kind, request->options.extra_name);

  for (guint i = 0; audience != NULL && audience->pages[i].id != NULL; i++)
    if (g_str_equal (audience->pages[i].id, id))
      return &audience->pages[i];
  return &usual;
}

/* Ranks the page's columns right after the names, and gives them the audience's titles. */
void
fg_audience_page_lead_columns (const FgAudiencePage *self, FgTable *table)
{
  guint column = 0;

  for (gsize i = 0; self->optional != NULL && self->optional[i] != NULL; i++)
    if (fg_table_find_column (table, self->optional[i], &column))
      fg_table_make_column_optional (table, column);
  if (self->columns == NULL)
    return;
  if (fg_table_find_flagged_column (table, FG_HOLDS_NAMES, &column))
    fg_table_present_column (table, column, NAME_RANK, NULL);
  for (int i = 0; self->columns[i].id != NULL; i++)
    if (fg_table_find_column (table, self->columns[i].id, &column))
      fg_table_present_column (table, column, NAME_RANK + 1 + i, self->columns[i].title);
}
