# Prints the GPUs, the processes on them, and the containers that may have asked for them.
#
# Usage: gpu-query.sh all|claims WAIT_LABEL TAKEN_FILE
# Runs that wait have the label, and note in the file which GPUs they have taken.

. ./gpu-sections.sh

[ "$1" = claims ] || ask_smi
if [ -z "${is_podman-}" ]; then
    ids=$(run docker ps --quiet --filter status=created --filter status=running \
        --filter status=paused --filter status=restarting)
else
    # A container that is stopping still has its cards, and Podman 4 has no filter for that state.
    ids=$(run docker ps --all --format '{{.ID}} {{.Exited}}') && ids=$(echo "$ids" | sed -n 's/ false$//p')
fi
failure=$? containers=''
if [ $failure = 0 ]; then
    containers='[]'
    # A launch asks for the claims of others once it has made its own container.
    [ "$1" != claims ] || [ ${#ids} -gt 12 ] || ids=''
    # shellcheck disable=SC2086 # This is a list of words.
    [ -z "$ids" ] || containers=$(run docker container inspect $ids)
    case $containers in *"$2"*)
        for id in $(run docker ps --quiet --no-trunc --filter "label=$2"); do
            section "taken $id" "$({ run docker cp "$id:$3" - | tar -xOf - | head -c 4096; } 2>/dev/null)"
        done
        ;;
    esac
    section now "$(date +%s)"
    section containers "$containers"
fi
[ "$1" = claims ] || ask_accounts "$containers"
# The exit code lets the caller see that sudo has refused the password, which it then stops using.
exit $failure
