#include "fg-present-columns.h"

/* Best first. A name can mislead: the desktop app writes CPUStartTime in seconds.
 * Counter ticks have no stated rate, and are of no use. */
static const struct
{
  const char *header;
  double per_second;
  FgClockEdge edge;
} clocks[] = {
  { "TimeInSeconds", 1, FG_CLOCK_AT_END },
  { "TimeInMs", 1000, FG_CLOCK_AT_END },
  { "CPUStartTimeInSeconds", 1, FG_CLOCK_AT_START },
  { "CPUStartTimeInMs", 1000, FG_CLOCK_AT_START },
  { "CPUStartQPCTimeInMs", 1000, FG_CLOCK_AT_START },
  { "CPUStartTime", 1000, FG_CLOCK_AT_START },
  { "CPUStartQPCTime", 1000, FG_CLOCK_AT_START },
};

static const FgLogSensor sensors[] = {
  { "CPUUtil(%)", "%", FG_ROLE_CPU },
  { "CPUUtilization", "%", FG_ROLE_CPU },
  { "GPUMemorySizeUsed", "bytes", FG_ROLE_MEMORY },
  { "GPUUtilization", "%", .is_gpu_load = TRUE },
  { "GPUTemperature", "°C" },
  { "GPUFrequency", "MHz" },
  { "GPUPower", "W" },
  { "GPU0Util(%)", "%", .is_gpu_load = TRUE },
  { "GPU0Temp(C)", "°C" },
  { "GPU0Clk(MHz)", "MHz" },
  { "GPU0MemClk(MHz)", "MHz" },
  { "GPU1Util(%)", "%", .is_gpu_load = TRUE },
  { "GPU1Temp(C)", "°C" },
  { "GPU1Clk(MHz)", "MHz" },
  { "GPU1MemClk(MHz)", "MHz" },
  { "GPUOnlyPwr(W) (API)", "W" },
  { "NV Pwr(W) (API)", "W" },
  { "AMDPwr(W) (API)", "W" },
  { "PCAT Power Total(W)", "W" },
  { "CPUClk(MHz)", "MHz" },
  { "CPU Package Temp(C)", "°C" },
  { "CPU Package Power(W)", "W" },
  { "MsBetweenDisplayChange", "ms", FG_ROLE_OTHER, TRUE },
  { "DisplayedTime", "ms", FG_ROLE_OTHER, TRUE },
  { "MsCPUBusy", "ms", FG_ROLE_OTHER, TRUE },
  { "CPUBusy", "ms", FG_ROLE_OTHER, TRUE },
  { "MsGPUBusy", "ms", FG_ROLE_OTHER, TRUE },
  { "GPUBusy", "ms", FG_ROLE_OTHER, TRUE },
  { "MsGPUActive", "ms", FG_ROLE_OTHER, TRUE },
  { "MsPCLatency", "ms", FG_ROLE_OTHER, TRUE },
};

/* Best first, for each kind. */
static const struct
{
  FgTimeKind kind;
  const char *header;
} times[] = {
  { FG_TIME_DISPLAYED, "MsBetweenDisplayChange" },
  { FG_TIME_CPU_BUSY, "MsCPUBusy" },
  { FG_TIME_CPU_BUSY, "CPUBusy" },
  { FG_TIME_GPU_BUSY, "MsGPUBusy" },
  { FG_TIME_GPU_BUSY, "GPUBusy" },
  { FG_TIME_GPU_BUSY, "MsGPUActive" },
  { FG_TIME_IN_PRESENT, "MsInPresentAPI" },
  { FG_TIME_IN_PRESENT, "MsCPUWait" },
  { FG_TIME_IN_PRESENT, "CPUWait" },
  { FG_TIME_SHADER_COMPILATION, "MsPSOCompileTime" },
  { FG_TIME_SHADER_COMPILATION, "PSOCompileTime" },
  { FG_TIME_UNTIL_DISPLAYED, "MsUntilDisplayed" },
};

/* Also accepts this family's tables that have no frame times, so that they can be refused by name. */
gboolean
fg_present_is_header (const char *const *cells, guint n_cells, gconstpointer data)
{
  static const char *const companions[] = { "SwapChainAddress", "FrameTime", "CPUBusy", "Log Name" };

  if (fg_log_find_column (cells, n_cells, "MsBetweenPresents") != FG_NONE)
    return TRUE;
  if (fg_log_find_column (cells, n_cells, "Application") != FG_NONE
      || fg_log_find_column (cells, n_cells, "ProcessID") != FG_NONE)
    for (gsize i = 0; i < G_N_ELEMENTS (companions); i++)
      if (fg_log_find_column (cells, n_cells, companions[i]) != FG_NONE)
        return TRUE;
  return FALSE;
}

static guint
find (const FgCsv *csv, const char *name)
{
  return fg_log_find_column (fg_csv_get_headers (csv), fg_csv_get_n_columns (csv), name);
}

static void
find_frame_time (FgPresentColumns *self, const FgCsv *csv)
{
  self->source = find (csv, "MsBetweenPresents") != FG_NONE ? "MsBetweenPresents" : "FrameTime";
  self->frame_time = find (csv, self->source);
  if (self->frame_time == FG_NONE && find (csv, "CPUWait") != FG_NONE)
    {
      self->source = "CPUBusy + CPUWait";
      self->frame_time = find (csv, "CPUBusy");
      self->frame_time_rest = find (csv, "CPUWait");
    }
}

