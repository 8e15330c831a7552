# Lets a public key log in to this account.
#
# Usage: authorize-key.sh KEY

umask 077; cd && mkdir -p .ssh || exit
file=.ssh/authorized_keys; grep -qsxF -- "$1" $file && exit
[ -z "$(tail -c 1 $file 2>/dev/null)" ] || echo >>$file
printf '%s\n' "$1" >>$file || exit
restorecon -F .ssh $file 2>/dev/null; exit 0
