# Sourced by the scripts beside it. Installs what is missing with apt or MSYS2's pacman, and names it elsewhere.

apt_build='gcc libc6-dev meson ninja-build pkg-config gettext libgtk-4-dev libadwaita-1-dev libjson-glib-dev
  zlib1g-dev libzstd-dev liblz4-dev libxml2-utils desktop-file-utils shared-mime-info adwaita-icon-theme librsvg2-common
  libgtksourceview-5-dev python3-markdown'
apt_lint='clang-format clang-tidy python3 flake8 mypy shellcheck'
apt_coverage='gcovr python3'
apt_fuzz='clang libclang-rt-dev llvm'
apt_window='python3 xvfb xdotool openbox dbus-daemon at-spi2-core xclip imagemagick fonts-cantarell
  libglib2.0-bin appstream locales'
apt_bench='time'
apt_package='debhelper build-essential'
apt_cross='gcc-mingw-w64-x86-64-win32'
apt_installer='python3 nsis binutils'
# MSYS2's names, without the prefix of the shell's environment.
pacman_build='cc meson ninja pkgconf gettext-tools python-markdown gtk4 libadwaita gtksourceview5 json-glib zlib
  zstd lz4 adwaita-icon-theme librsvg'
pacman_installer='nsis binutils'

is_msys2 () {
  [ -n "${MINGW_PACKAGE_PREFIX:-}" ] && have_programs pacman
}

have_programs () {
  for program; do
    command -v "$program" > /dev/null || return 1
  done
}

# Whether a set works, however it was installed.
is_usable () {
  case $1 in
    build)
      have_programs "${CC:-cc}" meson ninja pkg-config msgfmt markdown_py \
        && pkg-config --exists 'gtk4 >= 4.8' 'libadwaita-1 >= 1.2' 'gtksourceview-5 >= 5.6' json-glib-1.0 zlib \
          libzstd liblz4 ;;
    lint) have_programs clang-format clang-tidy python3 flake8 mypy shellcheck ;;
    coverage) have_programs gcov gcovr python3 ;;
    fuzz) have_programs clang ;;
    window) have_programs python3 Xvfb xdotool openbox dbus-daemon gdbus xclip import appstreamcli localedef ;;
    bench) have_programs bash timeout time ;;
    package) have_programs dpkg-buildpackage dh ;;
    cross) have_programs x86_64-w64-mingw32-gcc dpkg-query ;;
    installer) have_programs python3 makensis objdump ;;
  esac
}

name_packages () {
  case $1 in
    build) cat << 'END' ;;
Frameglass needs a C compiler, Meson, gettext, Python-Markdown, GTK 4.8, libadwaita 1.2, GtkSourceView 5.6, json-glib,
zlib, Zstandard and LZ4:
  Fedora    sudo dnf install gcc meson gettext python3-markdown gtk4-devel libadwaita-devel gtksourceview5-devel json-glib-devel zlib-devel libzstd-devel lz4-devel
  Arch      sudo pacman -S --needed base-devel meson python-markdown glib2-devel gtk4 libadwaita gtksourceview5 json-glib zstd lz4
  openSUSE  sudo zypper install gcc meson python3-Markdown gettext-tools gtk4-devel libadwaita-devel gtksourceview5-devel json-glib-devel zlib-devel libzstd-devel liblz4-devel
  macOS     brew install meson python-markdown pkgconf gettext gtk4 libadwaita gtksourceview5 json-glib zstd lz4 adwaita-icon-theme
  Windows   run this script in MSYS2's UCRT64 shell
END
    bench) echo 'The benchmark needs Bash and GNU time.' ;;
    lint) cat << 'END' ;;
The checks need clang-format, clang-tidy, flake8, mypy and ShellCheck:
  Fedora    sudo dnf install clang-tools-extra libasan libubsan python3-flake8 python3-mypy ShellCheck
  Arch      sudo pacman -S --needed clang flake8 mypy shellcheck
  openSUSE  sudo zypper install clang-tools python3-flake8 python3-mypy ShellCheck
  macOS     brew install llvm flake8 mypy shellcheck
END
    fuzz) cat << 'END' ;;
Fuzzing needs clang, with libFuzzer and llvm-symbolizer:
  Fedora    sudo dnf install clang compiler-rt llvm
  Arch      sudo pacman -S --needed clang compiler-rt llvm
END
    window) cat << 'END' ;;
The window tests need Python, Xvfb, xdotool, Openbox, D-Bus, AT-SPI, xclip, ImageMagick, AppStream and Cantarell:
  Fedora    sudo dnf install xorg-x11-server-Xvfb xdotool openbox dbus-daemon at-spi2-core xclip ImageMagick abattis-cantarell-fonts appstream
  Arch      sudo pacman -S --needed xorg-server-xvfb xdotool openbox dbus at-spi2-core xclip imagemagick cantarell-fonts appstream
END
    coverage) echo 'Measuring coverage needs gcc, gcovr and Python.' ;;
    package) echo 'A .deb needs dpkg-buildpackage and debhelper, so Debian or one of its relatives.' ;;
    cross) echo 'The check for Windows needs MinGW-w64 on Debian or one of its relatives.' ;;
    installer) echo 'The packages for Windows need Python, NSIS and objdump.' ;;
  esac
}

list_missing_debs () {
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2> /dev/null | grep -qx installed || printf '%s ' "$package"
  done
}

install_debs () {
  as_root=
  if [ "$(id -u)" != 0 ]; then
    if ! have_programs sudo; then
      echo "There is no sudo here. As root, run: apt-get install $*" >&2
      return 1
    fi
    as_root=sudo
  fi
  echo "Installing $*" >&2
  # One unreachable repository fails the update, though the others may have all that is needed.
  $as_root apt-get update -qq >&2 || true
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2 < /dev/null
}

# install_msys2_packages SET…
install_msys2_packages () {
  wanted=
  for set; do
    case $set in
      build) names=$pacman_build ;;
      installer) names=$pacman_installer ;;
      *) names= ;;
    esac
    for name in $names; do
      wanted="$wanted $MINGW_PACKAGE_PREFIX-$name"
    done
  done
  # This prints the packages that are missing, and fails if there are any.
  missing=$(pacman --deptest $wanted) || pacman --sync --needed --noconfirm $missing >&2
}

# need_packages SET…, of build, lint, coverage, fuzz, window, bench, package, cross and installer
need_packages () {
  if is_msys2; then
    install_msys2_packages "$@" || echo 'pacman failed. Update MSYS2 with "pacman -Syu", then try again.' >&2
  elif have_programs apt-get dpkg-query; then
    wanted=
    for set; do
      case $set in
        build) wanted="$wanted $apt_build" ;;
        lint) wanted="$wanted $apt_lint" ;;
        coverage) wanted="$wanted $apt_coverage" ;;
        fuzz) wanted="$wanted $apt_fuzz" ;;
        window) wanted="$wanted $apt_window" ;;
        bench) wanted="$wanted $apt_bench" ;;
        package) wanted="$wanted $apt_package" ;;
        cross) wanted="$wanted $apt_cross" ;;
        installer) wanted="$wanted $apt_installer" ;;
      esac
    done
    missing=$(list_missing_debs $wanted)
    [ -z "$missing" ] || install_debs $missing || echo "Could not install $missing" >&2
  fi
  for set; do
    if ! is_usable "$set"; then
      name_packages "$set" >&2
      return 1
    fi
  done
}
