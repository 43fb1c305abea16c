#include <json-glib/json-glib.h>

#include "fg-limits.h"
#include "fg-string-ids.h"

#define PICK(rand, array) ((array)[g_rand_int_range (rand, 0, G_N_ELEMENTS (array))])

static FgReader *
new_reader (const char *text, gsize piece_size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return fg_reader_new_for_bytes (bytes, piece_size);
}

static void
write_space (GString *out, GRand *rand)
{
  static const char *const spaces[] = { "", "", "", " ", "\n\t", "\r\n  " };

  g_string_append (out, PICK (rand, spaces));
}

static void
write_characters (GString *out, GRand *rand)
{
  static const char *const parts[] = { "a",
                                       "a longer run of plain text",
                                       "é",
                                       "世",
                                       "🚀",
                                       "\\n",
                                       "\\\"",
                                       "\\\\",
                                       "\\/",
                                       "\\u00e9",
                                       "\\ud83d\\ude80",
                                       "]},:" };

  for (int n = g_rand_int_range (rand, 0, 4); n > 0; n--)
    g_string_append (out, PICK (rand, parts));
}

static void
write_value (GString *out, GRand *rand, int depth) /* NOLINT(misc-no-recursion): three deep */
{
  static const char *const literals[] = { "0",     "7",        "-12",  "86400000123.456", "0.5",
                                          "1.5e3", "-2.25E-2", "true", "false",           "null" };
  int kind = g_rand_int_range (rand, depth == 0 ? 2 : 0, depth < 3 ? 4 : 2);

  write_space (out, rand);
  if (kind == 0)
    g_string_append (out, PICK (rand, literals));
  else if (kind == 1)
    {
      g_string_append_c (out, '"');
      write_characters (out, rand);
      g_string_append_c (out, '"');
    }
  else
    {
      g_string_append_c (out, kind == 2 ? '[' : '{');
      for (int n = g_rand_int_range (rand, 0, 5); n > 0; n--)
        {
          if (kind == 3)
            {
              write_space (out, rand);
              g_string_append_printf (out, "\"%d", n);
              write_characters (out, rand);
              g_string_append (out, g_rand_boolean (rand) ? "\":" : "\" :");
            }
          write_value (out, rand, depth + 1);
          g_string_append (out, n > 1 ? "," : "");
        }
      g_string_append_c (out, kind == 2 ? ']' : '}');
    }
  write_space (out, rand);
}

static void
assert_same_scalar (FgJson *json, JsonNode *node, GRand *rand)
{
  FgText text;

  if (JSON_NODE_HOLDS_NULL (node))
    g_assert_cmpint (fg_json_read (json, &text), ==, FG_JSON_NULL);
  else if (json_node_get_value_type (node) == G_TYPE_STRING)
    {
      g_autofree char *string = fg_json_dup_string (json);

      g_assert_cmpstr (string, ==, json_node_get_string (node));
    }
  else if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    {
      g_assert_cmpint (fg_json_read (json, &text), ==, FG_JSON_BOOLEAN);
      g_assert_true (fg_text_is (text, json_node_get_boolean (node) ? "true" : "false"));
    }
  else if (g_rand_boolean (rand))
    g_assert_cmpfloat (fg_json_read_double (json), ==, json_node_get_double (node));
  else
    g_assert_cmpint (fg_json_read_microseconds (json), ==, llround (json_node_get_double (node) * 1000));
}

