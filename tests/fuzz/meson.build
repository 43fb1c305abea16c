fuzz_lib = static_library('fg-fuzz',
  'fuzz-loaders.c',
  'fuzz-promises.c',
  'fuzz-readers.c',
  'fuzz-seeds.c',
  'fuzz-streams.c',
  'fuzz-targets.c',
  'fuzz-use.c',
  dependencies: support_dep,
)

foreach name : ['lifetimes', 'prefixes', 'replay']
  test(name, executable('test-' + name, 'test-' + name + '.c', link_with: fuzz_lib, dependencies: support_dep),
    protocol: 'tap', env: test_env, suite: 'fuzz', timeout: 120)
endforeach

# Every build compiles libFuzzer's way in, so that it cannot rot; only build-aux/fuzz links it.
fuzz_main_lib = static_library('fg-fuzz-main', 'fuzz-main.c', 'fuzz-mutate.c',
  c_args: '-DDATA_PATH="@0@"'.format(meson.project_source_root() / 'tests' / 'data'),
  dependencies: [loaders_dep, model_dep],
)
if ' '.join(get_option('c_args')).contains('fuzzer-no-link')
  executable('fuzzer', link_whole: fuzz_main_lib, link_with: fuzz_lib, link_args: '-fsanitize=fuzzer',
    dependencies: [loaders_dep, model_dep])
endif
