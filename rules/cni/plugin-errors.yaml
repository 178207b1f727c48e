format: 1
rules:
  - id: cni.iptables-binary-missing
    kind: cause
    title: A CNI plugin needs iptables, and the host has none
    about: >-
      The portmap, bridge and firewall plugins run the host's own iptables, which minimal images lack. Pods that need
      them fail, often only those with a host port. Each retry may leak an address, so that the node later runs out of
      them as well.
    frequency: rare
    explains_on_node: [pod.sandbox-failing, cni.ipam-exhausted]
    message:
      patterns:
        - '(?:failed to (?:open|locate) iptables|could not initialize iptables protocol \S+): .{0,40}(?:executable file not found|no such file or directory)'
      source: ['containernetworking/plugins plugins/meta/portmap/portmap_iptables.go', 'containernetworking/plugins pkg/ip/ipmasq_iptables_linux.go', 'containernetworking/plugins plugins/meta/firewall/iptables.go']
      printed_by: &relays [kubelet, containerd, crio, docker, multus]
      summary: A CNI plugin finds no iptables on {it.node ?? a node}.
      fires_on:
        - 'Failed to create pod sandbox: plugin type="portmap" failed (add): failed to open iptables: exec: "iptables": executable file not found in $PATH'
      near_misses: ['Failed to create pod sandbox: plugin type="portmap" failed (add): failed to open iptables: could not get iptables version: exit status 1']
    ruled_out: &other_reason
      - match:
          other: kubelet.sandbox_failed.with_specific_reason
        summary: The sandbox error gives another reason.
    next:
      - {command: command -v iptables ip6tables, node: node, why: The runtime must find them on its PATH.}
    fix:
      - Install the iptables package on {node}. If the node has run out of pod addresses meanwhile, drain and reboot it.
    links: ['https://www.cni.dev/plugins/current/meta/portmap/']

  - id: cni.interface-already-exists
    kind: cause
    title: A plugin finds the interface or route that it was about to make
    about: >-
      An attempt that was cut short, or a pod that was never torn down, leaves a veth or a route behind, and the next
      one trips over it. If every new sandbox fails so, the plugin is called twice for one interface, or two of the
      pod's networks claim the same name or route. A single such error that a retry cures is harmless.
    frequency: rare
    explains_on_node: [pod.sandbox-failing]
    message:
      patterns:
        - 'container veth name (?:provided )?\(\\*"?(?<what>[\w.-]+)\\*"?\)(?: peer provided \(\S*\))? already exists'
        - 'validateIfName: interface name (?<what>\S+) already exists'
        - 'route \(Ifindex: \d+, Dst: (?<what>[^,]+), Scope: \w+\) already exists for an interface other than'
        - '(?:sandbox|\(add\)|to network).{0,400}failed to add route.{0,160}: file exists'
        - '(?:sandbox|\(add\)|to network).{0,400}(?:failed to (?:rename|make veth pair|add IP addr|create (?:macvlan|ipvlan|vlan))|unable to (?:create|set up) veth).{0,160}: file exists'
        - 'failed to rename (?:macvlan|ipvlan|vlan|tap) to \\*"(?<what>[\w.-]+)\\*": file exists'
      source: ['containernetworking/plugins pkg/ip/link_linux.go', 'containernetworking/plugins pkg/ipam/ipam_linux.go', 'containernetworking/plugins plugins/main/macvlan/macvlan.go', 'k8snetworkplumbingwg/multus-cni pkg/multus/multus.go', 'projectcalico/calico cni-plugin/pkg/dataplane/linux/dataplane_linux.go']
      unchecked: true
      printed_by: *relays
      where: it.pasted || it.count > 3
      summary: A plugin on {it.node ?? a node} finds {it.what ?? its route} already there.
      fires_on:
        - 'Failed to create pod sandbox: plugin type="bridge" failed (add): container veth name ("eth0") peer provided ("veth1") already exists'
        - "Failed to create pod sandbox: plugin type=\"macvlan\" failed (add): failed to add route '{0.0.0.0 00000000} via 10.9.0.1 dev net1': file exists"
      near_misses: ['Failed to create pod sandbox: plugin type="macvlan" failed (add): failed to add route on host: network is unreachable']
    ruled_out: *other_reason
    next:
      - {command: 'ip route; grep -r type %{CNI_CONFIG}', node: node, why: 'It shows a leftover route, or a plugin that is listed twice.'}
    fix:
      - Recreate the pod. If it fails again, give each of its networks its own interface name and routes, or drain and reboot {node} to clear what was left.
    links: ['https://github.com/containernetworking/cni/blob/main/SPEC.md']

  - id: cni.dhcp-daemon-absent
    kind: cause
    title: The dhcp IPAM plugin has no daemon to ask
    about: >-
      The plugin only passes its request over /run/cni/dhcp.sock to a daemon, which keeps the leases alive. Nothing
      starts that daemon by default. If the error is "no more tries", the daemon runs and no DHCP server answers it.
    frequency: rare
    uses: [multus]
    explains_on_node: [pod.sandbox-failing, cni.sandbox-teardown-stuck]
    message:
      patterns: ['error dialing DHCP daemon']
      source: ['containernetworking/plugins plugins/ipam/dhcp/main.go']
      printed_by: *relays
      summary: No CNI DHCP daemon listens on {it.node ?? a node}.
      fires_on:
        - 'Failed to create pod sandbox: error adding container to network "lan": error dialing DHCP daemon: dial unix /run/cni/dhcp.sock: connect: no such file or directory'
      near_misses: ['Failed to create pod sandbox: error adding container to network "lan": error calling DHCP.Allocate: no more tries']
    ruled_out: *other_reason
    next:
      - {command: ss -xlp | grep dhcp.sock, node: node, why: It shows whether the daemon listens.}
    fix:
      - Run the plugin as `/opt/cni/bin/dhcp daemon` on every node, from a systemd unit or a DaemonSet.
    links: [https://www.cni.dev/plugins/current/ipam/dhcp/]
