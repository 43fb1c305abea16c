# The panes that inspect one function: its details and its source.
inspector_deps = [widgets_common_dep, sourceview_dep]
inspector_lib = static_library('fg-inspector',
  'fg-code-view.c',
  'fg-details-pane.c',
  'fg-editor.c',
  'fg-source-pane.c',
  c_args: strict_args,
  dependencies: inspector_deps,
)
inspector_dep = declare_dependency(link_with: inspector_lib, include_directories: '.', dependencies: widgets_common_dep)
