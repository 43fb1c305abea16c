#include "fg-chart-panels.h"

#include <string.h>

#define SHOWN_CPU_SERIES 4
#define SHOWN_MEMORY_SERIES 8
#define SHOWN_MEMORY_PANELS 2

static void
clear_panel (gpointer data)
{
  g_array_unref (((FgChartPanel *) data)->series);
}

static FgChartPanel *
find_panel (GArray *panels, const FgCounter *counter, guint *rank)
{
  *rank = 0;
  for (guint i = 0; i < panels->len; i++)
    {
      FgChartPanel *panel = &g_array_index (panels, FgChartPanel, i);

      if (panel->role == counter->role && strcmp (panel->unit, counter->unit) == 0)
        return panel;
      *rank += panel->role == counter->role;
    }

  FgChartPanel fresh = { counter->role, counter->unit, g_array_new (FALSE, FALSE, sizeof (FgChartSeries)),
                         FALSE };
  g_array_append_val (panels, fresh);
  return &g_array_index (panels, FgChartPanel, panels->len - 1);
}

/* Loggers write zeros for a sensor that they cannot read. */
static gboolean
is_all_zeros (const FgCounter *counter)
{
  for (gsize i = 0; i < counter->n_points; i++)
    if (fabs (counter->points[i].value) > 0)
      return FALSE;
  return TRUE;
}

static gboolean
is_shown_at_first (const FgChartPanel *panel, guint rank, gboolean is_first_panel)
{
  if (panel->role == FG_ROLE_MEMORY)
    return rank < SHOWN_MEMORY_PANELS && panel->series->len < SHOWN_MEMORY_SERIES;
  return is_first_panel && panel->series->len < SHOWN_CPU_SERIES;
}

static gboolean
is_growing (const FgCounter *counter, GHashTable *leaks)
{
  return leaks != NULL && g_hash_table_contains (leaks, counter);
}

static void
add_series (GArray *panels, const FgCounter *counter, GHashTable *toggled)
{
  guint rank = 0;
  FgChartPanel *panel = find_panel (panels, counter, &rank);
  gboolean is_first_panel = panel == &g_array_index (panels, FgChartPanel, 0);
  gboolean is_shown = counter->is_featured
                      || ((counter->is_gpu_load || is_shown_at_first (panel, rank, is_first_panel))
                          && !is_all_zeros (counter));

  if (toggled != NULL && g_hash_table_contains (toggled, counter->name))
    is_shown = !is_shown;

  FgChartSeries series = { counter, is_shown, panel->series->len };

  panel->has_lines |= is_shown;
  g_array_append_val (panel->series, series);
}

/**
 * fg_chart_arrange:
 * @counters: (element-type FgCounter): they must outlive the result
 * @toggled: (nullable): the names of those that the user has toggled from their default visibility
 * @leaks: (nullable): the counters that keep growing, which go first
 *
 * Returns: (transfer full) (element-type FgChartPanel): CPU first, then memory, then the rest
 */
GArray *
fg_chart_arrange (const GPtrArray *counters, GHashTable *toggled, GHashTable *leaks)
{
  static const FgCounterRole roles[] = { FG_ROLE_CPU, FG_ROLE_MEMORY, FG_ROLE_OTHER };
  GArray *panels = g_array_new (FALSE, FALSE, sizeof (FgChartPanel));

  g_array_set_clear_func (panels, clear_panel);
  for (gsize r = 0; r < G_N_ELEMENTS (roles); r++)
    {
      for (guint i = 0; i < counters->len; i++)
        {
          const FgCounter *counter = g_ptr_array_index (counters, i);

          if (counter->role == roles[r] && is_growing (counter, leaks))
            add_series (panels, counter, toggled);
        }
      for (guint i = 0; i < counters->len; i++)
        {
          const FgCounter *counter = g_ptr_array_index (counters, i);

          if (counter->role == roles[r] && !is_growing (counter, leaks))
            add_series (panels, counter, toggled);
        }
    }
  return panels;
}
