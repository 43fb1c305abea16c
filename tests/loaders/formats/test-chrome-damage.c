/* One bad event costs at most that event, in any layout, wherever the reader's window happens to end. */
#include <string.h>

#include "fg-loader-private.h"
#include "fg-saved-ranges.h"
#include "test-figures.h"

#define N_EVENTS 8
#define N_SEEDS 120
#define DECOY "{'name':'decoy','ph':'X','ts':1,'dur':1,'pid':1,'tid':1}"
#define SOUND_ARGS "{'list':[" DECOY "," DECOY "],'one':" DECOY ",'n':4}"

extern const FgLoader fg_chrome_loader;

/* A field of NULL is left sound. */
typedef struct
{
  const char *path;
  const char *warning; /* (nullable) */
  const char *name;
  const char *read_name;
  const char *args;
  const char *fraction;  /* of the start and the duration */
  const char *separator; /* after the event */
  const char *closer;
  gboolean is_cut;
} Damage;

#define BAD_NAME(path, written, read)                                                                        \
  {                                                                                                          \
    path, "not escaped", .name = (written), .read_name = (read)                                              \
  }
#define BAD_ARGS(path, text)                                                                                 \
  {                                                                                                          \
    path, "arguments (args) are damaged", .args = (text)                                                     \
  }

static const Damage damages[] = {
  { .path = "sound" },
  BAD_NAME ("name/quote", "5' disk", "5\" disk"),
  BAD_NAME ("name/quotes", "say 'a', 'b'", "say \"a\", \"b\""),
  BAD_NAME ("name/brackets", "at['k']}", "at[\"k\"]}"),
  BAD_NAME ("name/last-backslash", "C:\\new\\", "C:\\new\\"),
  { "name/backslash", "unknown escape", .name = "C:\\Users\\x", .read_name = "C:\\Users\\x" },
  { "name/newline", "control character", .name = "a\nb", .read_name = "a\nb" },
  { "name/control", "control character", .name = "a\1b", .read_name = "a\1b" },
  BAD_ARGS ("args/quote", "{'s':'5' disk','one':" DECOY "}"),
  BAD_ARGS ("args/last-backslash", "{'s':'C:\\dir\\','one':" DECOY "}"),
  BAD_ARGS ("args/decimal-comma", "{'n':7,75,'name':'decoy','ts':1}"),
  BAD_ARGS ("args/before-array", "{'n':7,75,'list':[" DECOY "," DECOY "," DECOY "]}"),
  BAD_ARGS ("args/inside-array", "{'list':[" DECOY ",{'n':7,5}," DECOY "," DECOY ",nan]}"),
  BAD_ARGS ("args/after-array", "{'list':[" DECOY "," DECOY "],'n':-inf}"),
  BAD_ARGS ("args/json-in-string", "{'s':'" DECOY "'}"),
  BAD_ARGS ("args/json-array-in-string", "{'s':'[" DECOY "," DECOY "]'}"),
  BAD_ARGS ("args/no-value", "{'n':}"),
  BAD_ARGS ("args/no-colon", "{'one' " DECOY "}"),
  BAD_ARGS ("args/no-comma", "{'n':1 'one':" DECOY "}"),
  BAD_ARGS ("args/open-string", "{'s':'text}"),
  BAD_ARGS ("args/open-array", "{'list':[1,2}"),
  BAD_ARGS ("args/open-object", "{'n':1"),
  BAD_ARGS ("args/stray-bracket", "{'n':1]}"),
  BAD_ARGS ("args/control", "{\1'n':1}"),
  { "args/stray-brace", "first at byte", .args = "{'n':1}}" },
  { "args/newline", "control character", .args = "{'s':'a\nb'}" },
  { "args/last-commas", .args = "{'list':[1,2,],'n':3,}" },
  { "decimal-comma", "decimal comma", .fraction = ",5" },
  { "commas/none", .separator = "" },
  { "commas/many", .separator = ",, ," },
  { "commas/before-brace", .closer = ",}" },
  { "half-written", "first at byte", .is_cut = TRUE },
  { "half-written-no-comma", "first at byte", .separator = "", .is_cut = TRUE },
};

