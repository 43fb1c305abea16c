# What differs between operating systems.
gio_system_dep = dependency(host_machine.system() == 'windows' ? 'gio-windows-2.0' : 'gio-unix-2.0',
                            include_type: 'system')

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

platform_deps = [loaders_dep, gio_system_dep]
platform_lib = static_library('fg-platform',
  'fg-install-dirs.c',
  'fg-paths.c',
  'fg-standard-input.c',
  'fg-terminal.c',
  c_args: [strict_args, place_args],
  dependencies: platform_deps,
)
platform_dep = declare_dependency(link_with: platform_lib, include_directories: '.', dependencies: platform_deps)
