# Tells the format of a source, and runs its loader.
load_deps = [formats_dep]
load_lib = static_library('fg-load',
  'fg-capture-folder.c',
  'fg-live-sniff.c',
  'fg-load.c',
  'fg-registry.c',
  'fg-unsupported.c',
  c_args: strict_args,
  dependencies: load_deps,
)
load_dep = declare_dependency(link_with: load_lib, include_directories: '.', dependencies: load_deps)
