format: 1
signals:
  - id: iptables.early_nft_version
    lasting: true
    patterns: ['iptables v(?<release>1\.8\.[0-4]) \(nf_tables\)']
    source: [k3s-io/docs docs/known-issues.md]
  - id: iptables.rule_counted_often
    patterns:
      - '^(?<copies>\d{2,}) -A KUBE-(?:ROUTER|POD-FW|NWPLCY|FIREWALL|FORWARD)'
      - '^(?<copies>\d{2,}) -A (?:INPUT|FORWARD|OUTPUT) .*kube-router netpol'
      - '^(?<copies>\d{3,}) -A .*(?: -j KUBE-| -j FLANNEL| -m comment)'
    fields: {copies: int}
    unchecked: true
rules:
  - id: k3s.host-iptables-buggy
    kind: cause
    title: The host's iptables 1.8.0 to 1.8.4 piles up duplicate rules
    about: >-
      These releases do not always find a rule that is already there, so k3s adds it again at every sync. Over days
      the tables grow by thousands of equal rules, and the node gets slow. k3s prefers the host's iptables to its own.
      A large cluster has many rules too, but they differ.
    frequency: rare
    uses: [k3s]
    proofs:
      - confidence: likely
        match:
          tool: iptables.early_nft_version
          repeated: iptables.rule_counted_often
        summary: iptables is {tool.release}, and one rule stands {repeated.copies} times.
      - confidence: likely
        match:
          tool: &tool {fact: firewall.tool, where: "tool.text.matches('v1[.]8[.][0-4] .nf_tables')"}
          repeated: iptables.rule_counted_often
        summary: iptables is older than 1.8.5, and one rule stands {repeated.copies} times.
      - confidence: likely
        risk_without_harm: true
        match:
          tool: *tool
          k3s: &k3s {fact: cluster.uses, where: k3s.name == 'k3s'}
          table: {fact: firewall.table, join: {node: tool.node}, where: table.name == 'filter' && table.rules > 5000}
        summary: iptables is older than 1.8.5, and the filter table holds {table.rules} rules.
      - confidence: possible
        weight: 0
        match:
          tool: *tool
          k3s: *k3s
          report: paste.report
        unless_seen:
          other: symptom
        summary: The host's iptables is older than 1.8.5.
      - confidence: possible
        weight: 8
        match:
          tool: iptables.early_nft_version
          counted: {fact: paste.command, where: "counted.program.matches('^iptables') && counted.filter.matches('wc -l|grep -c|uniq|KUBE-ROUTER')"}
          k3s: *k3s
        summary: The host's iptables is {tool.release}, whose tables may hold each rule many times.
    next:
      - {command: iptables-save | sort | uniq -c | sort -rn | head, node: node, why: No rule should stand more than once.}
    fix:
      - "Set `prefer-bundled-bin: true` in /etc/rancher/k3s/config.yaml, or upgrade iptables. Then drain and reboot the node, which clears the copies."
    links: [https://docs.k3s.io/known-issues#iptables]
