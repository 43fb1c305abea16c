# What differs between operating systems. Each topic has one header, and a source file for each system.
is_windows = host_machine.system() == 'windows'
platform_sources = ['fg-paths.c', 'fg-posix-quote.c']
foreach topic : ['console', 'files', 'locale', 'process', 'shell', 'standard-input']
  platform_sources += 'fg-@0@-@1@.c'.format(topic, is_windows ? 'windows' : 'unix')
endforeach

platform_deps = [gio_dep]
if is_windows
  platform_sources += 'fg-handle-stream-windows.c'
else
  platform_deps += dependency('gio-unix-2.0', include_type: 'system')
endif

platform_lib = static_library('fg-platform', platform_sources, c_args: strict_args, dependencies: platform_deps)
platform_dep = declare_dependency(link_with: platform_lib, include_directories: '.', dependencies: platform_deps)

# Each program's icon, version and manifest.
program_resources = {}
foreach program, description : {'frameglass': 'Frameglass', 'frameglass-cli': 'Frameglass command line'}
  resources = []
  if is_windows
    resources = import('windows').compile_resources(
      configure_file(input: 'windows.rc.in', output: program + '.rc', configuration: {
        'DESCRIPTION': description,
        'PROGRAM': program,
        'VERSION': meson.project_version(),
        'VERSION_NUMBERS': meson.project_version().replace('.', ',') + ',0',
      }),
      depend_files: ['windows.manifest', '../data/icons/frameglass.ico'],
      include_directories: include_directories('.', '../data/icons'),
    )
  endif
  program_resources += {program: resources}
endforeach
