# Prints the GPUs and the processes on them, and the cards that other accounts' runs have marked.
#
# Usage: gpu-query.sh MARKS_FOLDER

. ./gpu-sections.sh
. ./gpu-wait.sh

ask_smi
ask_accounts ''
section marks "$(for mark in "$1"/GPU-*; do
    ! td_is_live "$mark" || find "$mark" ! -user "$(id -u)" -printf '%f %u\n'
done)"
