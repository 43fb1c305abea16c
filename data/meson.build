datadir = get_option('datadir')

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

manual = custom_target('manual',
  output: 'manual',
  depfile: 'manual.d',
  depend_files: 'manual.css',
  command: [find_program('../build-aux/make-manual'), find_program('markdown_py'), meson.project_source_root(),
            '@OUTPUT@', '@DEPFILE@'],
  install: true,
  install_dir: datadir / 'frameglass',
)

# The rest is for Unix desktops. Windows has its installer, in build-aux/windows/.
if is_windows
  subdir_done()
endif

# The whole path, since a desktop's PATH may lack the prefix. Quoted only if need be: xdg-open cannot unquote.
program = get_option('prefix') / get_option('bindir') / 'frameglass'
i18n.merge_file(
  input: configure_file(
    input: app_id + '.desktop.in',
    output: app_id + '.desktop.in',
    configuration: {'PROGRAM': program.contains(' ') or program.contains('\'') ? '"@0@"'.format(program) : program},
  ),
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
foreach template, place : {
  '.metainfo.xml.in': ['metainfo', '.metainfo.xml'],
  '.mime.xml.in': ['mime/packages', '.xml'],
}
  i18n.merge_file(input: app_id + template, output: app_id + place[1], po_dir: '../po',
                  install: true, install_dir: datadir / place[0])
endforeach

install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
install_man('man/frameglass.1', 'man/frameglass-cli.1')

meson.add_install_script('../build-aux/refresh-caches', get_option('prefix') / datadir)