static void
find_times (FgPresentColumns *self, const FgCsv *csv)
{
  for (FgTimeKind kind = 0; kind < FG_N_TIMES; kind++)
    self->times[kind] = FG_NONE;
  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    if (self->times[times[i].kind] == FG_NONE)
      self->times[times[i].kind] = find (csv, times[i].header);
  self->ends_at_present = find (csv, "MsBetweenPresents") != FG_NONE;
}

/* @csv: its header has been found */
void
fg_present_columns_init (FgPresentColumns *self, const FgCsv *csv)
{
  *self = (FgPresentColumns){
    .keys = { find (csv, "Application"), find (csv, "ProcessID"), find (csv, "SwapChainAddress") },
    .frame_time_rest = FG_NONE,
    .clock = FG_NONE,
    .frame_type = find (csv, "FrameType"),
    .dropped = find (csv, "Dropped"),
    .displayed_time = find (csv, "DisplayedTime"),
    .until_displayed = find (csv, "MsUntilDisplayed"),
    .is_frameview = find (csv, "Resolution") != FG_NONE && find (csv, "GPU") != FG_NONE,
    .is_ocat = find (csv, "Motherboard") != FG_NONE,
    .first_optional = find (csv, "Motherboard"),
    .sensors = fg_log_find_sensors (csv, sensors, G_N_ELEMENTS (sensors)),
  };
  find_frame_time (self, csv);
  find_times (self, csv);
  for (gsize i = 0; i < G_N_ELEMENTS (clocks) && self->clock == FG_NONE; i++)
    {
      self->clock = find (csv, clocks[i].header);
      self->stated_clock = (FgLogClock){ .per_second = clocks[i].per_second, .edge = clocks[i].edge };
    }
  /* The option --qpc_time_ms adds the one column, and turns the other into milliseconds. */
  self->has_ms_as_seconds =
      find (csv, "CPUStartQPCTimeInMs") != FG_NONE && find (csv, "TimeInSeconds") != FG_NONE;
}

void
fg_present_columns_clear (FgPresentColumns *self)
{
  g_clear_pointer (&self->sensors, g_array_unref);
}

/* Returns: the current row's frame time, or NAN. */
double
fg_present_read_frame_ms (const FgPresentColumns *self, FgCsv *csv)
{
  double rest = self->frame_time_rest != FG_NONE ? fg_csv_get_number (csv, self->frame_time_rest) : 0;

  return fg_csv_get_number (csv, self->frame_time) + rest;
}

/* @times_ms: (out) (array): by FgTimeKind. See also fg_present_read_display_gap(). */
void
fg_present_read_times (const FgPresentColumns *self, FgCsv *csv, double *times_ms)
{
  for (FgTimeKind kind = 0; kind < FG_N_TIMES; kind++)
    times_ms[kind] = fg_csv_get_optional_number (csv, self->times[kind]);
}

/**
 * fg_present_read_display_gap:
 * @is_frame: FALSE for a generated frame's row, whose time on screen is counted with the next frame
 * @carried_ms: (inout): what the swap chain's earlier rows have left for this one; 0 at first
 *
 * MsBetweenDisplayChange ends as its row is shown, but DisplayedTime begins then.
 *
 * Returns: how long the screen waited for the current row's frame; 0 if that is not known
 */
double
fg_present_read_display_gap (const FgPresentColumns *self, FgCsv *csv, gboolean is_frame, double *carried_ms)
{
  gboolean ends_here = self->times[FG_TIME_DISPLAYED] != FG_NONE;
  double own_ms =
      fg_csv_get_optional_number (csv, ends_here ? self->times[FG_TIME_DISPLAYED] : self->displayed_time);

  if (!fg_frame_time_is_valid (own_ms))
    return 0;
  if (!is_frame)
    {
      *carried_ms += own_ms;
      return 0;
    }

  double gap_ms = ends_here ? *carried_ms + own_ms : *carried_ms;
  *carried_ms = ends_here ? 0 : own_ms;
  return gap_ms;
}

FgRowType
fg_present_read_type (const FgPresentColumns *self, const FgCsv *csv)
{
  static const char *const rendered[] = { "Application", "NotSet", "Unspecified", "Unknown", "NA", "" };

  if (self->frame_type == FG_NONE)
    return FG_ROW_UNTYPED;
  for (gsize i = 0; i < G_N_ELEMENTS (rendered); i++)
    if (g_ascii_strcasecmp (fg_csv_get_text (csv, self->frame_type), rendered[i]) == 0)
      return FG_ROW_RENDERED;
  return FG_ROW_GENERATED;
}

/* Returns: 1 if the current row's frame was never shown, 0 if it was, NAN if the row does not say. */
double
fg_present_read_dropped (const FgPresentColumns *self, FgCsv *csv)
{
  if (self->dropped != FG_NONE)
    {
      const char *text = fg_csv_get_text (csv, self->dropped);
      double flag = fg_csv_get_number (csv, self->dropped);

      if (!isnan (flag))
        return fabs (flag) > 0 ? 1 : 0;
      return g_ascii_strcasecmp (text, "Error") == 0 ? 1 : (double) NAN;
    }
  if (self->displayed_time != FG_NONE)
    return fg_csv_get_number (csv, self->displayed_time) > 0 ? 0 : 1;
  if (self->until_displayed != FG_NONE)
    return fabs (fg_csv_get_number (csv, self->until_displayed)) > 0 ? 0 : 1;
  return NAN;
}
