# The window, its tabs and their panes.
window_deps = [actions_dep, menus_dep]
window_lib = static_library('fg-window',
  'fg-capture-bar.c',
  'fg-headline.c',
  'fg-page-switcher.c',
  'fg-pane-actions.c',
  'fg-pane-layout.c',
  'fg-recording-help.c',
  'fg-remark-bar.c',
  'fg-search-bar.c',
  'fg-side-pane.c',
  'fg-status-bar.c',
  'fg-tab.c',
  'fg-tile-bar.c',
  'fg-window.c',
  'fg-workspace.c',
  c_args: strict_args,
  dependencies: window_deps,
)
window_dep = declare_dependency(link_with: window_lib, include_directories: '.', dependencies: window_deps)