typedef struct
{
  const char *head;
  const char *separator;
  const char *line_end;
  const char *indent; /* before each field */
  const char *tail;
} Layout;

static const Layout layouts[] = {
  { "[", ",", "", "", "]" },
  { "{'traceEvents':[", ",", "", "", "],'otherData':{'v':1}}" },
  { "{'traceEvents':[\n", ",", "\n", "", "]}\n" },
  { "{\r\n  'traceEvents': [\r\n    ", ",", "\r\n    ", "\r\n      ", "]\r\n}" },
  { "[\n", ",", "\n", "", "" },
  { "", ",", "\n", "", "" },
  { "", "", "\n", "", "" },
};

static const char *
or_else (const char *text, const char *fallback)
{
  return text != NULL ? text : fallback;
}

/* Event i starts at 100 i µs and lasts 11 + i. Its fields come in any order. */
static void
append_event (GString *text, GRand *rand, const Layout *layout, int i, const Damage *damage)
{
  const char *space = layout->indent[0] != '\0' ? " " : "";
  const char *fraction = or_else (damage->fraction, "");
  g_autofree char *name = g_strdup_printf ("event %d", i);
  g_autoptr (GPtrArray) fields = g_ptr_array_new_with_free_func (g_free);
  gsize start = text->len;

  g_ptr_array_add (fields, g_strdup_printf ("'name':%s'%s'", space, or_else (damage->name, name)));
  g_ptr_array_add (fields, g_strdup_printf ("'ph':%s'X'", space));
  g_ptr_array_add (fields, g_strdup_printf ("'ts':%s%d%s", space, 100 * i, fraction));
  g_ptr_array_add (fields, g_strdup_printf ("'dur':%s%d%s", space, 11 + i, fraction));
  g_ptr_array_add (fields, g_strdup_printf ("'pid':%s1", space));
  g_ptr_array_add (fields, g_strdup_printf ("'tid':%s1", space));
  /* The objects in an array that is cut short cannot be told from events. */
  g_ptr_array_add (fields, g_strdup_printf ("'args':%s%s", space,
                                            or_else (damage->args, damage->is_cut ? "{'n':4}" : SOUND_ARGS)));
  for (char before = '{'; fields->len > 0; before = ',')
    {
      guint index = (guint) g_rand_int_range (rand, 0, (gint32) fields->len);

      g_string_append_printf (text, "%c%s%s", before, layout->indent, (char *) fields->pdata[index]);
      g_ptr_array_remove_index (fields, index);
    }
  g_string_append_printf (text, "%s%s", layout->indent, or_else (damage->closer, "}"));
  if (damage->is_cut)
    g_string_truncate (text, (gsize) g_rand_int_range (rand, (gint32) start + 1, (gint32) text->len - 1));
  /* An event that follows a colon in the arguments directly cannot be told from their value. */
  while (damage->is_cut && strchr (": ", text->str[text->len - 1]) != NULL && damage->separator != NULL
         && layout->line_end[0] == '\0')
    g_string_truncate (text, text->len - 1);
  if (i < N_EVENTS - 1 || damage->separator != NULL)
    g_string_append (text, or_else (damage->separator, layout->separator));
  g_string_append (text, layout->line_end);
}

static FgProfile *
load_in_pieces (const char *text, gsize piece_size, gboolean is_legacy)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');
  g_autoptr (GBytes) bytes = g_bytes_new (json, strlen (json));
  g_autoptr (FgReader) reader = fg_reader_new_for_bytes (bytes, piece_size);
  g_autoptr (GPtrArray) builders = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  FgLoad load = { .loader = &fg_chrome_loader, .builders = builders, .is_legacy = is_legacy };

  fg_chrome_loader.read (&load, reader, &error);
  g_assert_no_error (error);

  g_autoptr (FgBuilder) builder = g_ptr_array_index (builders, 0);
  return fg_builder_finish (builder);
}

