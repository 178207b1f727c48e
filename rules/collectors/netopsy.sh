#!/bin/sh
# Gathers evidence for `netopsy analyze` into one tarball in the current folder.
# It changes nothing on the machine or in the cluster, and takes no Secret and no key. Its longest
# part is the awk program that takes credentials out of what it reads.
#
# usage: sh SCRIPT [node] [cluster] [juju]
#   node      this machine's network, firewall, services, containers and logs; needs root
#   cluster   what kubectl and calicoctl show
#   juju      what juju shows of the current model
# Without arguments: node when run as root, and the others where their programs are installed.
# NETOPSY_TIMEOUT sets the seconds allowed for one command (30).
#@ helpers
set -u
umask 077
LC_ALL=C
PATH=$PATH:/usr/local/sbin:/usr/sbin:/sbin:/usr/local/bin:/snap/bin
PATH=$PATH:/var/lib/rancher/rke2/bin:/snap/microk8s/current:/snap/k8s/current/bin
export LC_ALL PATH
seconds=${NETOPSY_TIMEOUT:-30}
host=$(uname -n)
name=netopsy-$(printf %s "$host" | tr -c 'A-Za-z0-9.-' _)-$(date -u +%Y%m%dT%H%M%SZ)
scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
trap 'exit 2' HUP INT TERM
out=$scratch/$name
mkdir "$out" "$out/commands" "$out/failed"

KUBECACHEDIR=$scratch/cache
export KUBECACHEDIR

has() { command -v "$1" >/dev/null 2>&1; }

is_unloaded() { [ ! -d "/sys/module/$1" ] && grep -qs "/$1[.]ko" "/lib/modules/$(uname -r)/modules.dep"; }

is_stopped() { [ -d /run/systemd/system ] && ! systemctl -q is-active "$1" 2>/dev/null; }

# Without a kubeconfig, kubectl dials localhost:8080, and its failure says nothing of the cluster.
knows_cluster() {
    if [ -n "${cluster_known:-}" ]; then return "$cluster_known"; fi
    cluster_known=0
    if [ -n "${KUBERNETES_SERVICE_HOST:-}" ] || limited kubectl config current-context >/dev/null 2>&1; then return 0; fi
    for file in /etc/kubernetes/admin.conf /etc/rancher/k3s/k3s.yaml /etc/rancher/rke2/rke2.yaml \
        /var/snap/microk8s/current/credentials/client.config; do
        if [ -z "${KUBECONFIG:-}" ] && [ -r "$file" ]; then
            echo "Asking the cluster with $file." >&2
            export KUBECONFIG="$file"
            return 0
        fi
    done
    echo "kubectl has no kubeconfig here, so the cluster is not asked." >&2
    cluster_known=1
    return 1
}

# Left to itself, crictl tries sockets that the kubelet does not use, and reports their errors.
knows_runtime() {
    if [ -n "${CONTAINER_RUNTIME_ENDPOINT:-}${CRI_CONFIG_FILE:-}" ] || grep -qs '^runtime-endpoint: *"*[u/]' /etc/crictl.yaml; then return 0; fi
    for socket in /run/k3s/containerd/containerd.sock /var/snap/microk8s/common/run/containerd.sock \
        /run/crio/crio.sock /run/cri-dockerd.sock /run/containerd/containerd.sock; do
        if [ -e "$socket" ]; then
            export CONTAINER_RUNTIME_ENDPOINT="unix://$socket"
            return 0
        fi
    done
    return 1
}

# Whether a program in this line asks about something that is not in use here. It would load that
# thing's kernel modules, start its service, or fail in a way that looks like a fault.
is_unused() {
    if [ "$1" = "iptables -V" ]; then return 1; fi
    for word in $(printf %s "$1" | tr -c 'A-Za-z0-9_-' ' '); do
        case $word in iptables | iptables-save | ip6tables | ip6tables-save)
            if iptables -V 2>/dev/null | grep -q nf_tables; then word=nft; else word=${word%-save}-legacy; fi ;;
        esac
        case $word in
        iptables-legacy*) [ ! -e /proc/net/ip_tables_names ] ;;
        ip6tables-legacy*) [ ! -e /proc/net/ip6_tables_names ] ;;
        iptables-nft* | ip6tables-nft* | nft) is_unloaded nf_tables ;;
        ipset) is_unloaded ip_set ;;
        ipvsadm) [ ! -e /proc/net/ip_vs ] ;;
        conntrack) is_unloaded nf_conntrack_netlink ;;
        ufw) grep -qs '^ENABLED=no' /etc/ufw/ufw.conf ;;
        firewall-cmd) is_stopped firewalld ;;
        resolvectl) is_stopped systemd-resolved ;;
        networkctl) is_stopped systemd-networkd ;;
        kubectl) ! knows_cluster ;;
        crictl) ! knows_runtime ;;
        *) false ;;
        esac && return 0
    done
    return 1
}

