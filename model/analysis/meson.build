# Hitches, causes, statistics, leaks and comparisons, as structs.
analysis_deps = [query_dep]
analysis_lib = static_library('fg-analysis',
  'fg-call-tree-match.c',
  'fg-causes.c',
  'fg-compare-functions.c',
  'fg-compare-plan.c',
  'fg-compare-stats.c',
  'fg-coverage.c',
  'fg-distribution.c',
  'fg-frame-stats.c',
  'fg-hitches.c',
  'fg-leaks.c',
  'fg-line-times.c',
  'fg-new-work.c',
  'fg-occurrences.c',
  'fg-significance.c',
  'fg-stat-list.c',
  'fg-typical-frames.c',
  c_args: strict_args,
  dependencies: analysis_deps,
)
analysis_dep = declare_dependency(link_with: analysis_lib, include_directories: '.', dependencies: analysis_deps)
