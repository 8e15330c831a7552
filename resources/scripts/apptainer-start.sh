# Prepares the arguments for Apptainer, which are `env`, variables, and the command in "$@".
# It needs td_image, the path of the image's script, and leaves the shell in that script's folder.

if [ ! -f "${td_image:?}" ] || ! cd -- "${td_image%/*}"; then
    echo "Traindock: the image is no longer on this server." >&2
    exit 125
fi
for td_name in CUDA_VISIBLE_DEVICES MASTER_ADDR MASTER_PORT SLURM_JOB_ID SLURM_JOB_NODELIST SLURM_CPUS_ON_NODE \
    SLURM_RESTART_COUNT $(env | sed -n 's/^\(TRAINDOCK_[A-Z_]*\)=.*/\1/p'); do
    if td_value=$(printenv "$td_name"); then set -- "$td_name=$td_value" "$@"; fi
done
# It puts the image's variables first, and sets td_base, td_overlays and td_workdir.
# shellcheck source=/dev/null
. "$td_image"
# --nv puts the driver's libraries there.
for td_word; do
    shift
    case ${td_past-}:$td_word in
    :LD_LIBRARY_PATH=*) td_word=${td_word%:}:/.singularity.d/libs ;;
    :*=*) ;;
    *) td_past=1 ;;
    esac
    set -- "$@" "$td_word"
done
set -- env LD_LIBRARY_PATH=/.singularity.d/libs "$@"
