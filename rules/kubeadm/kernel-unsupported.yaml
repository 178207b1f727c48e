format: 1
rules:
  - id: kubeadm.kernel-unsupported
    kind: cause
    title: The kernel fails kubeadm's system check
    about: >-
      kubeadm wants a supported kernel release, and reads the kernel's build options from /proc/config.gz or /boot.
      Containers and some providers' kernels have neither. As a warning this stops nothing, and missing cgroups are
      another fault.
    frequency: rare
    uses: [kubeadm]
    explains: [kubeadm.failed]
    message:
      patterns:
        - '\[ERROR SystemVerification\]: (?<reason>failed to parse kernel config|kernel release \S+ is unsupported|unsupported kernel release: \S+|unexpected kernel config: \S+)'
      cleared_by: [kubeadm.succeeded, kubeadm.waiting_for_control_plane]
      source: ['binary kubeadm 1.34.3', binary kubeadm 1.23.6]
      printed_by: [kubeadm]
      summary: "kubeadm refuses the kernel: {it.reason}."
      fires_on:
        - '[ERROR SystemVerification]: kernel release 3.10.0-1160.el7.x86_64 is unsupported. Recommended LTS version from the 4.x series is 4.19.'
      near_misses:
        - '[WARNING SystemVerification]: failed to parse kernel config: unable to load kernel module: "configs"'
    ruled_out:
      - match:
          failure: kubeadm.phase_failed
        unless_seen:
          own: kubeadm.kernel_unsupported
        summary: kubeadm would have said so.
    next:
      - {command: 'uname -r; ls /proc/config.gz /boot/config-*', node: node, why: "They show the release, and whether its options can be read."}
    fix:
      - Boot a supported kernel. If only its options cannot be read, copy the config file of the running kernel into /boot, or pass `--ignore-preflight-errors=SystemVerification`.
    links: [https://kubernetes.io/docs/reference/node/kernel-version-requirements/]