# With this set, ss reads /proc and needs no module.
if is_unloaded tcp_diag || is_unloaded udp_diag || is_unloaded unix_diag; then export PROC_ROOT=/proc; fi

# may_run PROGRAM LINE
may_run() {
    has "$1" || { record absent "$2"; return 1; }
    if is_unused "$2"; then record unused "$2"; return 1; fi
}

# One line for each command: its exit status, `absent` or `unused`.
record() { printf '%s\t%s\n' "$1" "$2" >>"$out/netopsy-commands.tsv"; }

limited() {
    if has timeout; then
        timeout "$seconds" "$@" </dev/null
        return
    fi
    "$@" </dev/null &
    job=$!
    (sleep "$seconds" && kill "$job") >/dev/null 2>&1 &
    watchdog=$!
    wait "$job"
    set -- $?
    kill "$watchdog" 2>/dev/null
    return "$1"
}

# Credentials also stand in command lines, environments and settings.
cat >"$scratch/scrub.awk" <<'AWK'
#@scrub.awk
AWK
scrub() { awk -f "$scratch/scrub.awk"; }
scrub </dev/null || { echo "awk is needed to take credentials out of what is gathered." >&2; exit 2; }

# capture COMMAND...: leaves the output in $scratch/output, and returns the command's status.
capture() {
    limited "$@" >"$scratch/raw" 2>&1
    set -- $?
    scrub <"$scratch/raw" >"$scratch/output"
    return "$1"
}

# run COMMAND...: the file's name spells the command. Output that ends in failure is kept apart,
# so that it is not taken for a complete listing.
run() {
    may_run "$1" "$*" || return
    capture "$@"
    status=$?
    record "$status" "$*"
    if [ "$status" -eq 0 ]; then folder=commands; else folder=failed; fi
    mv "$scratch/output" "$out/$folder/$(printf %s "$*" | tr ' =:/' '___.' | cut -c 1-200)"
    return "$status"
}

# ask PROGRAM LINE: runs a line of shell, and keeps it with its output as a terminal would show it.
ask() {
    may_run "$1" "$2" || return
    capture sh -c "$2"
    status=$?
    record "$status" "$2"
    {
        printf 'root@%s:~# %s\n' "$host" "$2"
        cat "$scratch/output"
        if [ "$status" -eq 124 ] || [ "$status" -eq 143 ]; then printf '\n...\n'; fi
    } >>"$out/session.txt"
}

finish() {
    (cd "$scratch" && tar cf - "$name") | gzip >"$name.tar.gz" || exit 2
    failed=$(grep -c '^[1-9]' "$out/netopsy-commands.tsv")
    echo "$failed commands failed; netopsy-commands.tsv in the tarball lists them." >&2
    echo "$name.tar.gz"
}

run hostname || run uname -a
run date -u
run date -R
#@ everything

copy() {
    for file; do
        if [ ! -f "$file" ] || [ ! -r "$file" ]; then continue; fi
        mkdir -p "$out${file%/*}" && scrub <"$file" >"$out$file"
    done
}

# copy_end LINES FILE...
copy_end() {
    lines=$1
    shift
    for file; do
        if [ ! -f "$file" ] || [ ! -r "$file" ]; then continue; fi
        mkdir -p "$out${file%/*}" && tail -n "$lines" "$file" | scrub >"$out$file"
    done
}

system_namespaces='kube-|calico-|tigera-|cilium|metallb-'

