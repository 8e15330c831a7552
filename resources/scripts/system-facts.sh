# Prints what the doctor needs to know of a server, as lines of a key and a text.
#
# Usage: system-facts.sh IMAGE_FOLDER RUN_ROOT

. ./network-disk.sh

PATH=$PATH:/usr/sbin:/sbin:/usr/local/bin; exec 2>/dev/null
tell() { cut -c 1-400 | sed "s/^/$1 /"; }
has() { command -v "$1" >/dev/null; }
sed -n 's/^PRETTY_NAME=//p' /etc/os-release | tr -d '"' | tell name
grep -qE '^ID(_LIKE)?=.*ubuntu' /etc/os-release && echo ubuntu
for program in apt-get yum zypper docker sbatch; do has $program && echo $program; done
uname -r | tell kernel

# shellcheck disable=SC2013 # These paths have no spaces.
for vendor in $(grep -l 0x10de /sys/bus/pci/devices/*/vendor); do
    grep '^0x03' "${vendor%/*}/class" | tell card
done
grep -oE '[0-9]{3}\.[0-9.]+' /proc/driver/nvidia/version | tell loaded
grep -q '^nouveau ' /proc/modules && echo nouveau
grep -lE '/nvidia(-current(-open)?|-tesla[-0-9]*)?\.ko' /lib/modules/*/modules.dep | cut -d/ -f4 | tell built
has dkms && timeout 10 dkms status | grep nvidia | tail -n 5 | tell dkms
{ od -An -tu1 -j4 /sys/firmware/efi/efivars/SecureBoot-* | grep -q 1 ||
    mokutil --sb-state | grep -q enabled; } && echo secure-boot
dmesg | grep -E 'NVRM|unsigned module|module with unavailable key|Key was rejected' | grep -v 'NVRM: loading' |
    tail -n 4 | tell log
tail -n 2000 /var/log/apt/history.log | awk '/^Start-Date/ { day = $2; alone = 0 }
    /^Commandline.*unattended/ { alone = 1 }
    alone && /^(Install|Upgrade)/ && match($0, /[a-z-]*(nvidia|linux-image)[^ ]*/) { print day, substr($0, RSTART, RLENGTH) }' |
    tell unattended

[ -r /etc/docker/daemon.json ] && echo "settings $(head -c 65536 /etc/docker/daemon.json | od -An -v -tx1 | tr -d ' \n')"
for program in nvidia-container-runtime nvidia-container-runtime-hook \
    $(grep -oE '"/[^" ]*nvidia[^" ]*"' /etc/docker/daemon.json | tr -d '"'); do
    has "$program" && echo "toolkit $program"
done
# shellcheck disable=SC2012 # These names are fixed.
ls -d /usr/bin/nvidia-docker-plugin /lib/systemd/system/nvidia-docker.service /var/lib/nvidia-docker | tell leftover
grep -l '^deb.*libnvidia-container' /etc/apt/sources.list.d/nvidia-docker.list \
    /etc/apt/sources.list.d/nvidia-container-toolkit.list | tell list

timeout 10 df -Pk -- "$1" | tail -n 1 | tell docker-disk
timeout 10 df -Pk -- "$2" | tail -n 1 | tell run-disk
is_on_network_disk "$2" && echo remote-root
. ./logout-facts.sh
for folder in "$HOME/autodl-tmp" /workspace "${SCRATCH-}" "/scratch/$(id -un)" "/data/$(id -un)" /data; do
    [ -d "$folder" ] && [ -w "$folder" ] && echo "data-disk $(timeout 10 df -Pk -- "$folder" | awk 'NR == 2 { print $4 }') $folder"
done

# BusyBox has tools of these names without the options that transfers need.
[ "$(echo abc | dd bs=256K iflag=fullblock,count_bytes,nofollow count=2 status=none)" = ab ] || echo poor dd
[ "$(find / -maxdepth 0 -printf %y)" = d ] || echo poor find
[ "$(tar --null --quoting-style=literal -cf - -T /dev/null | wc -c)" -gt 0 ] || echo poor tar
for program in awk base64 gzip md5sum sha256sum stat xargs; do has $program || echo "poor $program"; done
