format: 1
rules:
  - id: cilium.ip-rule-priority-clash
    kind: cause
    title: The host's routing rules come before those that Cilium needs
    about: >-
      Cilium moves the rule for the local table from priority 0 to 100. A rule of the site's with a priority up to 100 then
      comes first, and sends packets for the node's own addresses elsewhere. The node may lose its network when the agent starts.
    frequency: rare
    uses: [cilium]
    explains_on_node: [network.node-unreachable, api.unreachable, node.not-ready]
    proofs:
      - confidence: possible
        weight: 8
        risk_without_harm: true
        match:
          moved: &moved {fact: host.policy_rule, where: "moved.table == 'local' && moved.priority == 100"}
          # Cilium's own early rules go by a mark, or lead to the main table.
          site: &site {fact: host.policy_rule, join: {node: moved.node, family: moved.family}, where: "site.priority <= 100 && site.action == 'lookup' && !has(site.fwmark) && !(site.table in ['local', 'main', '2004', '2005', '200', '202'])"}
        summary: &summary The rule for table {site.table} has priority {site.priority}, and so is not behind the local table, which Cilium has moved to 100.
      - confidence: possible
        weight: 9
        match: {moved: *moved, site: *site, report: paste.report}
        where: "moved.pasted"
        summary: *summary
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: ip rule, node: node, why: The site's rules must come after the one for the local table.}
    fix:
      - Give the site's rules a priority above 100, in Netplan or wherever they are made.
    links: ['https://github.com/canonical/k8s-snap/blob/main/docs/canonicalk8s/snap/howto/troubleshooting.md#bootstrap-issues-on-a-host-with-custom-routing-policy-rules']
