project('frameglass', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.64.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'],
)

app_id = 'org.frameglass.Frameglass'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  '-DGETTEXT_PACKAGE="frameglass"',
  '-DFG_APP_ID="@0@"'.format(app_id),
  '-DFG_VERSION="@0@"'.format(meson.project_version()),
  '-DG_LOG_DOMAIN="Frameglass"',
  '-D_DEFAULT_SOURCE',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  language: 'c',
)
# Pinning both ends lets one source build without warnings on the oldest and the newest GTK.
foreach library, version : {'GLIB': '2_74', 'GDK': '4_8', 'ADW': '1_2'}
  add_project_arguments('-D@0@_VERSION_MIN_REQUIRED=@0@_VERSION_@1@'.format(library, version),
                        '-D@0@_VERSION_MAX_ALLOWED=@0@_VERSION_@1@'.format(library, version), language: 'c')
endforeach

# For the source alone, not the tests.
strict_args = cc.get_supported_arguments(
  '-Wconversion', '-Wsign-conversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes',
  '-Wold-style-definition', '-Wwrite-strings', '-Wformat=2', '-Wvla', '-Wundef', '-Wpointer-arith',
)
if host_machine.system() == 'windows'
  # MinGW's isnan() and isfinite() draw this warning for every double.
  strict_args += '-Wno-float-conversion'
endif

gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
json_dep = dependency('json-glib-1.0', include_type: 'system')
zlib_dep = dependency('zlib', include_type: 'system')
zstd_dep = dependency('libzstd', include_type: 'system')
lz4_dep = dependency('liblz4', include_type: 'system')
pangocairo_dep = dependency('pangocairo', include_type: 'system')
gtk_dep = dependency('gtk4', version: '>= 4.8', include_type: 'system')
adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
sourceview_dep = dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system')
math_dep = cc.find_library('m', required: false)
if get_option('b_sanitize') == 'thread'
  subdir('tests/threads')
endif

# A library sees only the headers of the libraries it depends on, so includes cannot point backwards.
subdir('platform')
subdir('model')
subdir('loaders')
subdir('widgets')
subdir('data')
subdir('app')
subdir('po')
alias_target('programs', window_exe, cli_exe, translations, manual)
if get_option('tests')
  subdir('tests')
endif
