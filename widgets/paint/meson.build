# Draws with Cairo and Pango alone, so the command line can render pictures too.
paint_deps = [document_dep, pangocairo_dep]
paint_lib = static_library('fg-paint',
  'fg-axis.c',
  'fg-canvas.c',
  'fg-chart-panels.c',
  'fg-image-export.c',
  'fg-paint-chart.c',
  'fg-paint-distribution.c',
  'fg-paint-episodes.c',
  'fg-paint-flame.c',
  'fg-paint-frames.c',
  'fg-paint-links.c',
  'fg-paint-shared.c',
  'fg-paint-timeline.c',
  'fg-palette.c',
  'fg-pixel-columns.c',
  'fg-timeline-layout.c',
  'fg-timeline-links.c',
  c_args: strict_args,
  dependencies: paint_deps,
)
paint_dep = declare_dependency(link_with: paint_lib, include_directories: '.', dependencies: paint_deps)
