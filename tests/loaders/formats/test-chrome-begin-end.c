/* B and E events are paired as they stream in, and again if they prove to be out of order. Both ways
 * must give what a plain stack gives. */
#include "test-figures.h"

#define N_EDGES 40
#define N_NAMES 3

typedef struct
{
  gboolean is_begin;
  int name; /* -1 for none */
  gboolean has_args;
} Edge;

static void
append_edge (GString *text, const Edge *edges, int i)
{
  g_string_append_printf (text, "{'ph':'%c','ts':%d", edges[i].is_begin ? 'B' : 'E', 10 * i);
  if (edges[i].name >= 0)
    g_string_append_printf (text, ",'name':'%d'", edges[i].name);
  if (edges[i].has_args)
    g_string_append_printf (text, ",'args':{'k%d':1}", i);
  g_string_append (text, "},");
}

/* Holds back the edge at @late until the end, unless that is -1. */
static FgProfile *
load_edges (const Edge *edges, int late)
{
  g_autoptr (GString) text = g_string_new ("[");

  for (int i = 0; i < N_EDGES; i++)
    if (i != late)
      append_edge (text, edges, i);
  if (late >= 0)
    append_edge (text, edges, late);
  return test_load_json (text->str);
}

/* Fills in where each B is closed, leaving 0 if it is not. */
static void
pair_plainly (const Edge *edges, int *ends)
{
  for (int e = 0; e < N_EDGES; e++)
    for (int b = e - 1; b >= 0 && !edges[e].is_begin; b--)
      if (edges[b].is_begin && ends[b] == 0 && (edges[e].name < 0 || edges[e].name == edges[b].name))
        {
          ends[b] = e;
          break;
        }
}

static void
test_any_order (void)
{
  for (guint32 seed = 0; seed < 300; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      Edge edges[N_EDGES];
      int ends[N_EDGES] = { 0 };

      for (int i = 0; i < N_EDGES; i++)
        {
          edges[i].is_begin = i == 0 || g_rand_boolean (rand);
          edges[i].name = g_rand_int_range (rand, edges[i].is_begin ? 0 : -1, N_NAMES);
          edges[i].has_args = g_rand_int_range (rand, 0, 4) == 0;
        }
      pair_plainly (edges, ends);

      g_autoptr (FgProfile) ordered = load_edges (edges, -1);
      g_autoptr (FgProfile) disordered = load_edges (edges, g_rand_int_range (rand, 0, N_EDGES - 1));
      g_assert_cmpuint (ordered->tracks[0].n_spans, ==, disordered->tracks[0].n_spans);
      for (gsize i = 0; i < ordered->tracks[0].n_spans; i++)
        {
          const FgSpan *a = &ordered->tracks[0].spans[i];
          const FgSpan *b = &disordered->tracks[0].spans[i];
          gint64 end = ends[a->start_ns / (10 * FG_US)];

          if (end != 0)
            g_assert_cmpint (fg_span_end_ns (a), ==, end * 10 * FG_US);
          g_assert_cmpint (a->start_ns, ==, b->start_ns);
          g_assert_cmpint (a->length_ns, ==, b->length_ns);
          g_assert_cmpstr (fg_profile_get_detail (ordered, a->detail), ==,
                           fg_profile_get_detail (disordered, b->detail));
        }
      g_assert_cmpuint (ordered->n_warnings, ==, disordered->n_warnings);
      for (guint32 i = 0; i < ordered->n_warnings; i++)
        g_assert_cmpuint (ordered->warnings[i].count, ==, disordered->warnings[i].count);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/chrome/edges/any-order", test_any_order);
  return g_test_run ();
}
