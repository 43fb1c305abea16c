# The command line. It links no GTK.
cli_deps = [common_dep, paint_dep]
cli_lib = static_library('fg-cli',
  'fg-cli-compare.c',
  'fg-cli-export.c',
  'fg-cli-inputs.c',
  'fg-cli-options.c',
  'fg-cli-report.c',
  'fg-cli-study.c',
  'fg-cli.c',
  c_args: strict_args,
  dependencies: cli_deps,
)
cli_dep = declare_dependency(link_with: cli_lib, include_directories: '.', dependencies: cli_deps)
