# shellcheck shell=bash
# The accounts of a host with sshd. Runs inside the host.

# Keeps the machine's system accounts, without their passwords, and none of its people.
reset_account_files() {
    local users groups
    users=$(awk -F : '($3 < 1000 || $3 == 65534) && $1 != "root" && $1 != "sshd"' /etc/passwd)
    groups=$(awk -F : '($3 < 1000 || $3 == 65534) && $1 != "docker" { print $1 ":x:" $3 ":" }' /etc/group)
    printf '%s\n' root:x:0:0:root:/root:/bin/bash "$users" sshd:x:1999:65534::/run/sshd:/usr/sbin/nologin \
        >/etc/passwd
    printf '%s\n' "$groups" docker:x:2000: >/etc/group
    awk -F : '{ print $1 ":*:::::::" }' /etc/passwd >/etc/shadow
    rm -f /etc/gshadow /etc/{passwd,group,shadow,gshadow}- /etc/sub{uid,gid}
}

# authorise_keys ACCOUNT HOME
authorise_keys() {
    install -d -m 700 -o "$1" -g "$1" "$2" "$2/.ssh"
    install -m 600 -o "$1" -g "$1" /run/lab/authorized_keys "$2/.ssh/"
}

# add_account ACCOUNT UID [USERADD_OPTION...]
add_account() {
    useradd --create-home --user-group --no-log-init --shell /bin/bash --password '*' --uid "$2" "${@:3}" "$1"
    authorise_keys "$1" "/home/$1"
}

# set_password ACCOUNT...
set_password() {
    local account
    for account; do echo "$account:$(</run/lab/password)"; done | chpasswd --crypt-method SHA512
}

create_accounts() {
    reset_account_files
    authorise_keys root /root
    add_account trainer 2001 --groups docker
    add_account visitor 2002
    add_account noforward 2003 --groups docker
    set_password trainer visitor
}
