# shellcheck shell=bash
# lab.json, which tells the tests about a lab. What was not started is left out.

source "${BASH_SOURCE%/*}/credentials.sh"

# member KEY JSON
member() {
    printf ',\n  "%s": %s' "$1" "$2"
}

describe_host() {
    printf '"%s": {"address": "%s", "port": 22' "$1" "$(address_of "$1")"
    if [[ $1 == server ]]; then
        printf ', "adminAddress": "%s"' "$(admin_address)"
        is_minimal || printf ', "address6": "%s"' "$(address6_of server)"
        if has_jump_route; then printf ', "behindAddress": "%s"' "$(behind_address)"; fi
    fi
    printf '}'
}

describe_images() {
    printf '{"python": "traindock-lab/python:latest", "busybox": "traindock-lab/busybox:latest"'
    if is_full; then printf ', "pytorch": "traindock-lab/pytorch:latest"'; fi
    printf '}'
}

optional_members() {
    if has_host desktop; then
        member dockerHost "\"unix://$state/user/docker.sock\""
        member images "$(describe_images)"
    fi
    if has_host modern-desktop; then member modernDockerHost "\"unix://$state/user/modern-docker.sock\""; fi
    [[ -z ${apptainer-} ]] || member hasApptainer true
    if is_minimal; then return; fi
    if has_host desktop; then
        member registry '"127.0.0.1:5000"'
        member registryProgram "\"$state/docker-registry\""
        member withKeychain "[\"$state/code/keychain/with-keychain\", \"$state/keyring\"]"
    fi
    if has_host server; then member certifiedKey "\"$state/user/certified-key\""; fi
    if has_link_control; then member control "[\"$state/code/link/control\", \"$state/user/link.sock\"]"; fi
}

write_manifest() {
    local host servers=''
    for host in $(<"$state/host-names"); do
        [[ $host == *desktop ]] || servers+=${servers:+, }$(describe_host "$host")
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
  "knownHosts": "$state/user/known_hosts"$(optional_members)
}
END
}
