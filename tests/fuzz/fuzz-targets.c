#include "fuzz-targets.h"

const FuzzTarget fuzz_targets[] = {
  { "hashlink", fuzz_loader, "hashlink", "hashlink" },
  { "chrome", fuzz_loader, "chrome", "chrome" },
  { "cprh", fuzz_loader, "cprh", "cprh" },
  { "tracy", fuzz_loader, "tracy", "tracy" },
  { "redprofiler", fuzz_loader, "redprofiler", "redprofiler" },
  { "capframex", fuzz_loader, "frametimes", "capframex" },
  { "presentmon", fuzz_loader, "frametimes", "presentmon" },
  { "mangohud", fuzz_loader, "frametimes", "mangohud" },
  { "etl", fuzz_loader, "etl", "etl" },
  { "xperf", fuzz_loader, "xperf", "xperf" },
  { "core-profiler", fuzz_loader, "core-profiler", "core_profiler" },
  { "folded", fuzz_loader, "folded", "folded" },
  { "perfetto", fuzz_loader, "perfetto", "perfetto" },
  { "perf-script", fuzz_loader, "perf-script", "perf-script" },
  { "speedscope", fuzz_loader, "speedscope", "speedscope" },
  { "json", fuzz_json, "chrome" },
  { "csv", fuzz_csv, "frametimes" },
  { "text", fuzz_text, "frametimes" },
  { NULL },
};
