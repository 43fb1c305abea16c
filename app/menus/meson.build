# Menus that are filled from a document.
menus_deps = [session_dep, widgets_dep]
menus_lib = static_library('fg-menus',
  'fg-context-menu.c',
  'fg-menus.c',
  'fg-ranges-menu.c',
  'fg-recent.c',
  'fg-series-menu.c',
  'fg-view-menu.c',
  c_args: strict_args,
  dependencies: menus_deps,
)
menus_dep = declare_dependency(link_with: menus_lib, include_directories: '.', dependencies: menus_deps)
