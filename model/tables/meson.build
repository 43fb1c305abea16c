# The results as tables, and the registry of them.
tables_deps = [analysis_dep]
tables_lib = static_library('fg-tables',
  'fg-calls-table.c',
  'fg-compare-tables.c',
  'fg-counters-table.c',
  'fg-episodes-table.c',
  'fg-extra-table.c',
  'fg-frame-tables.c',
  'fg-function-columns.c',
  'fg-function-tables.c',
  'fg-hitch-tables.c',
  'fg-leaks-table.c',
  'fg-lines-table.c',
  'fg-profile-tables.c',
  'fg-runs-table.c',
  'fg-table-filter.c',
  'fg-table-kind.c',
  'fg-table-registry.c',
  'fg-tree-table.c',
  c_args: strict_args,
  dependencies: tables_deps,
)
tables_dep = declare_dependency(link_with: tables_lib, include_directories: '.', dependencies: tables_deps)
