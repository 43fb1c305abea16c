# Containers, tables and text. Nothing here knows what a profile is.
base_deps = [platform_dep, math_dep]
base_lib = static_library('fg-base',
  'fg-cell-text.c',
  'fg-column-format.c',
  'fg-escape.c',
  'fg-exact-number.c',
  'fg-file-write.c',
  'fg-format.c',
  'fg-hide-folders.c',
  'fg-key-sort.c',
  'fg-order-stats.c',
  'fg-pair-map.c',
  'fg-self-trace.c',
  'fg-signature.c',
  'fg-source-file.c',
  'fg-table-sort.c',
  'fg-table.c',
  'fg-time-sort.c',
  'fg-vector.c',
  c_args: strict_args,
  dependencies: base_deps,
)
base_dep = declare_dependency(link_with: base_lib, include_directories: '.', dependencies: base_deps)
