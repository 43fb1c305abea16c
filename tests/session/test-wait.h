/* Running the main loop until a condition holds. */
#pragma once

#include <glib.h>

#define PATIENCE_MS 60000

#define WAIT_UNTIL(condition)                                                                                \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    guint deadline = g_timeout_add_once (PATIENCE_MS, give_up, (gpointer) #condition);                       \
    while (!(condition))                                                                                     \
      g_main_context_iteration (NULL, TRUE);                                                                 \
    g_source_remove (deadline);                                                                              \
  }                                                                                                          \
  G_STMT_END

static inline void
give_up (gpointer condition)
{
  g_error ("Gave up waiting for %s", (const char *) condition);
}
