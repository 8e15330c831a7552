# shellcheck shell=bash
# The server's accounts for each way to log in, each login shell and each way to reach Docker.
# Runs inside the host, where /run/lab/files is a copy of this folder.

source "${BASH_SOURCE%/*}/accounts.sh"

files=/run/lab/files

add_sudo_accounts() {
    local account uid=2010
    for account in sudo-{free,docker,password,docker-password,tty}; do add_account "$account" $((uid++)); done
    set_password sudo-password sudo-docker-password
    rm -rf /etc/sudo*
    sed "s|@DOCKER@|$(command -v docker)|" "$files/sudoers" >/etc/sudoers
    chmod 440 /etc/sudoers
    tee /etc/pam.d/sudo{,-i} <"$files/password.pam" >/dev/null
}

# add_shell_account SHELL UID RC_FILE PATH_IN_HOME
add_shell_account() {
    add_account "$1" "$2" --groups docker --shell "$(command -v "$1")"
    install -D -m 644 "$files/rc/$3" "/home/$1/$4"
    # Without this folder, fish would start to index the manual pages in the background.
    [[ $1 != fish ]] || mkdir -p /home/fish/.local/share/fish/generated_completions
    chown -R "$1:$1" "/home/$1"
}

add_login_accounts() {
    add_account otp 2030 --groups docker
    (umask 077 && echo "HOTP otp - $(od -An -N20 -tx1 /dev/urandom | tr -d ' \n')" >/etc/users.oath)
    cat "$files"/{otp,password}.pam >/etc/pam.d/sshd

    add_account interactive 2031 --groups docker
    add_account newcomer 2032 --groups docker
    add_account certified 2033 --groups docker
    set_password interactive newcomer
    rm -r /home/{interactive,newcomer,certified}/.ssh
}

# Stands for a server with few programs. sshd_config sets the same PATH.
add_plain_account() {
    local programs=/usr/local/plain/bin
    add_account plain 2050 --groups docker --shell /bin/sh
    mkdir -p "$programs"
    ln -s -t "$programs" /usr/bin/*
    ln -sf "$(command -v docker)" "$programs/"
    rm -f "$programs"/{*zstd*,*rsync*,*pigz,*xz*,*lzma*,lzcat,python*,perl*}
    # /etc/profile gives a login shell the usual PATH.
    echo "PATH=$programs" >/home/plain/.profile
    # Before OpenSSH 9.5, a Match block cannot take a subsystem away. This mode shuts out the group alone.
    chgrp plain /usr/lib/openssh/sftp-server
    chmod 705 /usr/lib/openssh/sftp-server
}

create_test_accounts() {
    install -m 755 -D -t /usr/local/sbin "$files"/sbin/*
    add_sudo_accounts
    add_shell_account bash 2020 bashrc .bashrc
    add_shell_account zsh 2021 zshenv .zshenv
    add_shell_account tcsh 2022 tcshrc .tcshrc
    add_shell_account fish 2023 config.fish .config/fish/config.fish
    add_login_accounts
    add_plain_account
    add_account rootless 2040
    echo rootless:200000:65536 | tee /etc/subuid >/etc/subgid
}
