# Prints those of the programs that an image lacks.
#
# Usage: image-tools.sh PROGRAM...

for program; do
    command -v "$program" >/dev/null || echo "traindock-missing $program"
done
