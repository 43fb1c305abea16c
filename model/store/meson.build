# What is kept for the user between runs of the program.
store_deps = [query_dep]
store_lib = static_library('fg-store',
  'fg-fingerprint.c',
  'fg-legacy-ranges.c',
  'fg-saved-ranges.c',
  c_args: strict_args,
  dependencies: store_deps,
)
store_dep = declare_dependency(link_with: store_lib, include_directories: '.', dependencies: store_deps)
