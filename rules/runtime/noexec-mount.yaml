format: 1
signals:
  - id: runtime.exec_refused
    patterns:
      - 'fork/exec (?<file>/\S*(?:/cni/|/rancher/|/k0s/|containerd|runc)\S*): (?<reason>permission denied|operation not permitted)'
      - 'exec(?::| \S+ failed:) .{0,3}(?<file>/var/lib/rancher/[^": ]+).{0,3}: (?<reason>permission denied|operation not permitted)'
    unchecked: true
  - id: k3s.own_program_not_run
    patterns: ['exec: "k3s-(?:server|agent)": executable file not found']
    unchecked: true
  - id: fapolicyd.execution_denied
    patterns: ['dec=deny_audit perm=execute .{0,200}path=(?<file>/\S*(?:/cni/|/rancher/|/k0s/|containerd|runc)\S*)']
    unchecked: true
rules:
  - id: runtime.noexec-mount
    kind: cause
    title: The runtime's or the CNI's programs lie on a noexec mount, or fapolicyd blocks them
    about: >-
      Hardened hosts mount /var or /opt with noexec, which gives "permission denied" whatever a file's mode.
      fapolicyd gives "operation not permitted" for programs that no package installed. SELinux would leave an
      AVC record, and a file without its x bit shows in `ls -l`.
    frequency: rare
    explains_on_node: [pod.sandbox-failing, runtime.not-running]
    proofs:
      - confidence: likely
        match:
          refusal: runtime.exec_refused
          mount: {fact: host.noexec_mount, join: {node: refusal.node}, where: "!has(mount.pod) && (!has(mount.mount) || refusal.file.startsWith(mount.mount + '/'))"}
        summary: "{refusal.file} cannot be run, and {mount.mount ?? its filesystem} is mounted with noexec."
      - confidence: likely
        match:
          refusal: {fact: runtime.exec_refused, where: refusal.reason == 'operation not permitted'}
          guard: {fact: host.service, join: {node: refusal.node}, where: guard.name == 'fapolicyd' && guard.state == 'active'}
        summary: "{refusal.file} may not be run, and fapolicyd is active."
      - confidence: possible
        weight: 7
        match:
          refusal: runtime.exec_refused
        summary: "{refusal.file} cannot be run on {refusal.node ?? the node} ({refusal.reason})."
      - confidence: likely
        match:
          unrun: k3s.own_program_not_run
          mount: {fact: host.noexec_mount, join: {node: unrun.node}, where: "'/var/lib/rancher/k3s/'.startsWith(mount.mount + '/')"}
        summary: k3s cannot run the programs that it unpacks under {mount.mount}, which is mounted with noexec.
      - confidence: possible
        weight: 7
        match:
          unrun: k3s.own_program_not_run
        summary: k3s cannot run the programs that it has unpacked.
      - confidence: likely
        match:
          denial: {fact: fapolicyd.execution_denied, where: denial.pasted}
        summary: fapolicyd forbids running {denial.file}.
    next:
      - {command: 'findmnt -T {refusal.file}; ls -l {refusal.file}; systemctl is-active fapolicyd', node: node, why: 'They tell a noexec mount, a wrong mode and fapolicyd apart.'}
    fix:
      - Take `noexec` off that mount in /etc/fstab and remount it, or give the folder a mount of its own without it.
      - For fapolicyd, allow the folder in a file under /etc/fapolicyd/rules.d, and restart it.
    links: ['https://github.com/containerd/containerd/blob/main/docs/ops.md']
