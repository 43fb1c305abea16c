# What several widgets share.
widgets_common_deps = [paint_dep, gtk_dep, adwaita_dep]
widgets_common_lib = static_library('fg-widgets-common',
  'fg-gtk-compat.c',
  'fg-stale-marks.c',
  'fg-tooltips.c',
  c_args: strict_args,
  dependencies: widgets_common_deps,
)
widgets_common_dep = declare_dependency(link_with: widgets_common_lib, include_directories: '.', dependencies: widgets_common_deps)
