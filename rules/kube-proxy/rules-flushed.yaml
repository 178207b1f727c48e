format: 1
signals:
  - id: iptables.own_chain_gone
    source: ['binary xtables-nft-multi 1.8.9']
    patterns:
      - '(?:-[AICN]|-j) (?<chain>DOCKER|CNI-[A-Z-]+|KUBE-(?:SERVICES|POSTROUTING|FORWARD)|FLANNEL-[A-Z]+)\b.{0,300}No chain/target/match by that name'
      - 'Chain .(?<chain>KUBE-(?:SERVICES|POSTROUTING|FORWARD|MARK-MASQ|SVC|SEP)|CNI-HOSTPORT|FLANNEL-)[A-Z0-9-]*. does not exist'
  - id: firewall.rules_reloaded
    unchecked: true
    patterns: ['systemd\[1\]: (?:Reloaded|Reloading|Stopped) (?<service>nftables|netfilter-persistent|netfilter persistent|iptables\.service|IPv4 firewall with iptables|Netfilter Tables)']
facts:
  - id: nftables.flush
    about: A line of the firewall's start-up file that empties every table.
    from:
      file: [etc/nftables.conf, etc/sysconfig/nftables.conf]
      rows: '^\s*flush (?<what>ruleset)\b'
      pasted: {opens: '^flush ruleset$', continues: '^\s*$'}
    samples:
      - {command: cat /etc/nftables.conf, text: 'flush ruleset', facts: [{what: ruleset}]}
rules:
  - id: kube-proxy.rules-flushed
    kind: cause
    title: A firewall reload has wiped the cluster's rules
    about: >-
      nftables.service with `flush ruleset`, iptables-restore and some firewall managers replace all rules,
      also on a package upgrade. kube-proxy writes its own again within a minute or so, but host ports and
      some add-ons' masquerading come back only when their pods do. Nothing rejects the traffic.
    frequency: rare
    explains: [service.timeout, service.api-unreachable, dns.upstream-timeout]
    explains_on_node: [kube-proxy.sync-failing]
    proofs:
      - confidence: likely
        match:
          gone: {fact: iptables.own_chain_gone, where: "!gone.text.contains('ip6tables') && (gone.pasted || gone.count > 2)"}
          flush: {fact: nftables.flush, join: {node: gone.node}}
        unless_seen: &runs
          off: {fact: host.service, join: {node: flush.node}, where: off.name.startsWith('nftables') && off.state == 'inactive'}
        summary: The chain {gone.chain} has gone from {gone.node ?? a node}, whose firewall file starts by flushing every table.
      - confidence: possible
        weight: 0
        match:
          gone: {fact: iptables.own_chain_gone, where: "!gone.text.contains('ip6tables') && gone.pasted"}
        summary: The chain {gone.chain} is missing on {gone.node ?? a node}.
      - confidence: possible
        match:
          flush: nftables.flush
          harm: symptom.of_traffic
        optional:
          unit: {fact: host.service, join: {node: flush.node}, where: unit.name.startsWith('nftables') && unit.state == 'active'}
        where: flush.pasted || has(unit.name)
        unless_seen: *runs
        summary: Each start or reload of nftables.service on {flush.node ?? the node} empties every table.
      - confidence: likely
        match:
          gone: {fact: iptables.own_chain_gone, where: "gone.pasted && !gone.text.contains('ip6tables')"}
          reload: {fact: firewall.rules_reloaded, join: {node: gone.node}, past: true, where: reload.pasted}
        summary: The chain {gone.chain} has gone from {gone.node ?? a node}, where {reload.service} was reloaded.
      - confidence: possible
        weight: 6
        match:
          reload: {fact: firewall.rules_reloaded, where: reload.pasted}
          harm: symptom.of_traffic
        summary: "{reload.service} was reloaded on {reload.node ?? a node}, which may replace all rules."
      - confidence: possible
        weight: 7
        match:
          flush: {fact: nftables.flush, where: flush.pasted}
          report: paste.report
        unless_seen: *runs
        summary: Each start or reload of nftables.service on {flush.node ?? the node} empties every table.
    clues:
      - weight: -3
        match:
          other: symptom
        summary: No flush of the rules is seen.
    next:
      - {command: journalctl -u nftables -u iptables -u netfilter-persistent -u firewalld --no-pager -n 40, node: node, not_for: [talos], why: A reload just before the trouble began points here.}
      - {command: iptables-save | grep -cE 'KUBE-|CNI-', node: node, not_for: [talos], why: Compare it with a node that works.}
    fix:
      - Make the firewall replace only its own table, and take the line "flush ruleset" out of its file. Then restart kube-proxy, the network add-on's pod and pods with host ports on {node ?? the node}.
    links: ['https://kubernetes.io/docs/tasks/debug/debug-application/debug-service/#is-the-kube-proxy-working']
