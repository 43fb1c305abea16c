#include "fg-red-columns.h"

#include <glib/gi18n.h>
#include <string.h>

#include "fg-error.h"

#define IN(kind) (1U << FG_RED_##kind)
#define IN_ALL G_MAXUINT
#define IN_SUMMARIES (IN (MODS) | IN (FILES) | IN (FUNCTIONS) | IN (CET_MODS) | IN (CET_FUNCTIONS))
#define IN_MEMORY (IN (MEMORY) | IN (MEMORY_CLASSES) | IN (TIMELINE))
#define NO_MATCH G_MAXUINT
/* A match of the whole header ranks above any match without its last word. */
#define SHORTENED 1000U
#define SPECIAL_CASE 500U

typedef enum
{
  MEASURE_NONE,
  MEASURE_TIME,
  MEASURE_SIZE,
} Measure;

typedef struct
{
  const char *word;
  Measure measure;
  double scale;
} Unit;

static const Unit units[] = {
  { "ns", MEASURE_TIME, 1 },    { "us", MEASURE_TIME, 1e3 },         { "µs", MEASURE_TIME, 1e3 },
  { "μs", MEASURE_TIME, 1e3 },  { "ms", MEASURE_TIME, 1e6 },         { "s", MEASURE_TIME, 1e9 },
  { "sec", MEASURE_TIME, 1e9 }, { "seconds", MEASURE_TIME, 1e9 },    { "bytes", MEASURE_SIZE, 1 },
  { "kb", MEASURE_SIZE, 1024 }, { "mb", MEASURE_SIZE, 1024 * 1024 },
};

static const struct
{
  const char *file_name;
  FgRedRole subject; /* what a column called just "name" holds */
} kinds[FG_RED_N_KINDS] = {
  [FG_RED_MODS] = { "mods.csv", FG_RED_MOD },
  [FG_RED_FILES] = { "files.csv", FG_RED_FILE },
  [FG_RED_FUNCTIONS] = { "functions.csv", FG_RED_FUNCTION },
  [FG_RED_CET_MODS] = { "cet_mods.csv", FG_RED_MOD },
  [FG_RED_CET_FUNCTIONS] = { "cet_functions.csv", FG_RED_FUNCTION },
  [FG_RED_FRAMES] = { "frames.csv", FG_RED_N_ROLES },
  [FG_RED_SPIKES] = { "spikes.csv", FG_RED_FUNCTION },
  [FG_RED_MEMORY] = { "memory.csv", FG_RED_FUNCTION },
  [FG_RED_MEMORY_CLASSES] = { "memory_classes.csv", FG_RED_CLASS },
  [FG_RED_TIMELINE] = { "timeline.csv", FG_RED_MOD },
  [FG_RED_NATIVES] = { "natives.csv", FG_RED_NATIVE },
};

