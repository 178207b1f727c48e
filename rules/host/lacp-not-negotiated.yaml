format: 1
signals:
  - id: kernel.lacp_unanswered
    patterns: ['(?<bond>[\w.-]+): Warning: No 802\.3ad response from the link partner']
    source: [torvalds/linux drivers/net/bonding/bond_3ad.c]
  - id: host.bond_partner_zero
    patterns: ['^Partner Mac Address: 00:00:00:00:00:00']
    source: [torvalds/linux drivers/net/bonding/bond_procfs.c]
  - id: host.bond_member_down
    patterns: ['^MII Status: down']
    source: [torvalds/linux drivers/net/bonding/bond_procfs.c]
rules:
  - id: host.lacp-not-negotiated
    kind: cause
    title: A bond's members are not in one aggregate with the switch
    about: >-
      A bond in 802.3ad mode needs the switch to run LACP on the same ports. Otherwise every link is up, only
      one is used, and frames that the switch sends down another are lost. The kernel's warning is normal for
      a moment at boot.
    frequency: rare
    explains: [network.node-unreachable]
    proofs:
      - confidence: likely
        match:
          warning: {fact: kernel.lacp_unanswered, where: warning.pasted}
          bond: {fact: host.bond, join: {node: warning.node, bond: warning.bond}, where: "bond.partner == '00:00:00:00:00:00'"}
        summary: No switch answers the LACP of {bond.bond} on {bond.node ?? the node}.
      - confidence: likely
        risk_without_harm: true
        match:
          bond: {fact: host.bond, where: "bond.partner == '00:00:00:00:00:00'"}
        summary: "{bond.bond} on {bond.node ?? the node} has no LACP partner."
      - confidence: possible
        risk_without_harm: true
        match:
          port: {fact: host.bond_port, where: port.state == 'up'}
          other: {fact: host.bond_port, join: {node: port.node, bond: port.bond}, where: other.state == 'up' && other.aggregator > port.aggregator}
        summary: "{port.port} and {other.port} of {port.bond} are in different aggregates, so only one of them carries traffic."
      - confidence: possible
        weight: 7
        match:
          warning: {fact: kernel.lacp_unanswered, where: warning.pasted}
        summary: No switch answers the LACP of {warning.bond}.
      - confidence: likely
        match:
          zero: {fact: host.bond_partner_zero, where: zero.pasted}
          report: paste.report
        unless_seen:
          down: host.bond_member_down
          other: &other {fact: symptom, where: "!other.id.matches('^(node|network|service|program)[.]|^dns.(timeout|slow)')"}
        summary: A bond in 802.3ad mode has no LACP partner.
      - confidence: likely
        match:
          warning: {fact: kernel.lacp_unanswered, where: "warning.pasted && warning.count > 1 && !warning.text.matches('^. *[0-9]{1,2}[.][0-9]{6}')"}
        unless_seen:
          boot: {fact: kernel.booted, past: true}
          other: *other
        summary: No switch answers the LACP of {warning.bond}, again and again.
      - confidence: possible
        weight: 7
        match:
          port: {fact: host.bond_port, where: port.pasted && port.state == 'up'}
          second: {fact: host.bond_port, join: {node: port.node, bond: port.bond}, where: second.state == 'up' && second.aggregator > port.aggregator}
          report: paste.report
        summary: "{port.port} and {second.port} of {port.bond} are in different aggregates, so only one of them carries traffic."
    next:
      - {command: 'cat /proc/net/bonding/*', node: node, why: 'All members need one aggregator id, and a partner whose address is not zero.'}
    fix:
      - Put the switch's ports in one LACP group. Across two switches that needs MLAG; otherwise use the mode active-backup.
    links: ['https://docs.kernel.org/networking/bonding.html']
