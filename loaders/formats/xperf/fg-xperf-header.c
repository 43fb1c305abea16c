#include "fg-xperf-header.h"

static const char *const column_names[FG_XPERF_N_COLUMNS] = {
  "Process Name",   "ThreadID",  "CPU",          "IOSize", "End WS",
  "End PF",         "# Handles", "New Interval", "No.",    "ThreadStartImage!Function",
  "Image!Function",
};

#define HAS(column) (1U << FG_XPERF_COLUMN_##column)

typedef struct
{
  const char *name;
  FgXperfUse use;
  FgXperfSeries series; /* where the use has one */
  guint needs;
} Meaning;

static const Meaning meanings[] = {
  { "CSwitch", FG_XPERF_USE_COUNT, FG_XPERF_SWITCHES, 0 },
  { "ReadyThread", FG_XPERF_USE_COUNT, FG_XPERF_WAKEUPS, 0 },
  { "DPC", FG_XPERF_USE_COUNT, FG_XPERF_DPCS, 0 },
  { "DPCTmr", FG_XPERF_USE_COUNT, FG_XPERF_DPCS, 0 },
  { "Interrupt", FG_XPERF_USE_COUNT, FG_XPERF_INTERRUPTS, 0 },
  { "HardFault", FG_XPERF_USE_COUNT, FG_XPERF_HARD_FAULTS, 0 },
  { "DiskRead", FG_XPERF_USE_DISK, FG_XPERF_READS, HAS (SIZE) },
  { "DiskWrite", FG_XPERF_USE_DISK, FG_XPERF_WRITES, HAS (SIZE) },
  { "P-Start", FG_XPERF_USE_START, FG_XPERF_PROCESSES, HAS (PROCESS) },
  { "P-End", FG_XPERF_USE_END, FG_XPERF_PROCESSES, HAS (PROCESS) },
  { "P-DCStart", FG_XPERF_USE_PRESENCE, FG_XPERF_PROCESSES, HAS (PROCESS) },
  { "P-DCEnd", FG_XPERF_USE_PRESENCE, FG_XPERF_PROCESSES, HAS (PROCESS) },
  { "T-Start", FG_XPERF_USE_START, FG_XPERF_THREADS, HAS (PROCESS) | HAS (THREAD) },
  { "T-End", FG_XPERF_USE_END, FG_XPERF_THREADS, HAS (PROCESS) | HAS (THREAD) },
  { "T-DCStart", FG_XPERF_USE_PRESENCE, FG_XPERF_THREADS, HAS (PROCESS) | HAS (THREAD) },
  { "T-DCEnd", FG_XPERF_USE_PRESENCE, FG_XPERF_THREADS, HAS (PROCESS) | HAS (THREAD) },
  { "ProcessPerfCtrRundown", FG_XPERF_USE_RUNDOWN, 0,
    HAS (PROCESS) | HAS (WORKING_SET) | HAS (COMMIT) | HAS (HANDLES) },
  { "Mark", FG_XPERF_USE_MARK, 0, 0 },
  { "Mark Type", FG_XPERF_USE_MARK, 0, 0 },
  { "ProfileFreq", FG_XPERF_USE_INTERVAL, 0, HAS (INTERVAL) },
  { "SampledProfile", FG_XPERF_USE_SAMPLE, 0, HAS (PROCESS) | HAS (THREAD) | HAS (FUNCTION) },
  { "Stack", FG_XPERF_USE_STACK, 0, HAS (THREAD) | HAS (DEPTH) | HAS (FUNCTION) },
};

static const Meaning *
find_meaning (FgText name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (meanings); i++)
    if (meanings[i].use == FG_XPERF_USE_INTERVAL ? fg_xperf_starts (name, meanings[i].name)
                                                 : fg_xperf_is (name, meanings[i].name))
      return &meanings[i];
  return NULL;
}

/* Returns: whether @line could only be from a dump's header or the marks' heading. */
gboolean
fg_xperf_header_knows (FgText line)
{
  return fg_xperf_is (line, "BeginHeader")
         || (find_meaning (fg_xperf_cut (&line)) != NULL && fg_xperf_is (fg_xperf_cut (&line), "TimeStamp"));
}

static FgXperfColumn
find_column (FgText name)
{
  FgXperfColumn column = 0;

  name = fg_xperf_cut_at (&name, '(');
  while (column < FG_XPERF_N_COLUMNS && !fg_xperf_is (name, column_names[column]))
    column++;
  return column;
}

/* Returns: whether the header names every column that @meaning needs. */
static gboolean
lay_out (FgXperfKind *kind, const Meaning *meaning, FgText names)
{
  guint wanted = meaning->needs | (meaning->use == FG_XPERF_USE_SAMPLE ? HAS (CPU) : 0);
  guint found = 0;

  for (; names.length > 0; kind->n_columns++)
    {
      FgXperfColumn column = find_column (fg_xperf_cut (&names));
      guint at = kind->n_columns;

      if (at >= FG_XPERF_MAX_READ_COLUMNS || (found & HAS (FUNCTION)) != 0)
        continue;
      kind->columns[at] = (guint8) column;
      if ((wanted & 1U << column) == 0)
        continue;
      found |= 1U << column;
      kind->n_cut = at + 1;
      if (column == FG_XPERF_COLUMN_FUNCTION)
        {
          kind->has_start_function = at > 0 && kind->columns[at - 1] == FG_XPERF_COLUMN_START_FUNCTION;
          kind->n_cut = kind->has_start_function ? at - 1 : at;
        }
    }
  if ((found & HAS (FUNCTION)) != 0)
    kind->n_trailing = kind->n_columns - kind->n_cut - (kind->has_start_function ? 2 : 1);
  return (found & meaning->needs) == meaning->needs;
}

/* @unreadable: (out) (transfer none): the kind's name if it is of use but lacks a needed column, else NULL */
FgXperfKind
fg_xperf_header_read_kind (FgText name, FgText columns, const char **unreadable)
{
  const Meaning *meaning = find_meaning (name);
  FgXperfKind kind = { .use = FG_XPERF_USE_NONE };

  *unreadable = NULL;
  if (meaning != NULL && lay_out (&kind, meaning, columns))
    {
      kind.use = meaning->use;
      kind.series = meaning->series;
    }
  else if (meaning != NULL && meaning->use != FG_XPERF_USE_INTERVAL)
    *unreadable = meaning->name;
  return kind;
}
