if not has_x11_tests
  subdir_done()
endif

scripted_exes = []
foreach name : ['closing', 'layout', 'stale']
  scripted_exes += executable('frameglass-' + name, name + '-script.c',
    objects: window_exe.extract_all_objects(recursive: false),
    dependencies: application_dep,
  )
endforeach

foreach name : [
  'all_day',
  'audio_and_mods',
  'closing',
  'episodes',
  'finding_the_way',
  'hitches_and_compare',
  'keeping_place',
  'large',
  'links',
  'layout',
  'live',
  'load_options',
  'opening',
  'promises',
  'safety',
  'select_and_export',
  'self_trace',
  'share',
  'source',
  'study',
  'tables',
]
  test(name, python, args: ['-B', files('test_' + name + '.py')],
       depends: [window_exe, cli_exe, schemas, manual] + scripted_exes,
       env: {'FG_PROGRAM_DIR': meson.project_build_root() / 'app'}, protocol: 'tap', suite: 'ui', timeout: 300,
       priority: 1)
endforeach
