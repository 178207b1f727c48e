format: 1
rules:
  - id: cilium.bpf-program-rejected
    kind: cause
    title: The kernel's verifier refuses one of Cilium's programs
    about: >-
      The kernel checks each BPF program as it is loaded, and what passes differs between kernels, even between
      their patch releases. So this follows an upgrade of either side, or a newly enabled feature, on the nodes of
      one kernel. The agent exits, or its endpoints never become ready.
    frequency: rare
    uses: [cilium]
    afflicts: [cilium]
    explains_on_node: [cni.agent-down, cilium.agent-not-serving, cilium.endpoint-rate-limited, pod.sandbox-failing]
    message:
      id: cilium.verifier_refused
      patterns:
        - 'program (?<program>(?:cil|tail)_\w+): load program: (?:permission denied|invalid argument|argument list too long|bad address|no space left)'
        - 'loading eBPF collection into the kernel: .{0,120}load program: (?:permission denied|invalid argument|argument list too long|bad address)'
        - '(?:subsys=datapath-loader|module=agent).{0,600}BPF program is too large'
        - 'msg="(?:Verifier error|BPF program is too large|Verifier analysis:)'
        - 'Verifier error: program (?<program>\w+): load program'
        - 'BPF program is too large.{0,200}(?:subsys=datapath-loader|module=agent)'
        - 'Prog section .(?<program>[\w/-]+). rejected: (?:Argument list too long|Permission denied|Invalid argument)'
        - 'libbpf: load bpf program failed: (?:Permission denied|Argument list too long|Invalid argument).{0,40}subsys=datapath-loader'
        - 'level=fatal .{0,400}load program: (?:permission denied|invalid argument): .{0,400}(?:subsys=|module=agent)'
      unchecked: true
      printed_by: [cilium]
      where: "!it.text.contains('operation not permitted')"
      summary: The kernel of {it.node ?? a node} refuses Cilium's BPF program {it.program ?? for the datapath}.
      fires_on:
        - 'time="2025-03-04T10:02:11Z" level=warning msg="Failed to load program" error="program cil_to_netdev: load program: argument list too long: BPF program is too large. Processed 1000001 insn" subsys=datapath-loader'
        - 'Verifier error: program tail_nodeport_nat_egress_ipv4: load program: permission denied: R2 invalid mem access'
      near_misses:
        - 'time="2025-03-04T10:02:11Z" level=info msg="Rewrote endpoint BPF program" subsys=endpoint'
    proofs:
      - confidence: likely
        match:
          error: {fact: failure, where: "error.pod.startsWith('cilium-') && error.message.matches('(?i)verifier error|BPF program is too large|load program: (permission denied|invalid argument)')"}
        where: error.pasted || error.count > 2
        summary: The kernel of {error.node ?? a node} refuses a BPF program of {error.pod}.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: kubectl get nodes -o wide, why: Compare the kernels of the nodes that work and those that fail.}
    fix:
      - Move to the latest patch release of Cilium, or boot the kernel that worked before.
      - If it began with a new feature, turn that off again.
    links: ['https://docs.cilium.io/en/stable/operations/system_requirements/']
