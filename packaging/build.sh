# shellcheck shell=bash
# Configures and builds. Sourced by the set-up scripts, which run in the checkout's root.

# choose_build PRESET
# CMakePresets.json has the presets. TRAINDOCK_BUILD names another folder for the build.
choose_build() {
    build_preset=$1
    case $1 in
        release) build_folder=build ;;
        ci) build_folder=build-dev ;;
        *) build_folder=build-$1 ;;
    esac
    build_folder=${TRAINDOCK_BUILD:-$build_folder}
}

configure_build() {
    cmake --preset "$build_preset" -B "$build_folder"
}

# One job for each core, as long as each has 1.5 GB of memory.
parallel_jobs() {
    local bytes limit jobs cores
    bytes=$(($(awk '$1 == "MemAvailable:" { print $2 }' /proc/meminfo) * 1024))
    # A container's limit does not show in /proc/meminfo.
    limit=$(cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes 2>/dev/null || true)
    if [[ $limit =~ ^[0-9]+$ ]] && ((limit < bytes)); then bytes=$limit; fi
    jobs=$((bytes / 1500000000)) cores=$(nproc)
    echo $((jobs < 1 ? 1 : jobs > cores ? cores : jobs))
}

# build_targets TARGET...
build_targets() {
    cmake --build "$build_folder" --parallel "$(parallel_jobs)" --target "$@"
}
