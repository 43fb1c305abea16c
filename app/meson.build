# Each folder sees only the headers of the folders that it names as dependencies.
subdir('common')
subdir('cli')
subdir('session')
subdir('menus')
subdir('actions')
subdir('window')
subdir('application')

cli_exe = executable('frameglass-cli', 'cli/main.c', program_resources['frameglass-cli'],
  c_args: strict_args,
  dependencies: cli_dep,
  install: true,
)
window_exe = executable('frameglass', 'main.c', window_resources, program_resources['frameglass'],
  link_depends: schemas,
  c_args: strict_args,
  dependencies: application_dep,
  win_subsystem: 'windows',
  install: true,
)
