#include "test-figures.h"

/* Threads 0 and 1, in two processes. Time zero is at 1000 µs. */
#define SLICES                                                                                               \
  "[{'ph':'X','name':'a','pid':0,'ts':1000,'dur':99},{'ph':'X','name':'b','pid':1,'ts':1050,'dur':9}"
#define EVENT(phase, pid, ts, rest) ",{'ph':'" #phase "','pid':" #pid ",'ts':" #ts "," rest "}"
#define ID "'id':7,'bp':'e'"
#define IN "'dur':1,'bind_id':'0x7','flow_in':true"
#define OUT "'dur':1,'bind_id':'0x7','flow_out':true"

typedef struct
{
  const char *path;
  const char *events;
  const char *flows; /* thread@µs>thread@µs */
} Case;

static const Case cases[] = {
  { "steps", EVENT (f, 0, 1060, ID) EVENT (s, 0, 1010, ID) EVENT (t, 1, 1055, ID), "0@10>1@55 1@55>0@60 " },
  { "next-slice", EVENT (s, 0, 1010, ID) EVENT (f, 1, 1020, "'id':7"), "0@10>1@50 " },
  { "no-next-slice", EVENT (s, 0, 1010, ID) EVENT (f, 1, 1070, "'id':7"), "0@10>1@70 " },
  { "other-name", EVENT (s, 0, 1010, ID) EVENT (f, 1, 1055, ID ",'name':'n'"), "" },
  { "other-category", EVENT (s, 0, 1010, ID) EVENT (f, 1, 1055, ID ",'cat':'c'"), "" },
  { "local-id", EVENT (s, 0, 1010, "'id2':{'local':7}") EVENT (f, 1, 1050, "'id2':{'local':7}"), "" },
  { "global-id", EVENT (s, 0, 1010, "'id2':{'global':7}") EVENT (f, 1, 1055, ID), "0@10>1@55 " },
  { "reused",
    EVENT (s, 0, 1010, ID) EVENT (s, 0, 1052, ID) EVENT (f, 1, 1052, ID) EVENT (f, 1, 1055, ID)
        EVENT (f, 1, 1056, ID),
    "0@10>1@52 0@52>1@55 " },
  { "one-instant", EVENT (f, 1, 1055, ID) EVENT (s, 0, 1055, ID), "0@55>1@55 " },
  { "empty-thread", EVENT (s, 0, 1010, ID) EVENT (f, 2, 1055, ID), "" },
  { "bind-id",
    EVENT (X, 0, 1010, OUT) EVENT (X, 1, 1052, IN ",'flow_out':true") EVENT (X, 0, 1060, IN)
        EVENT (X, 0, 1070, IN),
    "0@10>1@52 1@52>0@60 1@52>0@70 " },
  { "flow-in-false", EVENT (X, 0, 1010, OUT) EVENT (X, 1, 1052, "'dur':1,'bind_id':'0x7','flow_in':false"),
    "" },
};

static FgProfile *
load_case (const Case *row)
{
  g_autofree char *text = g_strconcat (SLICES, row->events, "]", NULL);

  return test_load_json (text);
}

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (FgProfile) profile = load_case (row);
  g_autoptr (GString) flows = g_string_new (NULL);

  for (gsize i = 0; i < profile->n_flows; i++)
    {
      const FgFlow *flow = &profile->flows[i];

      g_string_append_printf (flows, "%u@%d>%u@%d ", flow->from_thread, (int) (flow->from_ns / FG_US),
                              flow->to_thread, (int) (flow->to_ns / FG_US));
    }
  g_assert_cmpstr (flows->str, ==, row->flows);
  g_assert_cmpuint (profile->n_threads, ==, 2);
  g_assert_cmpuint (profile->n_warnings, ==, 0);
}

static void
test_find (void)
{
  g_autoptr (FgProfile) profile = load_case (&cases[0]);
  gsize first = 0;

  g_assert_cmpuint (fg_profile_find_flows (profile, (FgRange){ 55 * FG_US, 60 * FG_US }, &first), ==, 1);
  g_assert_cmpuint (first, ==, 0);
  g_assert_cmpuint (fg_profile_find_flows (profile, (FgRange){ 56 * FG_US, 99 * FG_US }, &first), ==, 1);
  g_assert_cmpuint (first, ==, 1);
  g_assert_cmpuint (fg_profile_find_flows (profile, (FgRange){ 0, 55 * FG_US }, &first), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/chrome/flows/", cases[i].path, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/chrome/flows/find", test_find);
  return g_test_run ();
}
