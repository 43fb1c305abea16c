/* What an id stood for at each moment. Windows gives the id of a process, a thread or a file, and the address
 * of a module, to another once it is free. */
#pragma once

#include "fg-types.h"
#include "fg-vector.h"

typedef struct
{
  guint64 id;
  gint64 from_ns;
  guint32 value;
  gboolean is_start; /* or else the record only says that the id had this value until now */
} FgEtlMeaning;

/* A history is an FgVector of FgEtlMeaning, which is filled in any order and then settled. */
void fg_etl_history_settle (FgVector *history);
const FgEtlMeaning *fg_etl_history_find (const FgVector *history, guint64 id, gint64 time_ns,
                                         gint64 *until_ns);
