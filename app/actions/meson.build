# The window’s actions and their dialogs.
actions_deps = [menus_dep, declare_dependency(include_directories: '../window')]
actions_lib = static_library('fg-actions',
  'fg-compare-actions.c',
  'fg-dialogs.c',
  'fg-document-actions.c',
  'fg-export-actions.c',
  'fg-loader-option-actions.c',
  'fg-saved-range-actions.c',
  'fg-view-actions.c',
  c_args: strict_args,
  dependencies: actions_deps,
)
actions_dep = declare_dependency(link_with: actions_lib, include_directories: '.', dependencies: actions_deps)
