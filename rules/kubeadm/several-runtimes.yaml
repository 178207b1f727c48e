format: 1
signals:
  - id: kubeadm.runtime_ambiguous
    patterns: ['[Ff]ound multiple CRI (?:endpoints on the host|sockets)']
    cleared_by: [kubeadm.succeeded, kubeadm.waiting_for_control_plane]
rules:
  - id: kubeadm.several-runtimes
    kind: cause
    title: kubeadm finds several container runtimes and will not choose
    about: Docker brings containerd with it, so a machine with cri-dockerd or CRI-O often has two CRI sockets.
    frequency: rare
    uses: [kubeadm]
    explains: [kubeadm.failed]
    proofs:
      - confidence: likely
        match:
          ambiguous: kubeadm.runtime_ambiguous
        summary: More than one CRI socket exists on {ambiguous.node ?? the machine}, and kubeadm was not told which to use.
    ruled_out:
      - match:
          failure: kubeadm.phase_failed
        unless_seen:
          own: kubeadm.runtime_ambiguous
        summary: kubeadm would have said so.
    next:
      - {command: ss -xl | grep -E 'containerd.sock|crio.sock|cri-dockerd.sock', node: node, why: It lists the runtimes that listen.}
    fix:
      - Pass `--cri-socket` to init, join and reset, or set `nodeRegistration.criSocket`, or stop the runtime that is not wanted.
    links: [https://kubernetes.io/docs/setup/production-environment/tools/kubeadm/install-kubeadm/#installing-runtime]
