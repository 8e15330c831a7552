# shellcheck shell=bash
# For the recipes of images that stand in for a mirror. Each is BusyBox, whose httpd serves /srv.

source "${BASH_SOURCE%/*}/privilege.sh"

# Makes the folder `srv`, which the caller may fill. Their configuration names the hosts and certificates.
begin_mirror() {
    "${BASH_SOURCE%/*}/../recipes/busybox-image" "$PWD"
    mkdir srv
    give_to_caller srv
}

caller_pip() {
    as_caller env -u PYTHONPATH PIP_REQUIRE_VIRTUALENV=0 TMPDIR="$PWD/srv" /usr/bin/python3 -m pip "$@" \
        --no-cache-dir --no-deps
}

# Gives the wheels in srv/wheels an index, at /simple.
index_wheels() {
    local wheel project
    for wheel in srv/wheels/*.whl; do
        project=$(basename "${wheel%%-*}" | tr 'A-Z_.' 'a-z--')
        mkdir -p "srv/simple/$project"
        echo "<a href=\"/wheels/${wheel##*/}\">${wheel##*/}</a>" >>"srv/simple/$project/index.html"
    done
}

finish_mirror() {
    chmod -R u=rwX,go=rX srv
    tar --append --owner 0 --group 0 --file rootfs.tar ./srv
    rm -rf srv
}