static const struct
{
  const char *key;
  guint kinds;
  const char *phrases[8]; /* the best first */
} roles[FG_RED_N_ROLES] = {
  [FG_RED_MOD] = { "mod", IN_ALL, { "mod", "cet mod", "owner", "module", "plugin" } },
  [FG_RED_FILE] = { "file", IN_ALL, { "file", "source", "source file", "script file", "path" } },
  [FG_RED_FUNCTION] = { "function", IN_ALL, { "function", "func", "method", "symbol", "entry", "caller" } },
  [FG_RED_NATIVE] = { "native",
                      IN (NATIVES),
                      { "native", "native function", "callee", "target", "engine call" } },
  [FG_RED_CLASS] = { "class", IN (FUNCTIONS) | IN (SPIKES) | IN (MEMORY_CLASSES), { "class", "rtti class" } },
  [FG_RED_LINE] = { "line", IN_ALL, { "line", "line number", "line no", "source line" } },
  [FG_RED_CALLS] = { "calls", IN_ALL, { "calls", "call count", "invocations", "hits", "count" } },
  [FG_RED_FRAME] = { "frame",
                     IN (FRAMES) | IN (SPIKES),
                     { "frame", "frame index", "frame number", "frame no", "frame id", "index" } },
  [FG_RED_RANK] = { "rank", IN (SPIKES), { "rank", "position", "order" } },
  [FG_RED_CREATED] = { "created", IN_MEMORY, { "created", "objects created", "new objects", "objects" } },
  [FG_RED_DESTROYED] = { "destroyed", IN_MEMORY, { "destroyed", "objects destroyed", "freed objects" } },
  [FG_RED_ALIVE] = { "alive",
                     IN_MEMORY,
                     { "alive", "objects alive", "alive objects", "live", "live objects", "net",
                       "net objects" } },
  [FG_RED_TIME] = { "time",
                    IN (FRAMES) | IN (SPIKES) | IN (TIMELINE),
                    { "time", "t", "timestamp", "elapsed", "at", "second" } },
  [FG_RED_SELF] = { "self", ~IN (FRAMES), { "exclusive", "excl", "self", "own" } },
  [FG_RED_TOTAL] = { "total", IN_SUMMARIES, { "inclusive", "incl", "total", "cumulative" } },
  [FG_RED_MAX] = { "max", IN_ALL, { "max", "max call", "worst", "worst call", "peak" } },
  [FG_RED_MAIN] = { "main", IN_ALL, { "main", "main thread" } },
  [FG_RED_WORKER] = { "worker", IN_ALL, { "worker", "workers", "worker thread", "worker threads" } },
  [FG_RED_GC] = { "gc", IN_ALL, { "gc", "lua gc" } },
  [FG_RED_LENGTH] = { "length", IN (FRAMES), { "frame time", "frametime", "duration", "dt", "delta" } },
  [FG_RED_SCRIPT] = { "script", IN (FRAMES), { "script", "scripts", "vm", "total" } },
  [FG_RED_HEAP] = { "heap", IN (FRAMES) | IN (TIMELINE), { "lua heap", "heap" } },
};

/* Returns: (transfer none) */
const char *
fg_red_kind_get_file_name (FgRedKind kind)
{
  return kinds[kind].file_name;
}

static Measure
get_measure (FgRedRole role)
{
  if (role == FG_RED_HEAP)
    return MEASURE_SIZE;
  return role >= FG_RED_TIME ? MEASURE_TIME : MEASURE_NONE;
}

static const Unit *
find_unit (const char *word, Measure measure)
{
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_ascii_strcasecmp (units[i].word, word) == 0
        && (measure == MEASURE_NONE || measure == units[i].measure))
      return &units[i];
  return NULL;
}

static char *
find_last_word (char *phrase)
{
  char *space = strrchr (phrase, ' ');

  return space != NULL ? space + 1 : phrase;
}

static void
drop_last_word (char *phrase)
{
  char *word = find_last_word (phrase);

  *(word > phrase ? word - 1 : word) = '\0';
}

/* Returns: (transfer full): the header's words in lower case, with single spaces and without its @unit. */
static char *
dup_phrase (const char *header, const Unit **unit)
{
  GString *words = g_string_new (NULL);
  gboolean is_in_word = FALSE;

  for (const char *c = header; *c != '\0'; c++)
    {
      gboolean is_letter = g_ascii_isalnum (*c) || (guchar) *c >= 0x80;
      gboolean is_hump =
          is_in_word && g_ascii_isupper (*c) && (!g_ascii_isupper (c[-1]) || g_ascii_islower (c[1]));

      if (words->len > 0 && (is_letter ? !is_in_word || is_hump : *c == '/' || *c == '%'))
        g_string_append_c (words, ' ');
      if (is_letter)
        g_string_append_c (words, g_ascii_tolower (*c));
      else if (*c == '/' || *c == '%')
        g_string_append (words, *c == '/' ? "per" : "pct");
      is_in_word = is_letter;
    }
  *unit = find_unit (find_last_word (words->str), MEASURE_NONE);
  if (*unit != NULL)
    drop_last_word (words->str);
  return g_string_free (words, FALSE);
}

