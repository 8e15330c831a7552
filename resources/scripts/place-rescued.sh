# Moves rescued files into a new folder among a run's outputs, and prints its name.
#
# Usage: place-rescued.sh RUN_FOLDER STAGE MARKER
#
# The file MARKER gets that name too. It is empty if some files could not be rescued.
# The code may have left anything under that name, such as a link.

cd -- "$1" || exit
name=rescued number=1
while [ -e "outputs/$name" ] || [ -L "outputs/$name" ]; do name=rescued-$((number += 1)); done
mv -- "$2/files" "outputs/$name" || exit
[ -z "$3" ] || echo "$name" >"$3"
echo "$name"
