# The options that both programs take.
common_deps = [platform_dep, model_dep]
common_lib = static_library('fg-common',
  'fg-study-load.c',
  'fg-view-arguments.c',
  'fg-view-command.c',
  'fg-view-load.c',
  'fg-view-to-arguments.c',
  c_args: strict_args,
  dependencies: common_deps,
)
common_dep = declare_dependency(link_with: common_lib, include_directories: '.', dependencies: common_deps)
