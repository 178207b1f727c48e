format: 1
rules:
  - id: kubeadm.upgrade-health-check-failed
    kind: cause
    title: The cluster fails kubeadm's health check before an upgrade
    about: >-
      kubeadm wants every control plane node ready, and runs a Job with the pause image. That cannot finish in time
      where all nodes are cordoned, or the image cannot be pulled. Nothing has been changed yet.
    frequency: rare
    uses: [kubeadm]
    explains: [kubeadm.failed]
    message:
      patterns:
        - '(?<reason>Job "upgrade-health-check[\w-]*" (?:in the namespace \S+ )?did not complete)'
        - '(?<reason>there are NotReady control-planes in the cluster[^"]{0,100})'
        - '\[ERROR CreateJob\]: (?<reason>could not create Job \S+) .{0,120}(?:deadline|timed out)'
      source: ['binary kubeadm 1.34.3']
      printed_by: [kubeadm]
      where: "!it.text.contains('[WARNING')"
      summary: "kubeadm will not upgrade: {it.reason}."
      nodes: []
      fires_on:
        - '[ERROR CreateJob]: Job "upgrade-health-check-x7k2p" in the namespace "kube-system" did not complete in 15s: no condition of type Complete'
      near_misses:
        - '[WARNING CreateJob]: Job "upgrade-health-check-x7k2p" in the namespace "kube-system" did not complete in 15s: no condition of type Complete'
    ruled_out:
      - match:
          failure: kubeadm.phase_failed
        unless_seen:
          own: kubeadm.upgrade_health_check_failed
        summary: kubeadm would have said so.
    next:
      - {command: kubectl get nodes, why: "Control plane nodes must be ready, and some node must take pods."}
      - {command: kubectl -n kube-system get events --sort-by=.lastTimestamp, why: They say what the Job's pod waited for.}
    fix:
      - Make the nodes ready, uncordon one, and see that it has the pause image of `kubeadm config images list`. Then run the upgrade again.
    links: [https://kubernetes.io/docs/tasks/administer-cluster/kubeadm/kubeadm-upgrade/]
