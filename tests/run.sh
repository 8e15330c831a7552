#!/bin/bash
# Builds everything and runs the tests in fresh labs. See docs/lab.md.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
source packaging/build.sh

usage() {
    cat <<'END'
Usage: tests/run.sh [--slow] [CTEST_ARGUMENT...]

Installs the Debian packages that are missing, builds, starts labs, runs ctest in them and stops them.
Where the lab cannot start, its tests are skipped; with CI=true that is a failure.

  --slow     Also run the tests labelled slow, on the optimised build, in a lab with PyTorch and Docker 26.
  -L LABEL   Only the tests labelled unit, lab or slow.
  -R REGEX   Only the tests whose name matches.
END
}

slow=false
excluded=()
ctest=(ctest --output-on-failure --no-tests=error)
while (($# > 0)); do
    case $1 in
        -h | --help) usage && exit ;;
        --slow) slow=true ;;
        -LE | --label-exclude)
            (($# > 1)) || { usage >&2 && exit 2; }
            excluded+=("$2")
            shift
            ;;
        *) ctest+=("$1") ;;
    esac
    shift
done
$slow || excluded+=(slow)
# Benchmarks measure the optimised build, and all other tests take the one that compiles fastest.
if $slow; then choose_build release; else choose_build "${TRAINDOCK_PRESET:-dev}"; fi
ctest+=(--test-dir "$build_folder")
# Given several times, -LE would exclude only the tests that match every pattern.
((${#excluded[@]} == 0)) || ctest+=(-LE "$(IFS='|' && echo "${excluded[*]}")")

packaging/install-dependencies.sh build run test
# If this fails, the lab names what it lacks.
packaging/install-dependencies.sh lab || true
configure_build
unset TRAINDOCK_LAB TRAINDOCK_LAB_PROBLEM WAYLAND_DISPLAY

# Tests spend much of their time waiting, so two labs share them. Benchmarks need the machine alone.
mapfile -t classes < <("${ctest[@]}" --show-only | sed -n 's/^ *Test *#[0-9]*: //p')
labs=$((${#classes[@]} < 2 ? 1 : 2))
full=()
if $slow; then labs=1 full=(--full); fi
work=$(mktemp -d)

# The hosts without Docker have a lab of their own, which is up only for the classes that need them.
others=9
needs_others() {
    [[ $1 =~ ^(Runtimes|Podman|Box|Cluster) ]]
}

lab() {
    local number=$1 extent=("${full[@]}")
    shift
    ((number != others)) || extent=()
    tests/lab/lab --name "test$number" --owner $$ "${extent[@]}" "$@"
}

# shellcheck disable=SC2317 # the trap calls it
clean_up() {
    for ((number = 0; number < labs; number++)); do lab "$number" down >/dev/null 2>&1 || true; done
    lab "$others" down >/dev/null 2>&1 || true
    rm -rf "$work"
}

# run_class NUMBER CLASS
run_class() {
    case $2 in
        DistributedBench | ClusterBench) lab "$1" image torch-cpu ;;
        NewProjectLaunchTest) lab "$1" image index ;;
        ClusterLiveBench) lab "$1" image torch-cpu tools ;;
        LiveWindowTest) lab "$1" image tools ;;
        ProjectsBench) lab "$1" image torch-cpu mirror conda ;;
        CheckpointsBench) lab "$1" image transformers ;;
        WorkloadsBench) lab "$1" image keras mindspore yolov5 ;;
    esac
    lab "$1" enter xvfb-run -a -n $((100 + 20 * $1)) -s '-screen 0 1440x900x24' "${ctest[@]}" -R "^$2\$"
}

# take_class NUMBER CLASS: runs it unless another lab has taken it.
take_class() {
    mkdir "$work/$2" 2>/dev/null || return 0
    if $slow; then
        run_class "$@" || echo "$2" >>"$work/failed"
    elif run_class "$@" >"$work/$2/log" 2>&1; then
        grep -E '^ *1/1 Test' "$work/$2/log" || true
    else
        cat "$work/$2/log"
        echo "$2" >>"$work/failed"
    fi
}

# If their lab does not start, these classes fail and say that it is not running.
work_through_others() {
    local class wanted=()
    for class in "${classes[@]}"; do
        if needs_others "$class"; then wanted+=("$class"); fi
    done
    ((${#wanted[@]} > 0)) || return 0
    lab "$others" up desktop server podman box cluster >/dev/null || true
    for class in "${wanted[@]}"; do take_class "$others" "$class"; done
    lab "$others" down >/dev/null
}

# Each lab takes the next class that no other has taken. The longest ones are among the last.
work_through() {
    local class index
    (($1 > 0)) || work_through_others
    for ((index = ${#classes[@]} - 1; index >= 0; index--)); do
        if $slow; then class=${classes[-1 - index]}; else class=${classes[index]}; fi
        needs_others "$class" || take_class "$1" "$class"
    done
}

trap clean_up EXIT
# The first start of a lab mostly downloads, which can go on beside the build.
build_targets all &
build=$!
exec 3>&2
started=true
messages=$(lab 0 up 2>&1 >/dev/null | tee >(cat >&3)) || started=false
wait "$build"

if $started; then
    for ((number = 0; number < labs; number++)); do
        { ((number == 0)) || lab "$number" up >/dev/null; } && work_through "$number" &
    done
    wait
    ((${#classes[@]} > 0)) || { echo "No test matches." >&2 && exit 1; }
    touch "$work/failed"
    mapfile -t failed <"$work/failed"
    ((${#failed[@]} == 0)) || echo "FAILED: ${failed[*]}"
    echo "$((${#classes[@]} - ${#failed[@]})) passed, ${#failed[@]} failed"
    exit $((${#failed[@]} > 0))
fi

problem=$(tail -n 1 <<<"$messages")
problem=${problem#lab: }
if [[ ${CI-} == true ]]; then
    echo "The lab could not start, which is a failure with CI=true: $problem" >&2
    exit 1
fi
status=0
TRAINDOCK_LAB_PROBLEM=$problem xvfb-run -a -s '-screen 0 1440x900x24' "${ctest[@]}" || status=$?
printf '\nThe tests that need the lab were SKIPPED, because it could not start: %s\n' "$problem" >&2
exit "$status"
