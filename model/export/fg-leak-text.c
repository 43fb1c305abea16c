/* The one series whose growth an answer mentions. */
#include <glib/gi18n.h>
#include <string.h>

#include "fg-answer-draft.h"
#include "fg-call-tree.h"
#include "fg-cause-text.h"
#include "fg-format.h"
#include "fg-leaks.h"

typedef struct
{
  const FgCounter *counter; /* (nullable) */
  FgLeak leak;
  guint32 mod; /* a symbol, or FG_NONE */
} Suspect;

/* A mod's series is named after it, as in "TrophyLedger: live objects". */
static guint32
find_mod (const FgProfile *profile, const FgCounter *counter)
{
  for (guint32 i = 0; i < profile->n_symbols; i++)
    {
      const FgSymbol *symbol = &profile->symbols[i];

      if (fg_symbol_is_container (symbol) && symbol->file == NULL
          && g_str_has_prefix (counter->name, symbol->name)
          && g_str_has_prefix (counter->name + strlen (symbol->name), ": "))
        return i;
    }
  return FG_NONE;
}

/* A mod says more than a total that includes it. */
static gboolean
is_graver (const Suspect *a, const Suspect *b)
{
  if (b->counter == NULL)
    return TRUE;
  if ((a->mod == FG_NONE) != (b->mod == FG_NONE))
    return a->mod != FG_NONE;
  if (a->leak.verdict != b->leak.verdict)
    return a->leak.verdict > b->leak.verdict;
  return g_str_equal (a->counter->unit, b->counter->unit) && a->leak.growth_per_min > b->leak.growth_per_min;
}

static Suspect
find_suspect (const FgScope *scope)
{
  const FgProfile *profile = scope->profile;
  Suspect gravest = { NULL };

  for (const FgCounter *counter = profile->counters; counter < profile->counters + profile->n_counters;
       counter++)
    {
      Suspect suspect = { counter, fg_leak_assess (counter, scope->selection), FG_NONE };

      if (suspect.leak.verdict < FG_LEAK_GROWING || isnan (suspect.leak.growth_per_min))
        continue;
      suspect.mod = find_mod (profile, counter);
      if (is_graver (&suspect, &gravest))
        gravest = suspect;
    }
  return gravest;
}

/* A leak is a matter of the whole capture, so a smaller selection says nothing of one. */
void
fg_draft_tell_of_leak (FgAnswerDraft *self)
{
  if (self->scope->selection->kind != FG_SELECTION_ALL)
    return;

  Suspect suspect = find_suspect (self->scope);
  if (suspect.counter == NULL)
    return;

  g_autofree char *series = fg_dup_short_name (fg_counter_get_title (suspect.counter));
  g_autofree char *growth = fg_format_amount (suspect.leak.growth_per_min, suspect.counter->unit);
  if (suspect.mod == FG_NONE)
    {
      /* Translators: a series, such as "Working set"; an amount, such as "36 MiB" */
      fg_draft_say (self, g_strdup_printf (_ ("“%s” grows by %s a minute."), series, growth));
      return;
    }

  const char *mod = fg_draft_mention (self, suspect.mod);
  if (suspect.leak.verdict == FG_LEAK_LIKELY)
    /* Translators: %s is a mod, which leaks memory */
    fg_draft_say_prominently (self, g_strdup_printf (_ ("%s leaks."), mod));
  else
    /* Translators: %s is a mod */
    fg_draft_say_prominently (self, g_strdup_printf (_ ("%s may leak."), mod));
  /* Translators: a mod; an amount, such as "2200 objects" */
  fg_draft_say (self, g_strdup_printf (_ ("%s grows by %s a minute."), mod, growth));
}
