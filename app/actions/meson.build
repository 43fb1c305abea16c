# The actions on a session and its document, and their dialogs. They know the window only as an FgActionHost.
actions_deps = [session_dep, widgets_dep]
actions_lib = static_library('fg-actions',
  'fg-action-binder.c',
  'fg-action-host.c',
  'fg-compare-actions.c',
  'fg-copy-picture.c',
  'fg-dialogs.c',
  'fg-export-actions.c',
  'fg-loader-option-actions.c',
  'fg-range-finder.c',
  'fg-saved-range-actions.c',
  'fg-selection-actions.c',
  'fg-session-actions.c',
  'fg-share-actions.c',
  'fg-shown-views.c',
  'fg-study-export.c',
  'fg-table-actions.c',
  c_args: strict_args,
  dependencies: actions_deps,
)
actions_dep = declare_dependency(link_with: actions_lib, include_directories: '.', dependencies: actions_deps)
