# shellcheck shell=bash
# For the recipes that make a Debian tree with mmdebstrap.

# shellcheck source=/dev/null
machine_suite=$(source /etc/os-release && echo "$VERSION_CODENAME")

listed_mirror() {
    # shellcheck disable=SC2016 # apt expands the field
    apt-get indextargets --format '$(REPO_URI)' "Codename: $machine_suite" "Component: main" "Origin: Debian" |
        awk 'NR == 1 { print; found = 1 } END { exit !found }'
}

# bootstrap_debian SUITE FOLDER PACKAGES: a slim tree from this machine's mirror. Commas separate the packages.
bootstrap_debian() {
    local mirror options=
    # The lists of testing expire after a week, and a mirror may be older. Their signature is still checked.
    [[ $1 != testing ]] || options='[check-valid-until=no]'
    if ! mirror=$(listed_mirror); then
        apt-get update || true
        mirror=$(listed_mirror) || { echo "apt has no Debian source for $machine_suite" && return 1; }
    fi
    apt-config dump Acquire::http Acquire::https >apt.conf
    mmdebstrap --mode=root --variant=essential --include="$3" --aptopt="$PWD/apt.conf" \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/info/*' \
        --dpkgopt='path-exclude=/usr/share/locale/*' --dpkgopt='path-exclude=/usr/share/man/*' \
        --dpkgopt='path-exclude=/usr/lib/*/gconv/*' \
        "$1" "$2" "deb $options $mirror $1 main"
    rm -rf apt.conf "$2/etc/apt"
    : >"$2/etc/resolv.conf"
}