/* Now and then it skips a value, or takes it raw. */
static void
assert_same (FgJson *json, JsonNode *node, GRand *rand) /* NOLINT(misc-no-recursion): three deep */
{
  int way = g_rand_int_range (rand, 0, 12);
  guint count = 0;
  FgText key;

  if (way == 0)
    fg_json_skip (json);
  else if (way == 1)
    {
      FgText raw = fg_json_read_raw (json);
      g_autofree char *text = g_strdup_printf ("[%.*s]", (int) raw.length, raw.data);
      g_autoptr (JsonNode) copy = json_from_string (text, NULL);

      g_assert_true (json_node_equal (json_array_get_element (json_node_get_array (copy), 0), node));
    }
  else if (JSON_NODE_HOLDS_ARRAY (node))
    {
      g_assert_true (fg_json_enter_array (json));
      while (fg_json_next_element (json))
        assert_same (json, json_array_get_element (json_node_get_array (node), count++), rand);
      g_assert_cmpuint (count, ==, json_array_get_length (json_node_get_array (node)));
    }
  else if (JSON_NODE_HOLDS_OBJECT (node))
    {
      g_assert_true (fg_json_enter_object (json));
      for (; fg_json_next_member (json, &key); count++)
        {
          g_autofree char *name = g_strndup (key.data, key.length);

          assert_same (json, json_object_get_member (json_node_get_object (node), name), rand);
        }
      g_assert_cmpuint (count, ==, json_object_get_size (json_node_get_object (node)));
    }
  else
    assert_same_scalar (json, node, rand);
}

static void
test_agrees_at_every_split (void)
{
  for (guint32 seed = 0; seed < 60; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (NULL);

      write_value (text, rand, 0);

      g_autoptr (JsonNode) root = json_from_string (text->str, NULL);
      g_assert_nonnull (root);
      for (gsize piece_size = 1; piece_size <= text->len; piece_size++)
        {
          g_autoptr (FgReader) reader = new_reader (text->str, piece_size);
          g_auto (FgJson) json = { 0 };

          fg_json_init (&json, reader);
          assert_same (&json, root, rand);
          g_assert_true (fg_json_is_at_end (&json));
          g_assert_cmpint (json.status, ==, FG_JSON_OK);
          g_assert_cmpuint (json.n_bad_characters + json.n_bad_escapes + json.n_controls, ==, 0);
        }
    }
}

