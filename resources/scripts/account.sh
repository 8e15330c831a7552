# Prints who the account is, as six fields that end in NUL. Unless Docker is what it will use, lines
# of a key and a text follow, which say what else the host has to run things with.
#
# Usage: account.sh auto|engine|docker|podman|apptainer|host [MODULE...]
# `engine` looks only for Docker and Podman.
printf '%s\0' "$(id -un)" "$(id -u)" "$(id -g)" "$HOME" \
    "$(uname -n) $(cat /etc/machine-id 2>/dev/null)" "$(id -G)"
wanted=$1
shift
exec 2>/dev/null </dev/null
has() { command -v "$1" >/dev/null; }
case $wanted in
docker | podman) exit 0 ;;
auto | engine) if has docker || [ -S "${XDG_RUNTIME_DIR:-/run/user/$(id -u)}/docker.sock" ]; then exit 0; fi ;;
esac
! has podman || echo podman
[ "$wanted" != engine ] || exit 0
echo "processor $(uname -m)"
echo "cpus $(nproc)"
if [ -e /.dockerenv ] || [ -e /run/.containerenv ] || [ -d /var/run/secrets/kubernetes.io ] ||
    grep -qE '/(docker|kubepods)' /proc/1/cgroup; then
    echo container
    # RunPod makes a new container, with a new name, for the same pod and its disk.
    tr '\0' '\n' </proc/1/environ | sed -n 's/^RUNPOD_POD_ID=/pod /p'
    has sbatch || [ $# -gt 0 ] || exit 0
fi

# Many clusters put their programs on the PATH only in a login shell, or with a module.
if [ $# -gt 0 ] || ! has sbatch || { [ "$wanted" != host ] && ! has apptainer && ! has singularity; }; then
    # shellcheck disable=SC2016 # bash expands these.
    login=$(bash -lc 'for name; do module load "$name"; done >&2; echo; env' bash "$@" |
        grep -E '^(PATH|LD_LIBRARY_PATH|SLURM_CONF)=')
    while IFS= read -r setting; do
        [ -z "$setting" ] || { export "${setting?}" && echo "variable $setting"; }
    done <<END
$login
END
fi
{ command -v apptainer || command -v singularity; } | sed 's/^/apptainer /'
has sbatch || exit 0
# The file is read first, so that results can be fetched while Slurm's controller is down.
names='^(ClusterName|SlurmctldHost(\[0\])?|ControlMachine) *='
settings=$(grep -E "$names" "${SLURM_CONF:-/etc/slurm/slurm.conf}")
case $settings in *ClusterName*) ;; *) settings=$(timeout 20 scontrol show config | grep -E "$names") ;; esac
printf '%s\n' "$settings" | sed -nE 's/^ClusterName *= *([^ #]*).*/cluster \1/p; t; s/^[^=]*= *([^ #(]*).*/controller \1/p'
