# Defines `is_on_network_disk PATH`. Such a disk may treat the server's root as nobody.

is_on_network_disk() {
    case $(stat -f -c %T -- "$1" 2>/dev/null) in
    nfs* | fuse* | cifs | smb* | lustre | gpfs | ceph | fhgfs | panfs | afs | UNKNOWN*) return 0 ;;
    esac
    return 1
}
