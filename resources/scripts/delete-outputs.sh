# Deletes the files and folders among a run's outputs that stdin names, each with a NUL after it.
#
# Usage: delete-outputs.sh OUTPUTS
#
# They are first moved out of sight, so that nobody finds a part of a checkpoint. Numbered backups
# keep those with the same name apart.

cd -- "$1" && mkdir -p .traindock-partial && trash=$(mktemp -d .traindock-partial/deleted-XXXXXX) ||
    trash=
if [ -z "$trash" ]; then # The disk may be too full for a new folder.
    cd -- "$1" && xargs -0 -r rm -rf --
    exit
fi
xargs -0 -r mv --backup=numbered -t "$trash" --
status=$?
find "$trash" -type d ! -perm -u+rwx -exec chmod u+rwx {} \;
rm -rf .traindock-partial/deleted-* || exit
rmdir .traindock-partial 2>/dev/null
exit "$status"