static gboolean
has_right_events (const FgProfile *profile, const Damage *damage, int damaged)
{
  guint n_read = 0;

  for (int i = 0; i < N_EVENTS; i++)
    {
      g_autofree char *sound_name = g_strdup_printf ("event %d", i);
      const char *name = i == damaged ? or_else (damage->read_name, sound_name) : sound_name;
      TestFigures figures = test_measure (profile, name);

      if (i == damaged && damage->is_cut && figures.calls == 0)
        continue;
      if (figures.calls != 1
          || figures.self_ns != (11 + i) * FG_US + (i == damaged && damage->fraction != NULL ? 500 : 0))
        return FALSE;
      n_read++;
    }
  return profile->n_tracks == 1 && profile->tracks[0].n_spans == n_read;
}

static void
test_damage (gconstpointer data)
{
  const Damage *damage = data;

  for (guint32 seed = 0; seed < N_SEEDS * G_N_ELEMENTS (layouts); seed++)
    {
      const Layout *layout = &layouts[seed % G_N_ELEMENTS (layouts)];
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (layout->head);
      /* A half-written event at the very end is a cut file. */
      int damaged = g_rand_int_range (rand, 0, damage->is_cut ? N_EVENTS - 1 : N_EVENTS);

      for (int i = 0; i < N_EVENTS; i++)
        append_event (text, rand, layout, i, i == damaged ? damage : &damages[0]);
      g_string_append (text, layout->tail);

      g_autoptr (FgProfile) profile = load_in_pieces (text->str, (gsize) 1 << (seed % 13), FALSE);
      if (!has_right_events (profile, damage, damaged)
          || (damage->warning != NULL ? !test_has_warning (profile, damage->warning)
                                      : profile->n_warnings > 0))
        {
          g_test_fail_printf ("Seed %u, event %d", seed, damaged);
          g_test_message ("%s", text->str);
          return;
        }
    }
}

#define SLICE(name, ts, dur) "{'name':'" name "','ph':'X','pid':1,'tid':1,'ts':" #ts ",'dur':" #dur "}"
#define THRICE(event) event "," event "," event

typedef struct
{
  const char *path;
  const char *text;
  gint64 total_ns;     /* of the function f */
  const char *warning; /* (nullable) */
} Case;

