# The compression of what is sent to a host.

# Prints the name of the best codec that the host can unpack. It tries zstd on a sample, because
# versions before 1.0 have another format.
print_codec() {
    if [ "$(printf '\050\265\057\375\040\001\011\000\000x' | zstd -dcq 2>/dev/null)" = x ]; then
        echo zstd
    elif command -v gzip >/dev/null; then
        echo gzip
    else
        echo none
    fi
}

# unpack CODEC
unpack() {
    case $1 in
    zstd) zstd -dcq ;;
    gzip) gzip -dc ;;
    *) cat ;;
    esac
}
