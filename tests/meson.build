test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'GIO_USE_VFS': 'local',
  'LC_ALL': 'C.UTF-8',
})

python = find_program('python3')

# A test whose tool is missing fails and names it. Only a system that cannot run a test leaves it out.
has_x11_tests = host_machine.system() == 'linux'
if not has_x11_tests
  message('The tests that drive the window need Linux and X11, and are left out.')
endif

subdir('support')
subdir('platform')
subdir('model')
subdir('loaders')
subdir('fuzz')
subdir('widgets')
subdir('session')
subdir('cli')
if is_windows
  message('The Python tests need POSIX signals, locales and resource limits, and are left out.')
  subdir_done()
endif
subdir('ui')
subdir('install')
subdir('docs')
subdir('po')
subdir('bench')
