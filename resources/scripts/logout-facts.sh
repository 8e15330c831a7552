# Prints what systemd will end at the account's last logout: `logout services`, which include rootless
# containers, and perhaps `logout processes`.
if [ -d /run/systemd/system ] && [ "$(id -u)" != 0 ]; then
    [ -e "/var/lib/systemd/linger/$(id -un)" ] || echo logout services
    ! grep -qsiE '^KillUserProcesses *= *(yes|true|1)' /etc/systemd/logind.conf /etc/systemd/logind.conf.d/*.conf ||
        echo logout processes
fi
