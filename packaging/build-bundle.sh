#!/bin/bash
# Builds the archive that runs on other Linux systems, older ones too. See docs/install.md.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$(readlink -f "$0")")/.."
source packaging/build.sh
umask 022

usage() {
    cat <<'END'
Usage: packaging/build-bundle.sh

Installs the packages that are missing, builds build-bundle/traindock-VERSION-ARCH.tar.zst and prints its path.
The archive holds both programs with all their libraries, and runs from any folder.
END
}

case ${1-} in
    '') ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && exit 2 ;;
esac

# Qt loads these as it runs. There is none for OpenGL, whose drivers would need the system's own C library.
plugins=(platforms/libq{xcb,offscreen}.so platforminputcontexts/lib{compose,ibus,fcitx5}platforminputcontextplugin.so
    iconengines/libqsvgicon.so imageformats/libq{svg,jpeg,gif}.so tls/libqopensslbackend.so)
# Qt, Chromium and the keychain load these as they run, so ldd does not name them.
loaded_libraries=(libssl.so.3 libsecret-1.so.0 libsoftokn3.so libfreeblpriv3.so libnssckbi.so libudev.so.1
    libXcursor.so.1)
# The system's modules for looking up accounts may need these parts of the C library, which have to match the rest.
loaded_libraries+=(libdl.so.2 librt.so.1 libnss_compat.so.2)
fonts=(opentype/inter/Inter-{Regular,Italic,SemiBold,Bold}.otf truetype/dejavu/DejaVuSansMono{,-Bold}.ttf
    truetype/wqy/wqy-microhei.ttc)
# These are compiled into the programs.
header_packages=(nlohmann-json3-dev libexpected-dev libprotozero-dev)

qt_path() {
    qmake6 -query "QT_INSTALL_$1"
}

# take FILE TARGET: copies a file of this system into the bundle, and notes it for the licences.
take() {
    install -D -m 644 "$1" "$root/$2"
    readlink -f "$1" >>"$taken"
}

# take_program FILE: the program goes to lib, beside its libraries. A script in libexec starts it.
take_program() {
    take "$1" "lib/${1##*/}"
    install -D packaging/data/bundle-launcher "$root/libexec/${1##*/}"
}

take_own_programs() {
    local name
    DESTDIR=$root cmake --install "$build_folder" --prefix / --strip
    mkdir "$root/lib"
    for name in traindock traindock-cli; do
        install -m 644 "$root/bin/$name" "$root/lib"
        install packaging/data/bundle-launcher "$root/bin/$name"
    done
}

take_qt() {
    local name
    take_program "$(qt_path LIBEXECS)/QtWebEngineProcess"
    for name in "${plugins[@]}"; do take "$(qt_path PLUGINS)/$name" "plugins/$name"; done
    for name in "$(qt_path DATA)"/resources/*; do
        [[ $name == *devtools* ]] || take "$name" "share/qt6/resources/${name##*/}"
    done
    for name in qtbase_zh_CN.qm qtwebengine_locales/{en-US,zh-CN}.pak; do
        take "$(qt_path TRANSLATIONS)/$name" "share/qt6/translations/$name"
    done
    printf '%s\n' '[Paths]' 'Prefix = ..' 'Plugins = plugins' 'LibraryExecutables = libexec' 'Data = share/qt6' \
        'Translations = share/qt6/translations' >"$root/libexec/qt.conf"
}

take_libraries() {
    local name needs
    for name in "${loaded_libraries[@]}"; do take "$(qt_path LIBS)/$name" "lib/$name"; done
    needs=$(find "$root/lib" "$root/plugins" -type f -print0 | LD_LIBRARY_PATH='' xargs -0 ldd 2>/dev/null)
    if grep 'not found' <<<"$needs"; then return 1; fi
    awk '$2 == "=>" { print $1, $3 }' <<<"$needs" | sort -u | while read -r name file; do
        take "$file" "lib/$name"
    done
}

# The web engine asks libxkbfile for the keyboard's layout, and then aborts unless the system has /usr/share/X11/xkb.
# It works without a layout, as it does under Wayland, so this replacement answers that there is none.
replace_libxkbfile() {
    g++ -shared -fPIC -Wl,-soname,libxkbfile.so.1 -o "$root/lib/libxkbfile.so.1" -x c++ - \
        <<<'extern "C" int XkbRF_GetNamesProp(void *, char **, void *) { return 0; }'
}

# The kernel names a process after the file that it has started, which is the loader. So there is one for each program.
take_loader() {
    local loader name
    loader=$(readelf --program-headers "$root/lib/traindock" | sed -n 's/.*interpreter: \(.*\)]/\1/p')
    take "$loader" libexec/traindock.ld
    chmod +x "$root/libexec/traindock.ld"
    for name in traindock-cli QtWebEngineProcess mksquashfs; do
        ln "$root/libexec/traindock.ld" "$root/libexec/$name.ld"
    done
}

# The packages that the taken files are from. dpkg may know a file of /usr/lib under /lib.
taken_packages() {
    { sed 'p; s|^/usr/lib|/lib|' "$taken" | sort -u | xargs -d '\n' dpkg-query --search 2>/dev/null || true; } |
        sed 's/: .*//'
    printf '%s\n' "${header_packages[@]}"
}

take_licences() {
    local package packages folder=$root/share/licences
    mapfile -t packages < <(taken_packages | sort -u)
    for package in "${packages[@]%:*}"; do
        install -D -m 644 "/usr/share/doc/$package/copyright" "$folder/$package"
    done
    cp -r -L /usr/share/common-licenses "$folder"
    cp LICENSE "$folder/traindock"
    cp resources/icons/LICENSE "$folder/bootstrap-icons"
    {
        echo "# Each line names a package, and the source package and version that it was built from."
        echo "# They are those of $(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release), which publishes the sources."
        dpkg-query --show --showformat '${Package} ${source:Package} ${source:Version}\n' "${packages[@]}"
    } >"$root/share/traindock/bundled-packages"
}

lay_out() {
    local font
    take_own_programs
    take_qt
    take_program /usr/bin/mksquashfs
    take_libraries
    replace_libxkbfile
    take_loader
    for font in "${fonts[@]}"; do take "/usr/share/fonts/$font" "share/fonts/${font##*/}"; done
    take_licences
}

packaging/install-dependencies.sh build run bundle
choose_build release
configure_build >&2
build_targets traindock-help traindock-cli-help >&2

name=traindock-$(sed -n 's/^CMAKE_PROJECT_VERSION:.*=//p' "$build_folder/CMakeCache.txt")-$(uname -m)
root=$PWD/build-bundle/$name
taken=$PWD/build-bundle/taken-files
rm -rf build-bundle
mkdir -p "$root"
lay_out >&2
tar -C build-bundle --sort=name --owner=0 --group=0 --numeric-owner -c "$name" | zstd -q -9 -T0 -o "$root.tar.zst"
echo "$root.tar.zst"
