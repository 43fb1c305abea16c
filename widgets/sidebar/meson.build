# The list of hitches by cause.
sidebar_deps = [widgets_common_dep]
sidebar_lib = static_library('fg-sidebar',
  'fg-hitch-list.c',
  c_args: strict_args,
  dependencies: sidebar_deps,
)
sidebar_dep = declare_dependency(link_with: sidebar_lib, include_directories: '.', dependencies: sidebar_deps)
