# Lists the files among a run's results that may hold curves or parameters, as `SIZE TIME PATH`.
#
# Usage: metrics-list.sh OUTPUTS_FOLDER COPIED
# The file COPIED, if it exists, lists the files that came with the code, which are left out.

cd -- "$1" 2>/dev/null || exit 0
copied=$2
[ -f "$copied" ] || copied=/dev/null
# MindSpore's event files end in _MS. Event files come first, so that the limit cuts off others.
find . -name '*
*' -prune -o -type f -readable \( \( -name '*tfevents*' -o -name '*summary*_MS' \) -printf '1 %s %T@ %P\n' -o \
    \( -name '*.csv' -o -name '*.jsonl' -o -name '*.ndjson' -o -name trainer_state.json -o -name scalars.json -o \
    -name metrics.json -o -name '*.log.json' -o -name log.txt -o -name '*.wandb' -o -name hparams.yaml -o \
    -name args.yaml -o -name opt.yaml -o -path '*/.hydra/config.yaml' \) -printf '2 %s %T@ %P\n' \) |
    sort -s -k 1,1 | cut -c 3- | awk 'FILENAME == ARGV[1] { listed[$0]; next } !($0 in listed)' "$copied" - |
    head -c 1000000