static void
test_faults (void)
{
  static const struct
  {
    const char *text;
    FgJsonStatus status;
    guint64 offset;
  } cases[] = {
    { "[NaN,-Infinity,1e+5]", FG_JSON_OK, 0 },
    { "[1,]", FG_JSON_MALFORMED, 3 },
    { "[,1]", FG_JSON_MALFORMED, 1 },
    { "[1 2]", FG_JSON_MALFORMED, 3 },
    { "[01]", FG_JSON_MALFORMED, 2 },
    { "[1.]", FG_JSON_MALFORMED, 3 },
    { "[1e]", FG_JSON_MALFORMED, 3 },
    { "[tru]", FG_JSON_MALFORMED, 4 },
    { "[1}", FG_JSON_MALFORMED, 2 },
    { "{\"a\" 1}", FG_JSON_MALFORMED, 5 },
    { "{\"a\":}", FG_JSON_MALFORMED, 5 },
    { "{\"a\":1,}", FG_JSON_MALFORMED, 7 },
    { "{a:1}", FG_JSON_MALFORMED, 1 },
    { "[12", FG_JSON_CUT, 3 },
    { "[\"a", FG_JSON_CUT, 3 },
    { "{\"a\":", FG_JSON_CUT, 5 },
    { "[nu", FG_JSON_CUT, 3 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (gsize piece_size = 1; piece_size <= strlen (cases[i].text); piece_size++)
      {
        g_autoptr (FgReader) reader = new_reader (cases[i].text, piece_size);
        g_auto (FgJson) json = { 0 };

        fg_json_init (&json, reader);
        fg_json_skip (&json);
        g_assert_cmpint (json.status, ==, cases[i].status);
        g_assert_cmpuint (json.fault_offset, ==, cases[i].offset);
      }
}

static void
test_repairs (void)
{
  const char *text = "\"a\xff \xe4\xb8 \\ud800 \\c \\u12 \x02\"";

  for (gsize piece_size = 1; piece_size <= strlen (text); piece_size++)
    {
      g_autoptr (FgReader) reader = new_reader (text, piece_size);
      g_auto (FgJson) json = { 0 };

      fg_json_init (&json, reader);

      g_autofree char *string = fg_json_dup_string (&json);
      g_assert_cmpstr (string, ==, "aÿ ä¸ \ufffd \\c \\u12 \x02");
      g_assert_cmpuint (json.n_bad_characters, ==, 1);
      g_assert_cmpuint (json.n_legacy_bytes, ==, 3);
      g_assert_cmpuint (json.n_bad_escapes, ==, 2);
      g_assert_cmpuint (json.n_controls, ==, 1);
    }
}

static void
test_depth_limit (void)
{
  g_autofree char *text = g_strnfill (FG_MAX_JSON_DEPTH + 1, '[');
  g_autoptr (FgReader) reader = new_reader (text, G_MAXSIZE);
  g_auto (FgJson) json = { 0 };

  fg_json_init (&json, reader);
  fg_json_skip (&json);
  g_assert_cmpint (json.status, ==, FG_JSON_TOO_LARGE);
}

static void
test_microseconds (void)
{
  static const struct
  {
    const char *text;
    gint64 ns;
  } cases[] = {
    { "1700000000000000.123,", G_GINT64_CONSTANT (1700000000000000123) },
    { "242292.77099999998,", 242292771 },
    { "0.0005,", 1 },
    { "0.00049,", 0 },
    { "-0.0005,", -1 },
    { "1.5e3,", 1500000 },
    { "15E-4,", 2 },
    { "0e999999999999,", 0 },
    { "1e-999999999999,", 0 },
    { "\"12.5\",", 12500 },
    { "9999999999999999,", FG_NO_TIME },
    { "99999999999999999999999,", FG_NO_TIME },
    { "1e30,", FG_NO_TIME },
    { "\"12 ms\",", FG_NO_TIME },
    { "NaN,", FG_NO_TIME },
    { "[1],", FG_NO_TIME },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FgReader) reader = new_reader (cases[i].text, G_MAXSIZE);
      g_auto (FgJson) json = { 0 };

      fg_reader_need (reader, 1);
      fg_json_init (&json, reader);
      g_assert_cmpint (fg_json_read_microseconds (&json), ==, cases[i].ns);
    }
}

static void
test_scans_agree (void)
{
  guint8 text[48 + FG_JSON_PADDING] = { 0 };

  for (guint byte = 0; byte < 256; byte++)
    for (gsize at = 0; at < 40; at++)
      {
        memset (text, 'a', 47);
        text[at] = (guint8) byte;
        g_assert_true (fg_json_scan_plain (text) == fg_json_scan_plain_portably (text));
      }
}

/* Around the size of the blocks that texts are kept in. */
static void
test_long_words (void)
{
  g_autofree char *text = g_strnfill (70000, 'a');
  FgStringIds words;

  fg_string_ids_init (&words);
  for (int round = 0; round < 2; round++)
    for (guint32 i = 0; i < 60; i++)
      {
        gsize length = i % 2 == 0 ? 65500 + i : 8 + i;

        g_assert_cmpuint (fg_string_ids_add (&words, (FgText){ text, length }), ==, i + 1);
        g_assert_cmpuint (strlen (fg_string_ids_get (&words, i + 1)), ==, length);
      }
  fg_string_ids_clear (&words);
}

static void
test_words (void)
{
  FgStringIds words;

  fg_string_ids_init (&words);
  for (int round = 0; round < 2; round++)
    for (guint32 i = 1; i < 5000; i++)
      {
        g_autofree char *text = g_strdup_printf ("%*u%8d", (int) (i % 30), i, round);
        gsize length = strlen (text) - 8;

        g_assert_cmpuint (fg_string_ids_add (&words, (FgText){ text, length }), ==, i);
        g_assert_cmpmem (fg_string_ids_get (&words, i), strlen (fg_string_ids_get (&words, i)), text, length);
      }
  fg_string_ids_clear (&words);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/agrees-at-every-split", test_agrees_at_every_split);
  g_test_add_func ("/json/faults", test_faults);
  g_test_add_func ("/json/repairs", test_repairs);
  g_test_add_func ("/json/depth-limit", test_depth_limit);
  g_test_add_func ("/json/microseconds", test_microseconds);
  g_test_add_func ("/json/scans-agree", test_scans_agree);
  g_test_add_func ("/json/words", test_words);
  g_test_add_func ("/json/long-words", test_long_words);
  return g_test_run ();
}
