#include "fg-xperf-header.h"

static const struct
{
  const char *name;
  FgXperfColumn column;
} column_names[] = {
  { "Process Name", FG_XPERF_COLUMN_PROCESS },
  { "Old Process Name", FG_XPERF_COLUMN_PROCESS },
  { "ThreadID", FG_XPERF_COLUMN_THREAD },
  { "Old TID", FG_XPERF_COLUMN_THREAD },
  { "New Process Name", FG_XPERF_COLUMN_NEXT_PROCESS },
  { "Rdy Process Name", FG_XPERF_COLUMN_NEXT_PROCESS },
  { "New TID", FG_XPERF_COLUMN_NEXT_THREAD },
  { "Rdy TID", FG_XPERF_COLUMN_NEXT_THREAD },
  { "OldState", FG_XPERF_COLUMN_OLD_STATE },
  { "InDPC", FG_XPERF_COLUMN_IN_DPC },
  { "CPU", FG_XPERF_COLUMN_CPU },
  { "IOSize", FG_XPERF_COLUMN_SIZE },
  { "End WS", FG_XPERF_COLUMN_WORKING_SET },
  { "End PF", FG_XPERF_COLUMN_COMMIT },
  { "# Handles", FG_XPERF_COLUMN_HANDLES },
  { "New Interval", FG_XPERF_COLUMN_INTERVAL },
  { "ElapsedTime", FG_XPERF_COLUMN_ELAPSED },
  { "No.", FG_XPERF_COLUMN_DEPTH },
  { "ThreadStartImage!Function", FG_XPERF_COLUMN_START_FUNCTION },
  { "Image!Function", FG_XPERF_COLUMN_FUNCTION },
};

#define HAS(column) (1U << FG_XPERF_COLUMN_##column)
#define HAS_TWO_THREADS (HAS (PROCESS) | HAS (THREAD) | HAS (NEXT_PROCESS) | HAS (NEXT_THREAD))

typedef struct
{
  const char *name;
  FgXperfUse use;
  FgEtwSeries series; /* where the use has one */
  guint needs;
  guint may_have;
} Meaning;

static const Meaning meanings[] = {
  { "CSwitch", FG_XPERF_USE_SWITCH, FG_ETW_SWITCHES, HAS_TWO_THREADS | HAS (OLD_STATE) | HAS (CPU) },
  { "ReadyThread", FG_XPERF_USE_WAKEUP, FG_ETW_WAKEUPS, HAS_TWO_THREADS, HAS (IN_DPC) },
  { "DPC", FG_XPERF_USE_DRIVER, FG_ETW_DPCS, HAS (ELAPSED) | HAS (FUNCTION) },
  { "DPCTmr", FG_XPERF_USE_DRIVER, FG_ETW_DPCS, HAS (ELAPSED) | HAS (FUNCTION) },
  { "Interrupt", FG_XPERF_USE_DRIVER, FG_ETW_INTERRUPTS, HAS (ELAPSED) | HAS (FUNCTION) },
  { "HardFault", FG_XPERF_USE_COUNT, FG_ETW_HARD_FAULTS, 0 },
  { "DiskRead", FG_XPERF_USE_DISK, FG_ETW_READS, HAS (SIZE) },
  { "DiskWrite", FG_XPERF_USE_DISK, FG_ETW_WRITES, HAS (SIZE) },
  { "P-Start", FG_XPERF_USE_START, FG_ETW_PROCESSES, HAS (PROCESS) },
  { "P-End", FG_XPERF_USE_END, FG_ETW_PROCESSES, HAS (PROCESS) },
  { "P-DCStart", FG_XPERF_USE_PRESENCE, FG_ETW_PROCESSES, HAS (PROCESS) },
  { "P-DCEnd", FG_XPERF_USE_PRESENCE, FG_ETW_PROCESSES, HAS (PROCESS) },
  { "T-Start", FG_XPERF_USE_START, FG_ETW_THREADS, HAS (PROCESS) | HAS (THREAD) },
  { "T-End", FG_XPERF_USE_END, FG_ETW_THREADS, HAS (PROCESS) | HAS (THREAD) },
  { "T-DCStart", FG_XPERF_USE_PRESENCE, FG_ETW_THREADS, HAS (PROCESS) | HAS (THREAD) },
  { "T-DCEnd", FG_XPERF_USE_PRESENCE, FG_ETW_THREADS, HAS (PROCESS) | HAS (THREAD) },
  { "ProcessPerfCtrRundown", FG_XPERF_USE_RUNDOWN, 0,
    HAS (PROCESS) | HAS (WORKING_SET) | HAS (COMMIT) | HAS (HANDLES) },
  { "Mark", FG_XPERF_USE_MARK, 0, 0 },
  { "Mark Type", FG_XPERF_USE_MARK, 0, 0 },
  { "ProfileFreq", FG_XPERF_USE_INTERVAL, 0, HAS (INTERVAL) },
  { "SampledProfile", FG_XPERF_USE_SAMPLE, 0, HAS (PROCESS) | HAS (THREAD) | HAS (FUNCTION), HAS (CPU) },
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
  name = fg_xperf_cut_at (&name, '(');
  for (gsize i = 0; i < G_N_ELEMENTS (column_names); i++)
    if (fg_xperf_is (name, column_names[i].name))
      return column_names[i].column;
  return FG_XPERF_N_COLUMNS;
}

/* Returns: whether the header names every column that @meaning needs. */
static gboolean
lay_out (FgXperfKind *kind, const Meaning *meaning, FgText names)
{
  guint wanted = meaning->needs | meaning->may_have;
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
  else if (meaning != NULL && fg_xperf_use_is_counted (meaning->use))
    kind = (FgXperfKind){ FG_XPERF_USE_COUNT, meaning->series, kind.n_columns };
  else if (meaning != NULL && meaning->use != FG_XPERF_USE_INTERVAL)
    *unreadable = meaning->name;
  return kind;
}
