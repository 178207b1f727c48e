format: 1
rules:
  - id: calico.ebpf-program-rejected
    kind: cause
    title: The kernel refuses Calico's eBPF programs
    about: >-
      Felix loads a program for each interface, and which of them the kernel's verifier accepts depends on both versions.
      Pods on the nodes of one kernel lose their network. On a kernel that is too old, Felix turns eBPF mode off, which
      leaves Services unserved if kube-proxy was removed.
    frequency: rare
    uses: [calico]
    afflicts: [calico]
    explains_on_node: [cni.agent-down, network.pod-unreachable]
    message:
      id: felix.bpf_refused
      patterns:
        - 'BPF dataplane mode enabled but not supported by the kernel'
        - 'kernel BPF verifier rejected the program'
        - 'Failed to apply policy to (?:endpoint|interface).{0,400}(?:error loading|failed to load) (?:\w+ ){0,2}(?:program|object).{0,200}(?i:permission denied|invalid argument|argument list too long)'
        - 'libbpf: prog .cali(?:co)?_\w+.: (?:BPF program load failed|failed to load): (?:Permission denied|Invalid argument|Argument list too long|-(?:13|22|7)\b)'
      source: [projectcalico/calico felix/daemon/daemon.go, projectcalico/calico felix/dataplane/linux/bpf_ep_mgr.go, projectcalico/calico felix/bpf/hook/map.go]
      unchecked: true
      printed_by: [calico, felix]
      summary: Felix on {it.node ?? a node} cannot run its eBPF programs on this kernel.
      fires_on:
        - '2025-03-04 10:02:11.204 [ERROR][61] felix/daemon.go 412: BPF dataplane mode enabled but not supported by the kernel.  Disabling BPF mode. error=kernel is too old'
        - '2025-03-04 10:02:11.204 [WARNING][61] felix/bpf_ep_mgr.go 1400: Failed to apply policy to endpoint, leaving it dirty error=error loading program: error loading object permission denied'
      near_misses:
        - '2025-03-04 10:02:11.204 [WARNING][61] felix/bpf_ep_mgr.go 1400: Failed to apply policy to endpoint, leaving it dirty error=Link not found'
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {ebpf: config.setting.calico_ebpf}
        summary: Nothing shows Calico to be in eBPF mode.
    next:
      - {command: kubectl get nodes -o wide, why: Compare the kernels of the nodes that work and those that fail.}
    fix:
      - Move to a kernel that this Calico supports, or to the latest patch release of Calico.
      - do: Or bring kube-proxy back, and change to the iptables dataplane.
        loses: connections that are open, while the nodes change over
    links: ['https://docs.tigera.io/calico/latest/operations/ebpf/troubleshoot-ebpf']
