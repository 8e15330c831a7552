# Runs a command, such as a check or a dashboard, through an image's entrypoint.
#
# Usage: through-entrypoint.sh ENTRYPOINT WORD...

. ./entrypoint.sh

td_through=$1 td_words='exec'
shift
for td_word; do
    td_words="$td_words '$(printf %s "$td_word" | sed "s/'/'\\\\''/g")'"
done
make_work_folder . || exit 125
run_command "$td_through" "$td_words"
td_status=$?
rm -rf "$td_work"
exit $td_status