static const Case cases[] = {
  { "no-bracket", "," SLICE ("f", 0, 1) "\n," SLICE ("f", 2, 1) "\n,", 2000, NULL },
  { "empty-first", "{}," SLICE ("f", 0, 1), 1000, NULL },
  { "first-place", "[" SLICE ("f", 0, 1) ",{'ph':'X','ts':x},{'ph':'X','ts':y}]", 1000,
    "skipped, first at byte 54" },
  { "quoted-comma", "[" SLICE ("f", 0, '1,5') "]", 1500, "decimal comma" },
  { "thousands", "[" SLICE ("f", 0, 1) ",{'name':'f','ph':'X','ts':1,234,567,'dur':1}]", 1000, "skipped" },
  { "lost-end", "[{'name':'f','ph':'B','ts':0},{'name':'g','ph':'B','ts':1},{'ph':'E','ts{'ph':'E','ts':5}]",
    5000, "may have the wrong length" },
  { "coarse/exponent", "[" SLICE ("f", 2.11866e+10, 9) "," SLICE ("g", 2.11866e+10, 5) "]", 9000,
    "too coarse" },
  { "coarse/rounded",
    "[" THRICE (SLICE ("f", 16000, 9)) "," SLICE ("g", 32000, 5) "," SLICE ("g", 48000, 5) "," SLICE (
        "g", 64000, 5) "," SLICE ("g", 80000, 5) "," SLICE ("g", 96000,
                                                            5) "," SLICE ("g", 112000,
                                                                          5) "," SLICE ("g", 128000, 5) "]",
    9000, "too coarse" },
  { "coarse/short-recursion", "[" THRICE (SLICE ("f", 16000, 9)) "," SLICE ("g", 32000, 5) "]", 9000, NULL },
  { "coarse/caller", "[" SLICE ("f", 16000, 9) "," SLICE ("g", 16000, 5) "," SLICE ("f", 32000, 1) "]", 10000,
    NULL },
  { "system-trace", "{'traceEvents':[" SLICE ("f", 0, 1) "],'systemTraceEvents':'# tracer: nop'}", 1000,
    "systemTraceEvents" },
  { "empty-system-trace", "{'traceEvents':[" SLICE ("f", 0, 1) "],'systemTraceEvents': ''}", 1000, NULL },
  { "other-times", "{'gpu':{'rows':[{'ts':1}]},'traceEvents':[" SLICE ("f", 0, 1) "]}", 1000, "“gpu”" },
  { "cut-in-array", "[" SLICE ("f", 0, 1) ",\n{'args':{'list':[" THRICE (SLICE ("f", 5, 1)), 1000,
    "cut short" },
  { "flows", "[" SLICE ("f", 0, 1) ",{'ph':'s','id':1,'ts':0}]", 1000, NULL },
};

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (FgProfile) profile = test_load_json (row->text);

  g_assert_cmpint (test_measure (profile, "f").total_ns, ==, row->total_ns);
  g_assert_true (row->warning != NULL ? test_has_warning (profile, row->warning) : profile->n_warnings == 0);
}

static void
test_nameless_async_end (void)
{
  g_autoptr (FgProfile) profile =
      test_load_json ("[{'ph':'b','name':'f','id':1,'ts':0},{'ph':'b','name':'g','id':1,'ts':1},"
                      "{'ph':'e','name':'g','id':1,'ts':2},{'ph':'e','id':1,'ts':3},{'ph':'i','ts':50}]");

  g_assert_cmpint (profile->tracks[0].spans[0].length_ns, ==, 3 * FG_US);
  g_assert_true (test_has_warning (profile, "--layer async"));
}

/* The fingerprints are those that version 0.1 gave. */
static void
test_legacy (void)
{
  static const char *const rows[][2] = {
    { "[{'ph':'X','ts':0,'dur':1}{'ph':'X','ts':2,'dur':1}]", "5a3180b65ba2d7db" },
    { "[{'ph':'X','ts':0,'dur':1},{'ph':'X','ts':2,'dur':1,'args':{'n':7,5}}]", "5a3180b65ba2d7db" },
    { "[{'ph':'X','ts':0,'dur':1},{'ph':'X','ts':2,'dur':'1,5'}]", "e5d546612ce5ad0a" },
    { "[{'ph':'b','name':'f','id':1,'ts':0},{'ph':'e','id':1,'ts':3},{'ph':'s','ts':9}]",
      "a95acce6471f0126" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (FgProfile) profile = load_in_pieces (rows[i][0], 64, FALSE);
      g_autoptr (FgProfile) legacy = load_in_pieces (rows[i][0], 64, TRUE);
      g_autofree char *fingerprint = fg_profile_dup_fingerprint (legacy);

      g_assert_true (profile->differs_from_legacy);
      g_assert_cmpstr (fingerprint, ==, rows[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (damages); i++)
    {
      g_autofree char *path = g_strconcat ("/chrome/damage/", damages[i].path, NULL);

      g_test_add_data_func (path, &damages[i], test_damage);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/chrome/field/", cases[i].path, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/chrome/field/async-nameless-end", test_nameless_async_end);
  g_test_add_func ("/chrome/damage-legacy", test_legacy);
  return g_test_run ();
}
