# The options that both programs take.
common_deps = [platform_dep, model_dep]
common_lib = static_library('fg-common',
  'fg-request.c',
  c_args: strict_args,
  dependencies: common_deps,
)
common_dep = declare_dependency(link_with: common_lib, include_directories: '.', dependencies: common_deps)
