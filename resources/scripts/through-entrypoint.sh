# Runs a command, such as a check or a dashboard, through an image's entrypoint.
#
# Usage: through-entrypoint.sh ENTRYPOINT WORD...

. ./entrypoint.sh
. ./quote-words.sh

td_through=$1
shift
make_work_folder . || exit 125
run_command "$td_through" "exec$(quote_words "$@")"
td_status=$?
rm -rf "$td_work"
exit $td_status
