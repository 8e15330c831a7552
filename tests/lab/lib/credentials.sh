# shellcheck shell=bash
# Keys, passwords and the files that tell an SSH client about them: ssh_config and known_hosts.

source "${BASH_SOURCE%/*}/network.sh"

# Those of host/test-accounts.sh that log in with the lab's key or password.
test_accounts=(
    sudo-{free,docker,password,docker-password,tty} rootless bash zsh tcsh fish otp interactive newcomer plain
)

random_word() {
    od -An -N12 -tx1 /dev/urandom | tr -d ' '
}

make_user_credentials() {
    password=$(random_word)
    passphrase=$(random_word)
    ssh-keygen -q -t ed25519 -C lab -N '' -f "$state/user/key"
    ssh-keygen -q -t ed25519 -C lab-encrypted -N "$passphrase" -f "$state/user/encrypted-key"
    touch "$state/user/known_hosts"
}

# make_certificate AUTHORITY_FILE
make_certificate() {
    ssh-keygen -q -t ed25519 -C lab-authority -N '' -f "$1"
    ssh-keygen -q -t ed25519 -C lab-certified -N '' -f "$state/user/certified-key"
    ssh-keygen -q -s "$1" -I lab -n certified "$state/user/certified-key.pub"
}

make_host_credentials() {
    local host=$1 folder=$state/hosts/$1 type address
    ssh-keygen -q -t ed25519 -C '' -N '' -f "$folder/ssh_host_ed25519_key"
    ssh-keygen -q -t rsa -b 2048 -C '' -N '' -f "$folder/ssh_host_rsa_key"
    for address in $(sshd_addresses_of "$host"); do
        for type in ed25519 rsa; do echo "$address $(cut -d ' ' -f 1,2 "$folder/ssh_host_${type}_key.pub")"; done
    done >>"$state/user/known_hosts"
    cat "$state/user/key.pub" "$state/user/encrypted-key.pub" >"$folder/authorized_keys"
    echo "$password" >"$folder/password"
    if [[ $host == server ]] && ! is_minimal; then make_certificate "$folder/user_ca"; fi
}

# print_alias ALIAS ADDRESS ACCOUNT [KEY_NAME [OPTION...]]
print_alias() {
    echo "Host $1"
    printf '    %s\n' "HostName $2" "User $3" "IdentityFile $state/user/${4:-key}" "IdentitiesOnly yes" \
        "UserKnownHostsFile $state/user/known_hosts" "${@:5}"
    echo
}

print_server_aliases() {
    local address account
    address=$(address_of server)
    print_alias lab-server "$address" trainer
    print_alias lab-root "$(admin_address)" root
    for account in visitor noforward; do print_alias "lab-$account" "$address" "$account"; done
    if is_minimal; then return; fi
    for account in "${test_accounts[@]}"; do print_alias "lab-$account" "$address" "$account"; done
    print_alias lab-certified "$address" certified certified-key
}

print_jump_aliases() {
    print_alias lab-jump1 "$(address_of bare)" trainer
    print_alias lab-jump2 "$(address_of gateway)" trainer
    print_alias lab-behind "$(behind_address)" trainer key "ProxyJump lab-jump1,lab-jump2"
}

write_ssh_config() {
    {
        if has_jump_route; then
            print_jump_aliases >"$state/user/ssh_config.jumps"
            printf 'Include %s\n\n' "$state/user/ssh_config.jumps"
        fi
        if has_host bare; then print_alias lab-bare "$(address_of bare)" trainer; fi
        if has_host server; then print_server_aliases; fi
        if has_host second; then
            print_alias lab-second "$(address_of second)" trainer
            print_alias lab-second-root "$(address_of second)" root
        fi
        if has_host modern; then
            print_alias lab-modern "$(address_of modern)" trainer
            print_alias lab-modern-root "$(address_of modern)" root
        fi
        if has_host podman; then
            print_alias lab-podman "$(address_of podman)" trainer
            print_alias lab-podman-root "$(address_of podman)" root
        fi
        if has_host box; then
            print_alias lab-box "$(address_of box)" root
            print_alias lab-box-trainer "$(address_of box)" trainer
            print_alias lab-box-visitor "$(address_of box)" visitor
        fi
        if has_host cluster; then
            print_alias lab-cluster "$(address_of cluster)" trainer
            print_alias lab-cluster-visitor "$(address_of cluster)" visitor
            print_alias lab-cluster-root "$(address_of cluster)" root
            print_alias lab-cluster-login2 "$(address_of login2)" trainer
            print_alias lab-node1-root "$(address_of node1)" root
            print_alias lab-node2-root "$(address_of node2)" root
        fi
        if has_host newest; then
            print_alias lab-newest "$(address_of newest)" trainer
            print_alias lab-newest-root "$(address_of newest)" root
        fi
    } >"$state/user/ssh_config"
}
