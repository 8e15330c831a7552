# Prints the GPUs and the processes on them.

. ./gpu-sections.sh

ask_smi
ask_accounts ''
