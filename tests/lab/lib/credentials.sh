# shellcheck shell=bash
# Keys, passwords and the files that tell a client about them: ssh_config, known_hosts and lab.json.

source "${BASH_SOURCE%/*}/network.sh"

# ALIAS HOST ACCOUNT
ssh_aliases=(
    "lab-server server trainer"
    "lab-root server root"
    "lab-visitor server visitor"
    "lab-noforward server noforward"
    "lab-bare bare trainer"
)

random_word() {
    od -An -N12 -tx1 /dev/urandom | tr -d ' '
}

make_user_credentials() {
    password=$(random_word)
    passphrase=$(random_word)
    ssh-keygen -q -t ed25519 -C lab -N '' -f "$state/user/key"
    ssh-keygen -q -t ed25519 -C lab-encrypted -N "$passphrase" -f "$state/user/encrypted-key"
    touch "$state/user/known_hosts" "$state/user/ssh_config"
}

make_host_credentials() {
    local host=$1 folder=$state/hosts/$1 type entry alias target account
    ssh-keygen -q -t ed25519 -C '' -N '' -f "$folder/ssh_host_ed25519_key"
    ssh-keygen -q -t rsa -b 2048 -C '' -N '' -f "$folder/ssh_host_rsa_key"
    for type in ed25519 rsa; do
        echo "$(address_of "$host") $(cut -d ' ' -f 1,2 "$folder/ssh_host_${type}_key.pub")"
    done >>"$state/user/known_hosts"
    cat "$state/user/key.pub" "$state/user/encrypted-key.pub" >"$folder/authorized_keys"
    echo "$password" >"$folder/password"

    for entry in "${ssh_aliases[@]}"; do
        read -r alias target account <<<"$entry"
        [[ $target == "$host" ]] || continue
        cat >>"$state/user/ssh_config" <<END
Host $alias
    HostName $(address_of "$host")
    User $account
    IdentityFile $state/user/key
    IdentitiesOnly yes
    UserKnownHostsFile $state/user/known_hosts

END
    done
}

# write_manifest WITH_REGISTRY HOST...: what was not started is left out.
write_manifest() {
    local with_registry=$1 host servers='' desktop=''
    shift
    for host; do
        if [[ $host == desktop ]]; then
            desktop+=$',\n  '"\"dockerHost\": \"unix://$state/user/docker.sock\""
            if $with_registry; then desktop+=$',\n  "registry": "127.0.0.1:5000"'; fi
            desktop+=$',\n  "images": {"python": "traindock-lab/python:latest", '
            desktop+='"busybox": "traindock-lab/busybox:latest"}'
        else
            servers+="${servers:+, }\"$host\": {\"address\": \"$(address_of "$host")\", \"port\": 22}"
        fi
    done
    cat >"$state/user/lab.json" <<END
{
  "hosts": {$servers},
  "unusedAddress": "$(unused_address)",
  "password": "$password",
  "key": "$state/user/key",
  "encryptedKey": "$state/user/encrypted-key",
  "passphrase": "$passphrase",
  "sshConfig": "$state/user/ssh_config",
  "knownHosts": "$state/user/known_hosts"$desktop
}
END
}
