format: 1
signals:
  - id: kubelet.refuses_cgroup_v1
    patterns: ['kubelet is configured to not run on a host using cgroup v1', '\[ERROR SystemVerification\]: .{0,40}cgroups v1 support is deprecated']
    cleared_by: [kubelet.started]
rules:
  - id: kubelet.cgroup-v1-refused
    kind: cause
    title: The kubelet refuses a host that uses cgroup v1
    about: From 1.35, failCgroupV1 is on by default. Enterprise Linux 8, Ubuntu 20.04 and older systems boot with cgroup v1.
    frequency: rare
    explains_on_node: [kubelet.failing, kubelet.not-running, kubeadm.failed]
    proofs:
      - confidence: likely
        match:
          refusal: kubelet.refuses_cgroup_v1
        summary: "{refusal.node ?? The node} uses cgroup v1, on which this kubelet will not run."
    next:
      - {command: stat -fc %T /sys/fs/cgroup, node: node, why: '"tmpfs" is version 1, and "cgroup2fs" version 2.'}
    fix:
      - Boot with `systemd.unified_cgroup_hierarchy=1`, or until then set `failCgroupV1` to false in the kubelet's configuration.
    links: [https://kubernetes.io/docs/concepts/architecture/cgroups/]
