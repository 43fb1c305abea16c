support_deps = [loaders_dep, model_dep, json_dep]
support_lib = static_library('fg-test-support',
  'test-busy-thread.c',
  'test-figures.c',
  'test-folder.c',
  'test-load.c',
  'test-profile-text.c',
  'test-tracy-capture.c',
  dependencies: support_deps,
)
support_dep = declare_dependency(link_with: support_lib, include_directories: '.', dependencies: support_deps)