/* Returns: whether one of @headers is @phrase, less any unit and whatever its case and punctuation. */
gboolean
fg_red_headers_have (const char *const *headers, guint n_headers, const char *phrase)
{
  for (guint i = 0; i < n_headers; i++)
    {
      const Unit *unit = NULL;
      g_autofree char *words = dup_phrase (headers[i], &unit);

      if (g_str_equal (words, phrase))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_special_case (FgRedKind kind, FgRedRole role, const char *phrase, const Unit *unit)
{
  gboolean is_bare_unit = unit != NULL && *phrase == '\0';

  if (role == FG_RED_TIME)
    return is_bare_unit && unit->scale >= 1e9;
  if (role == FG_RED_SELF)
    return is_bare_unit
           || (kind == FG_RED_NATIVES && (g_str_equal (phrase, "time") || g_str_equal (phrase, "total")));
  if (role == FG_RED_LENGTH)
    return unit != NULL && g_str_equal (phrase, "frame");
  if (role == FG_RED_CLASS && kind == FG_RED_MEMORY_CLASSES && g_str_equal (phrase, "type"))
    return TRUE;
  return role == kinds[kind].subject && g_str_equal (phrase, "name");
}

/* Returns: how well a phrase names @role; less is better. */
static guint
rank_phrase (FgRedKind kind, FgRedRole role, const char *phrase, const Unit *unit)
{
  if ((roles[role].kinds & (1U << kind)) == 0 || (unit != NULL && unit->measure != get_measure (role)))
    return NO_MATCH;
  for (guint i = 0; roles[role].phrases[i] != NULL; i++)
    if (g_str_equal (roles[role].phrases[i], phrase))
      return i;
  return is_special_case (kind, role, phrase, unit) ? SPECIAL_CASE : NO_MATCH;
}

/* Returns: the rank of the first role that @header names, which is put in @role. */
static guint
rank_header (FgRedKind kind, const char *header, FgRedRole *role)
{
  const Unit *unit = NULL;
  g_autofree char *phrase = dup_phrase (header, &unit);

  for (guint penalty = 0; penalty <= SHORTENED; penalty += SHORTENED)
    {
      for (*role = 0; *role < FG_RED_N_ROLES; (*role)++)
        {
          guint rank = rank_phrase (kind, *role, phrase, unit);

          if (rank != NO_MATCH)
            return rank + penalty;
        }

      const char *last = find_last_word (phrase);
      if (!g_str_equal (last, "time") && !g_str_equal (last, "name"))
        break;
      drop_last_word (phrase);
    }
  return NO_MATCH;
}

static FgRedColumn
describe_column (FgRedRole role, guint index, const char *header)
{
  const Unit *unit = NULL;
  Measure measure = get_measure (role);

  g_free (dup_phrase (header, &unit));
  if (unit != NULL && unit->measure == measure)
    return (FgRedColumn){ TRUE, index, unit->scale, FALSE };
  if (measure == MEASURE_TIME)
    return (FgRedColumn){ TRUE, index, role == FG_RED_TIME ? 1e9 : 1e6, TRUE };
  return (FgRedColumn){ TRUE, index, 1, measure == MEASURE_SIZE };
}

static char *
dup_key (GKeyFile *keys, FgRedKind kind, FgRedRole role, const char *suffix)
{
  if (keys == NULL)
    return NULL;

  g_autofree char *key = g_strconcat (roles[role].key, suffix, NULL);
  char *value = g_key_file_get_value (keys, kinds[kind].file_name, key, NULL);
  return value != NULL ? g_strstrip (value) : NULL;
}

static gboolean
is_valid_key (GKeyFile *keys, const char *group, const char *key)
{
  g_autofree char *value = g_key_file_get_value (keys, group, key, NULL);
  gboolean is_file = FALSE;

  for (FgRedKind kind = 0; kind < FG_RED_N_KINDS; kind++)
    is_file |= g_str_equal (group, kinds[kind].file_name);
  for (FgRedRole role = 0; is_file && value != NULL && role < FG_RED_N_ROLES; role++)
    {
      g_autofree char *unit_key = g_strconcat (roles[role].key, ".unit", NULL);

      if (g_str_equal (key, roles[role].key))
        return TRUE;
      if (g_str_equal (key, unit_key))
        return get_measure (role) != MEASURE_NONE
               && find_unit (g_strstrip (value), get_measure (role)) != NULL;
    }
  return FALSE;
}

/* Refuses a misspelt file, role or unit, which would otherwise leave a wrong figure unexplained. */
gboolean
fg_red_keys_check (GKeyFile *keys, GError **error)
{
  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);

  for (gsize g = 0; groups[g] != NULL; g++)
    {
      g_auto (GStrv) names = g_key_file_get_keys (keys, groups[g], NULL, NULL);

      for (gsize k = 0; names != NULL && names[k] != NULL; k++)
        if (!is_valid_key (keys, groups[g], names[k]))
          {
            g_set_error (error, FG_LOAD_ERROR, FG_LOAD_ERROR_DAMAGED,
                         _ ("“%s” under [%s] names a file, role or unit that is not known"), names[k],
                         groups[g]);
            return FALSE;
          }
    }
  return TRUE;
}

/* Gives @role to the column called @wanted alone, or to none if that is empty. Returns: whether it could. */
static gboolean
overrule (FgRedColumns *self, FgRedRole role, const char *wanted, const char *const *headers, guint n_headers)
{
  self->of[role].is_present = FALSE;
  for (guint i = 0; *wanted != '\0' && i < n_headers; i++)
    if (g_ascii_strcasecmp (headers[i], wanted) == 0)
      {
        self->of[role] = describe_column (role, i, headers[i]);
        return TRUE;
      }
  return *wanted == '\0';
}

static gboolean
is_taken (const FgRedColumns *self, guint index)
{
  for (FgRedRole role = 0; role < FG_RED_N_ROLES; role++)
    if (self->of[role].is_present && self->of[role].index == index)
      return TRUE;
  return FALSE;
}

/**
 * fg_red_columns_match:
 * @keys: (nullable): the user's key file, which overrides the known phrases
 * @not_found: (nullable) (element-type utf8): gets a copy of each header in @keys that the table lacks
 */
FgRedColumns
fg_red_columns_match (FgRedKind kind, const char *const *headers, guint n_headers, GKeyFile *keys,
                      GPtrArray *not_found)
{
  FgRedColumns self = { 0 };
  guint to_beat[FG_RED_N_ROLES];

  for (FgRedRole role = 0; role < FG_RED_N_ROLES; role++)
    {
      g_autofree char *wanted = dup_key (keys, kind, role, "");

      to_beat[role] = wanted != NULL ? 0 : NO_MATCH;
      if (wanted != NULL && !overrule (&self, role, wanted, headers, n_headers) && not_found != NULL)
        g_ptr_array_add (not_found, g_steal_pointer (&wanted));
    }
  for (guint i = 0; i < n_headers; i++)
    {
      FgRedRole role = 0;
      guint rank = rank_header (kind, headers[i], &role);

      if (rank != NO_MATCH && rank < to_beat[role] && !is_taken (&self, i))
        {
          to_beat[role] = rank;
          self.of[role] = describe_column (role, i, headers[i]);
        }
    }
  for (FgRedRole role = 0; role < FG_RED_N_ROLES; role++)
    {
      g_autofree char *word = dup_key (keys, kind, role, ".unit");
      const Unit *unit = word != NULL ? find_unit (word, get_measure (role)) : NULL;

      if (unit != NULL)
        self.of[role] = (FgRedColumn){ self.of[role].is_present, self.of[role].index, unit->scale, FALSE };
    }
  return self;
}

static const char *
need_either (const FgRedColumns *self, FgRedRole role, FgRedRole other)
{
  return self->of[role].is_present || self->of[other].is_present ? NULL : roles[role].key;
}

/* Returns: (transfer none) (nullable): the key of a role that a file of @kind needs and lacks. */
const char *
fg_red_columns_find_lack (const FgRedColumns *self, FgRedKind kind)
{
  FgRedRole subject = kinds[kind].subject;
  FgRedRole stand_in = subject;
  const char *lack = NULL;

  if (kind == FG_RED_FRAMES)
    return need_either (self, FG_RED_TIME, FG_RED_LENGTH);
  if (kind == FG_RED_TIMELINE)
    return self->of[FG_RED_TIME].is_present ? need_either (self, FG_RED_ALIVE, FG_RED_HEAP)
                                            : roles[FG_RED_TIME].key;
  if (subject == FG_RED_FUNCTION)
    stand_in = kind == FG_RED_SPIKES || kind == FG_RED_MEMORY ? FG_RED_MOD : FG_RED_FILE;
  lack = need_either (self, subject, stand_in);
  if (lack == NULL && kind == FG_RED_SPIKES)
    lack = need_either (self, FG_RED_FRAME, FG_RED_TIME);
  if (lack == NULL && kind != FG_RED_MEMORY && kind != FG_RED_MEMORY_CLASSES)
    lack = need_either (self, FG_RED_SELF, FG_RED_SELF);
  return lack;
}
