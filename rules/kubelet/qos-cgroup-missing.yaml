format: 1
rules:
  - id: kubelet.qos-cgroup-missing
    kind: cause
    title: The kubelet cannot set up the cgroup that holds all pods
    about: >-
      At start the kubelet makes the cgroup kubepods, and exits if a controller does not appear in it. The
      kernel has the controller, and systemd or an outer container does not hand it down. A controller that
      /proc/cgroups shows as off is another fault.
    frequency: rare
    explains_on_node: [kubelet.failing, kubelet.not-running]
    message:
      patterns: ['failed to initiali[sz]e top level QOS containers']
      refines: [host.cgroup_missing]
      source: [binary kubelet 1.34.3, canonical/k8s-snap docs/canonicalk8s/snap/howto/troubleshooting.md]
      cleared_by: [kubelet.node_ready]
      printed_by: [kubelet]
      summary: The kubelet on {it.node ?? the node} exits because it cannot set up the cgroup kubepods.
      fires_on:
        - 'E0304 10:15:01.000000 811 kubelet.go:1466] "Failed to start ContainerManager" err="failed to initialize top level QOS containers: root container [kubepods] doesn''t exist"'
      near_misses:
        - 'I0304 10:15:01.000000 811 server.go:725] "--cgroups-per-qos enabled, but --cgroup-root was not specified.  defaulting to /"'
    next:
      - {command: 'cat /sys/fs/cgroup/cgroup.controllers /sys/fs/cgroup/cgroup.subtree_control', node: node, why: 'Both lines need cpuset, cpu, memory and pids.'}
    fix:
      - Add `Delegate=yes` to the `[Service]` section of %{KUBELET_UNIT} in a drop-in, and reboot the drained node.
      - If the node is a container, delegate those controllers to it on its host.
    links: ['https://kubernetes.io/docs/tasks/administer-cluster/reserve-compute-resources/']
