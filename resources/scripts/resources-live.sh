# Runs beside a run's command. It answers each line of its input with a reading that ends in the
# line `end`, and it ends with its input.
#
# Usage: resources-live.sh OUTPUTS_FOLDER [RUN_FOLDER]

. ./resources.sh

exec 2>/dev/null
while read -r _; do
    print_usage "$1" "${2-}"
    # Only the job's node knows its cards, so they are taken from the supervisor's latest sample.
    [ -z "${SLURM_JOB_ID-}" ] || tail -n 1 "$2/state/resources" | tr ';' '\n' | grep '^gpu '
    cut -d' ' -f2,3 /proc/mounts | grep -vE '^/(proc|sys|dev|usr|lib)' | sed 's/^/mount /'
    printf '\nend\n'
done
