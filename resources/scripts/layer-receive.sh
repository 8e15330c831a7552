# Receives one layer into the cache, as a recipe on stdin.
#
# Usage: layer-receive.sh CACHE LAYER RESUME_AT CODEC
#
# The part is written through one descriptor, so it does not matter if another ship renames it.

. ./codec.sh
. ./layer-assemble.sh

umask 077; cd -- "$1" && exec 4<>"$2.part" || exit
[ "$(stat -c %s "$2.part")" -ge "$3" ] && unpack "$4" | assemble >&4 || exit
mv -f "$2.part" "$2.new" || [ -f "$2.new" ] || [ -f "$2" ]
