format: 1
rules:
  - id: cilium.bpffs-or-cgroup-unmounted
    kind: cause
    title: Cilium cannot mount or share the BPF or cgroup2 filesystem
    about: >-
      The agent keeps its maps in /sys/fs/bpf and attaches to a cgroup2 mount. Both must be shared between the
      host and its pod. systemd arranges that; OpenRC hosts and nodes inside containers often do not.
    frequency: rare
    uses: [cilium]
    afflicts: [cilium]
    explains_on_node: [cni.agent-down, cilium.agent-not-serving, cni.not-ready]
    explains_in_subject: [pod.not-starting, pod.failing, pod.crash-loop]
    instead_of: [runtime.mount-not-shared]
    message:
      id: cilium.mount_unusable
      patterns:
        - '(?<folder>/sys/fs/bpf|/run/cilium/cgroupv2)"? is mounted on \S+ but it is not a shared'
        - '(?:fatal|error).{0,12}Unable to mount (?<folder>BPF) filesystem'
        - 'for volume "bpf-maps" ?: mkdir (?<folder>/sys/fs/bpf): '
        - '^mount: (?:mounting \w+ on )?(?<folder>/sys/fs/bpf)(?::| failed)'
        - '[Ff]ailed to mount (?:bpf\w* (?:at|on) )?(?<folder>/sys/fs/bpf|/run/cilium/(?:cgroupv2|bpffs))'
        - '(?:mkdir|mounting|error mounting) "?(?<folder>/run/cilium/cgroupv2)"?.{0,160}(?:not permitted|ermission denied|ead-only file system|no such file)'
        - 'Failed to mount (?<folder>cgroupv2)\. Any functionality that needs cgroup'
        - 'Mount in the custom directory (?<folder>\S+) has a different filesystem than cgroup2'
      source: ['cilium/cilium-cli vendor/github.com/cilium/cilium/pkg/cgroups/cgroups_linux.go']
      unchecked: true
      printed_by: [cilium, mount, kubelet, containerd, crio, docker, multus]
      summary: Cilium on {it.node ?? a node} cannot use the {it.folder} mount.
      fires_on:
        - 'Error: failed to generate container "9f2c" spec: failed to generate spec: path "/sys/fs/bpf" is mounted on "/sys" but it is not a shared mount'
        - 'time="2025-03-04T10:02:11Z" level=fatal msg="Unable to mount BPF filesystem" error="operation not permitted" subsys=bpf'
      near_misses:
        - 'time="2025-03-04T10:02:11Z" level=info msg="Detected mounted BPF filesystem at /sys/fs/bpf" subsys=bpf'
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: "findmnt -t bpf,cgroup2 -o TARGET,FSTYPE,PROPAGATION", node: node, why: Both must be there and shared.}
    fix:
      - Run `mount -t bpf bpffs /sys/fs/bpf` if it is not mounted, then `mount --make-rshared /`, and repeat both at boot.
    links: ['https://docs.cilium.io/en/stable/operations/system_requirements/']
