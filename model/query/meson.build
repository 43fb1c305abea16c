# Which part of a profile is asked about, and its call tree.
query_deps = [profile_dep]
query_lib = static_library('fg-query',
  'fg-aggregate.c',
  'fg-call-tree-filter.c',
  'fg-call-tree-invert.c',
  'fg-call-tree-item.c',
  'fg-call-tree-steps.c',
  'fg-call-tree.c',
  'fg-comparison.c',
  'fg-metric-values.c',
  'fg-overlaid-runs.c',
  'fg-scope.c',
  'fg-selection-text.c',
  'fg-selection.c',
  'fg-shared-range.c',
  'fg-table-options.c',
  'fg-view-spec-apply.c',
  'fg-view-spec.c',
  c_args: strict_args,
  dependencies: query_deps,
)
query_dep = declare_dependency(link_with: query_lib, include_directories: '.', dependencies: query_deps)
