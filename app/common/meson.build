# What both programs share: their options, the terminal, and where their own files are.

# The way from the programs back to the prefix, so that an installed tree can be moved.
to_prefix = get_option('prefix')
if not import('fs').is_absolute(get_option('bindir'))
  to_prefix = '.'
  foreach folder : get_option('bindir').split('/')
    to_prefix = to_prefix / (folder in ['', '.'] ? '.' : '..')
  endforeach
endif
place_args = [
  '-DFG_LOCALE_FROM_BIN="@0@"'.format(to_prefix / get_option('localedir')),
  '-DFG_MANUAL_FROM_BIN="@0@"'.format(to_prefix / get_option('datadir') / 'frameglass/manual'),
  '-DFG_SCHEMAS_FROM_BIN="@0@"'.format(to_prefix / get_option('datadir') / 'glib-2.0/schemas'),
]

common_deps = [loaders_dep, model_dep]
common_lib = static_library('fg-common',
  'fg-install-dirs.c',
  'fg-report-command.c',
  'fg-study-load.c',
  'fg-terminal.c',
  'fg-view-arguments.c',
  'fg-view-command.c',
  'fg-view-load.c',
  'fg-view-to-arguments.c',
  c_args: [strict_args, place_args],
  dependencies: common_deps,
)
common_dep = declare_dependency(link_with: common_lib, include_directories: '.', dependencies: common_deps)
