# Prints what a cluster has and the account's jobs, as lines of a key and fields between bars.
#
# Usage: slurm-status.sh
# It avoids --json, whose form differs between releases.
tell() { sed "s/^/$1 /"; }
nodes=$(timeout 20 sinfo -h -N -O 'NodeList:|,Partition:|,StateLong:|,Gres:|,GresUsed:|,CPUs:|,Memory:|,Time:') || exit
printf '%s\n' "$nodes" | tell node
exec 2>/dev/null
user=$(id -un)
timeout 20 squeue -h -a -u "$user" -o '%i|%P|%T|%r|%M|%N|%j' | tell job
timeout 10 sacctmgr -nP show associations user="$user" format=Account,QOS | tell account
timeout 10 sacctmgr -nP show qos format=Name,MaxWall,MaxTRES,MaxTRESPU,MaxSubmitPU | tell qos
exit 0
