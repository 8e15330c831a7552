# Without a container, a run's processes are known by a variable that they all inherit.

# list_marked NAME=VALUE
list_marked() {
    grep -lszxF -- "$1" /proc/[0-9]*/environ | cut -d / -f 3
}

# kill_marked NAME=VALUE
kill_marked() {
    for td_marked in $(list_marked "$1"); do kill -KILL "$td_marked" 2>/dev/null; done
}
