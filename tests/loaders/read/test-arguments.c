/* A slice's arguments come out exactly as the file has them. */
#include "test-load.h"

static const struct
{
  const char *args;
  const char *expected; /* "=" before standard JSON, and "~" before text */
} cases[] = {
  { "{\"dt\":0.1,\"hash\":12345678901234567890}", "dt=0.1|hash=12345678901234567890|" },
  { "{ \"a\" : [1.50, {\"b\":1e400}] , \"c\":null }", "a=[1.50, {\"b\":1e400}]|c=null|" },
  { "{\"\\u00e9\\\"\":\"x\\ty\",\"s\":\"1\"}", "é\"~x\ty|s~1|" },
  { "{\"a\":NaN,\"b\":[-Infinity],\"c\":[\"\\q\"],\"d\":[\"\t\"],\"e\":true}",
    "a~NaN|b~[-Infinity]|c~[\"\\q\"]|d~[\"\t\"]|e=true|" },
  { "{\"\xe9\":\"\xfc\",\"b\":[\"\xfc\"]}", "é~ü|b=[\"ü\"]|" },
};

static void
append_argument (const FgArgument *argument, gpointer out)
{
  g_string_append_printf (out, "%s%c%s|", argument->key, argument->is_json ? '=' : '~', argument->value);
}

static void
test_arguments (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *trace =
          g_strdup_printf ("[{\"ph\":\"X\",\"name\":\"f\",\"ts\":1,\"dur\":2,\"args\":%s}]", cases[i].args);
      g_autoptr (FgProfile) profile = test_load_bytes (trace, (gssize) strlen (trace));
      g_autoptr (GString) out = g_string_new (NULL);

      fg_profile_foreach_argument (profile, profile->tracks[0].spans[0].detail, append_argument, out);
      g_assert_cmpstr (out->str, ==, cases[i].expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/arguments/as-written", test_arguments);
  return g_test_run ();
}
