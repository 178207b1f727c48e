format: 1
signals:
  - id: calico.addresses_leaked
    patterns: ['Found (?<leaked>[1-9]\d*) IPs that are allocated in IPAM but not actually in use']
    fields: {leaked: int}
    lasting: true
    source: [projectcalico/calico calicoctl/calicoctl/commands/ipam/check.go]
rules:
  - id: calico.stale-block-affinity
    kind: cause
    title: Calico's addresses still belong to nodes or pods that are gone
    about: >-
      calico-kube-controllers frees what deleted nodes and dead pods held. Where it does not run, blocks stay taken, new
      nodes borrow single addresses from others, and at last the pool runs out with few pods running. A check on an
      unlocked datastore also counts a few pods that are just starting.
    frequency: rare
    uses: [calico]
    explains: [calico.ipam-exhausted, pod.sandbox-failing]
    proofs:
      - confidence: likely
        match:
          check: &leaks {fact: calico.addresses_leaked, where: check.leaked >= 10}
          full: calico.no_free_address
        summary: Calico has no free address, and {check.leaked} are allocated and not in use.
        nodes: []
      - confidence: possible
        weight: 7
        risk_without_harm: true
        match: {check: *leaks}
        summary: "{check.leaked} of Calico's addresses are allocated and not in use."
        nodes: []
      - confidence: possible
        weight: 7
        risk_without_harm: true
        match:
          block: &block {fact: calico.block_affinity, where: "block.state.orValue('confirmed') == 'confirmed' && !block.holder.startsWith('load-balancer') && (has(block.cidr) || block.holder != block.name)"}
          listed: k8s.node
        absent:
          real: {fact: k8s.node, join: {name: block.holder}}
        summary: &summary The block {block.cidr} belongs to {block.holder}, and there is no such Node.
        nodes: []
      - confidence: likely
        match: {block: *block, listed: k8s.node, report: paste.report}
        where: "block.pasted"
        absent:
          real: {fact: k8s.node, join: {name: block.holder}}
        summary: *summary
        nodes: []
      - confidence: possible
        weight: 7
        match: {check: *leaks, report: {fact: paste.report, where: report.line < check.line}}
        summary: "{check.leaked} of Calico's addresses are allocated and not in use."
        nodes: []
      # Far more than a check counts among pods that are starting.
      - confidence: likely
        match:
          check: {fact: calico.addresses_leaked, where: check.pasted && check.leaked >= 50}
          report: paste.report
        summary: "{check.leaked} of Calico's addresses are allocated and not in use."
        nodes: []
    ruled_out:
      - match: {failure: kubelet.sandbox_failed.at_length}
        unless_seen: {full: calico.no_free_address}
        summary: The sandbox fails with another message.
      - match: {failure: symptom}
        unless_seen: {calico: cluster.uses.calico}
        summary: Nothing shows Calico.
    next:
      - {command: calicoctl ipam check --show-problem-ips, why: It lists the leaked addresses.}
      - {command: kubectl get pods -A -l k8s-app=calico-kube-controllers, why: It must be ready to free them.}
    fix:
      - Get calico-kube-controllers running, and give it a quarter of an hour.
      - do: >-
          Otherwise run `calicoctl datastore migrate lock`, `calicoctl ipam check -o report.json`,
          `calicoctl ipam release --from-report report.json` and `calicoctl datastore migrate unlock`. No pod starts meanwhile.
        loses: whatever still uses what it frees
    links: ['https://docs.tigera.io/calico/latest/reference/calicoctl/ipam/check']
