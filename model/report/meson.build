# What a report says, and its writers. The pictures are added by widgets/paint.
report_deps = [export_dep]
report_lib = static_library('fg-report',
  'fg-report-comparison.c',
  'fg-report-html.c',
  'fg-report-markdown.c',
  'fg-report-profile.c',
  'fg-report-study.c',
  'fg-report-table.c',
  'fg-report-text.c',
  'fg-report-write.c',
  'fg-report.c',
  c_args: strict_args,
  dependencies: report_deps,
)
report_dep = declare_dependency(link_with: report_lib, include_directories: '.', dependencies: report_deps)