# What the runtime wrote to disk is there when the API server is not. The system's containers come
# first, then those that have restarted: a log is named by its container's count of restarts.
container_logs() {
    for file in /var/log/pods/*/*/*.log; do printf '%s\n' "$file"; done |
        awk -F / -v own="^($system_namespaces)" '
            $(NF - 2) ~ /^kube-system_(etcd|kube-apiserver)-/ { print 0, $0; next }
            $(NF - 2) ~ own { print 1, $0; next }
            $NF == "0.log" { first = $0; next }
            { print 2, $0 }
            $NF == "1.log" && first == substr($0, 1, length($0) - 5) "0.log" { print 2, first }' |
        sort | head -n 100 |
        while read -r _ file; do copy_end 2000 "$file"; done
}

# The first word of each line that a command prints, if it can only be a name.
names() { limited "$@" 2>/dev/null | awk '$1 ~ /^[A-Za-z0-9][A-Za-z0-9_.@\/-]*$/ { print $1 }'; }

collect_node() {
    [ "$(id -u)" -eq 0 ] || echo "Not root: the firewall and the logs will be missing." >&2
    run uname -a
    run ip -d address
    run ip -d -s link
    run ip route show table all
    run ip -6 route show table all
    run ip rule
    run ip neigh
    run bridge fdb show
    for device in $(names ip -brief link | sed 's/@.*//' | grep -Ev '^(lo$|veth|cali|lxc|tap)' | head -n 40); do
        run ethtool -k "$device"
        run ethtool -i "$device"
    done
    run sysctl -a

    run iptables -V
    run iptables-legacy-save -c
    run iptables-nft-save -c || run iptables-save -c
    run ip6tables-legacy-save -c
    run ip6tables-nft-save -c
    run nft list ruleset
    run ipset list
    run ipvsadm -Ln
    run conntrack -S
    run firewall-cmd --list-all-zones
    run ufw status verbose

    run ss -tulpn
    run ps auxww
    run lsmod
    run df
    run df -i
    run free
    run timedatectl
    run resolvectl status
    run nmcli device
    run networkctl
    run systemctl list-units --all
    run calicoctl node status || run birdc show protocols all
    run crictl ps -a
    run crictl pods
    run crictl info
    # These distributions start a containerd of their own, with a file that a dump would not read.
    if [ ! -d /var/lib/rancher/k3s/agent ] && [ ! -d /var/lib/rancher/rke2/agent ] && [ ! -d /var/snap/microk8s/current ]; then
        run containerd config dump
    fi
    if [ -d /etc/kubernetes/pki ]; then run kubeadm certs check-expiration; fi
    for folder in /opt/cni/bin /usr/lib/cni /usr/libexec/cni /etc/cni/net.d \
        /var/lib/rancher/k3s/agent/etc/cni/net.d /var/snap/microk8s/current/args/cni-network; do
        if [ -d "$folder" ]; then run ls -l "$folder"; fi
    done
    copy /etc/resolv.conf /run/systemd/resolve/resolv.conf /etc/hosts /etc/os-release /etc/machine-id \
        /proc/mounts /proc/net/snmp /proc/net/bonding/* /etc/containerd/certs.d/*/hosts.toml \
        /proc/cmdline /proc/swaps /proc/cgroups /etc/sysctl.conf /etc/sysctl.d/*.conf \
        /etc/cni/net.d/*.conf /etc/cni/net.d/*.conflist /run/flannel/subnet.env \
        /var/lib/kubelet/config.yaml /var/lib/kubelet/kubeadm-flags.env /etc/default/kubelet \
        /etc/kubernetes/manifests/*.yaml /etc/kubernetes/pki/*.crt /etc/kubernetes/pki/etcd/*.crt \
        /etc/docker/daemon.json
    for distribution in k3s rke2; do
        agent=/var/lib/rancher/$distribution/agent
        copy "/etc/rancher/$distribution/config.yaml" "/etc/rancher/$distribution/config.yaml.d"/*.yaml \
            "$agent/etc/containerd/config.toml" "$agent/etc/cni/net.d"/*.conflist "$agent/pod-manifests"/*.yaml
        copy_end 5000 "$agent/logs/kubelet.log" "$agent/containerd/containerd.log"
    done
    for file in kubelet kube-apiserver kube-proxy kube-controller-manager containerd.toml containerd-env; do
        copy "/var/snap/microk8s/current/args/$file"
    done
    copy /var/snap/microk8s/current/args/cni-network/*.conflist
    copy_end 500 /var/log/dpkg.log /var/log/dnf.rpm.log
    container_logs
    run dmesg -T
    run journalctl --no-pager --output short-iso --lines 50000
}

# Every pod of the system's namespaces, and every other pod that is not ready; at most 100 containers.
pod_logs() {
    columns=S:.metadata.namespace,P:.metadata.name,C:'.spec.containers[*].name',R:'.status.containerStatuses[*].ready'
    limited kubectl get pods -A --no-headers -o custom-columns="$columns" 2>/dev/null |
        awk -v own="^($system_namespaces)" '{ rank = $4 ~ /false/ ? 0 : $1 ~ own ? 1 : 2
               n = split($3, containers, ",")
               if (rank < 2) for (i = 1; i <= n; i++) print rank, $1, $2, containers[i] }' |
        grep -E '^[01]( [a-z0-9][a-z0-9.-]*){3}$' | sort | head -n 100 |
        while read -r rank namespace pod container; do
            mkdir -p "$out/pods/$namespace/$pod"
            set -- kubectl logs -n "$namespace" "$pod" -c "$container" --timestamps --tail=2000
            capture "$@"
            record $? "$*"
            mv "$scratch/output" "$out/pods/$namespace/$pod/$container.log"
            if [ "$rank" -eq 0 ] && capture "$@" --previous; then
                mv "$scratch/output" "$out/pods/$namespace/$pod/$container.log.previous"
            fi
        done
}

collect_cluster() {
    run kubectl version
    run kubectl get nodes -o yaml || return
    for kind in pods services endpoints endpointslices deployments daemonsets statefulsets \
        networkpolicies ingresses pvc resourcequotas poddisruptionbudgets events; do
        run kubectl get "$kind" -A -o yaml
    done
    for kind in pv csr apiservices ingressclasses csinodes volumeattachments \
        validatingwebhookconfigurations mutatingwebhookconfigurations; do
        run kubectl get "$kind" -o yaml
    done
    run kubectl get storageclasses
    run kubectl get namespaces
    for map in coredns kube-proxy kubeadm-config kube-flannel-cfg calico-config cilium-config; do
        run kubectl get configmap "$map" -n kube-system -o yaml --ignore-not-found
    done
    run kubectl get configmap kube-flannel-cfg -n kube-flannel -o yaml --ignore-not-found
    for kind in $(names kubectl api-resources -o name | grep -E '^(ippools.crd.projectcalico.org|(ipaddresspools|l2advertisements|bgpadvertisements).metallb.io)$'); do
        run kubectl get "$kind" -A -o yaml
    done
    run calicoctl get nodes -o wide
    run calicoctl get ippools -o wide
    run calicoctl ipam show --show-blocks
    pod_logs
}

collect_juju() {
    run juju status --relations || return
    words=$(tr -s ' ' '\n' <"$out/commands/juju_status_--relations")
    run juju offers
    run juju spaces
    # A star marks each application's leader.
    for unit in $(echo "$words" | sed -n 's#^\([a-z][a-z0-9-]*/[0-9]*\)[*]$#\1#p' | head -n 30); do
        endpoints=$(echo "$words" | sed -n "s/^${unit%/*}:\([a-z][a-z0-9_-]*\)\$/\1/p" | sort -u)
        for endpoint in $endpoints; do
            ask juju "juju exec --unit $unit -- network-get $endpoint"
        done
    done
}

if [ $# -eq 0 ]; then
    if [ "$(id -u)" -eq 0 ]; then set -- node; fi
    if has kubectl; then set -- "$@" cluster; fi
    if has juju; then set -- "$@" juju; fi
fi
[ $# -gt 0 ] || { echo "Run this as root on a node, or where kubectl or juju works." >&2; exit 2; }
for part; do
    case $part in
    node) collect_node ;;
    cluster) collect_cluster ;;
    juju) collect_juju ;;
    *) echo "usage: sh $0 [node] [cluster] [juju]" >&2; exit 2 ;;
    esac
done
finish
