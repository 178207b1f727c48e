format: 1
signals:
  - id: kernel.link_lost
    patterns:
      - '\b(?<device>(?:en|eth|em|p\d)\w*):? (?:NIC )?Link is [Dd]own'
      - 'mlx5_core \S+ (?<device>\w+): Link down'
      - '(?<device>[\w.-]+): now running without any active interface'
    cleared_by: [kernel.link_regained]
    source: [torvalds/linux drivers/net/phy/phy.c, torvalds/linux drivers/net/ethernet/intel/e1000e/netdev.c, torvalds/linux drivers/net/ethernet/mellanox/mlx5/core/en_main.c, torvalds/linux drivers/net/bonding/bond_main.c]
  - id: kernel.link_regained
    patterns:
      - '\b(?<device>(?:en|eth|em|p\d)\w*):? (?:NIC )?Link is [Uu]p'
      - 'mlx5_core \S+ (?<device>\w+): Link up'
      - '(?<device>[\w.-]+): (?:\(slave \S+ )?(?:active interface up|link status definitely up)'
    source: [torvalds/linux drivers/net/phy/phy.c, torvalds/linux drivers/net/ethernet/intel/e1000e/netdev.c, torvalds/linux drivers/net/ethernet/mellanox/mlx5/core/en_main.c, torvalds/linux drivers/net/bonding/bond_main.c]
  - id: host.carrier_loss_told
    patterns:
      - '\b(?<device>(?:en|eth|em|bond)\w*): Lost carrier'
      - 'device \((?<device>(?:en|eth|em|bond)\w*)\): carrier: link disconnected'
    cleared_by: [host.carrier_return_told]
    source: [binary systemd-networkd 252, binary NetworkManager 1.42.4]
  - id: host.carrier_return_told
    patterns:
      - '\b(?<device>(?:en|eth|em|bond)\w*): Gained carrier'
      - 'device \((?<device>(?:en|eth|em|bond)\w*)\): carrier: link connected'
    source: [binary systemd-networkd 252, binary NetworkManager 1.42.4]
rules:
  - id: host.uplink-down
    kind: cause
    title: A node's uplink has no carrier, or keeps losing it
    about: >-
      A cable, a transceiver or a switch's port has failed, and the node is cut off as a whole. Spare ports,
      idle bridges and pods' devices are down on healthy nodes too, and a bond survives the loss of one member.
    frequency: rare
    explains_on_node: [node.not-ready, network.node-unreachable, kubelet.not-running]
    proofs:
      - confidence: likely
        match:
          route: {fact: host.route, where: "!has(route.pod) && route.table == 'main' && route.destination == '0.0.0.0/0' && route.linkdown"}
        unless_seen:
          other: {fact: host.route, join: {node: route.node}, where: "other.destination == '0.0.0.0/0' && !other.linkdown"}
        summary: "{route.device}, which carries the default route of {route.node ?? the node}, has no carrier."
      - confidence: likely
        match:
          link: {fact: host.link, where: "!has(link.pod) && link.up && !link.carrier && link.name.matches('^(en|eth|em|bond)')"}
          own: {fact: node.address.primary, join: {node: link.node}, where: own.device == link.name}
        unless_seen:
          ready: {fact: k8s.node.ready, where: ready.name == link.node}
          other: {fact: host.route, join: {node: link.node}, where: "other.destination == '0.0.0.0/0' && other.device != link.name"}
        summary: "{link.name}, which holds {own.ip}, has no carrier."
      - confidence: likely
        match:
          lost: {fact: kernel.link_lost, printed_by: [kernel], where: "lost.pasted && lost.text.contains('active interface')"}
        unless_seen:
          up: &up {fact: host.link, join: {node: lost.node}, where: up.name == lost.device && up.carrier}
        summary: The bond {lost.device} on {lost.node ?? the node} has no working member.
      - confidence: likely
        match:
          regained: {fact: kernel.link_regained, printed_by: [kernel], where: regained.pasted && regained.count > 1}
          lost: {fact: kernel.link_lost, past: true, join: {path: regained.path, device: regained.device}, where: lost.count > 2}
        summary: "{lost.device} on {lost.node ?? the node} has lost its carrier {lost.count} times."
      - confidence: possible
        weight: 5
        match:
          lost: {fact: kernel.link_lost, printed_by: [kernel], where: lost.pasted}
        unless_seen:
          up: *up
        summary: "{lost.device} on {lost.node ?? the node} has lost its carrier."
      - confidence: likely
        match:
          link: {fact: host.link, where: "link.pasted && !has(link.pod) && link.up && !link.carrier && link.name.matches('^(en|eth|em|bond)') && link.text.contains('NO-CARRIER')"}
          lost: symptom.of_node
        unless_seen:
          ready: {fact: k8s.node.ready, where: ready.name == link.node}
          other: {fact: host.link, join: {node: link.node}, where: "other.carrier && other.name.matches('^(en|eth|em|bond|wl|ib)')"}
          route: {fact: host.route, join: {node: link.node}, where: "route.destination == '0.0.0.0/0' && route.device != link.name"}
        summary: "{link.name} has no carrier, and no other uplink of {link.node ?? the node} is seen."
      - confidence: possible
        weight: 5
        match:
          link: {fact: host.link, where: "link.pasted && !has(link.pod) && link.text.contains('NO-CARRIER') && link.name.matches('^(en|eth|em|bond)')"}
        unless_seen:
          other: {fact: host.link, join: {node: link.node}, where: "other.carrier && other.name.matches('^(en|eth|em|bond|wl|ib)')"}
        summary: "{link.name} has no carrier."
      - confidence: likely
        match:
          regained: {fact: kernel.link_regained, printed_by: [kernel], where: regained.pasted}
          # A link goes down and up while it is configured, in the first seconds of a boot.
          lost: {fact: kernel.link_lost, past: true, join: {path: regained.path, device: regained.device}, where: "lost.count > 1 && !lost.text.matches('^.? *[0-9]{1,2}[.][0-9]{6}')"}
        unless_seen:
          boot: {fact: kernel.booted, past: true}
          other: {fact: symptom, where: "!other.id.matches('^(node|network|api|etcd|program|event)[.]')"}
        summary: "{lost.device} on {lost.node ?? the node} has lost its carrier {lost.count} times."
      - confidence: possible
        weight: 5
        match:
          told: {fact: host.carrier_loss_told, where: told.pasted}
        summary: "{told.device} on {told.node ?? the node} has lost its carrier."
    clues:
      - match:
          lost: {fact: kernel.link_lost, past: true, where: lost.count > 2 && lost.age < 900}
        weight: 8
        summary: "{lost.device} on {lost.node ?? a node} has lost its carrier {lost.count} times."
    next:
      - {command: ip -br link; grep . /sys/class/net/*/carrier_down_count, node: node, why: 'They show which link is down, and how often each has been.'}
    fix:
      - Mend or replace the cable, the transceiver or the switch's port. For a virtual machine, connect its adapter.
    links: ['https://docs.kernel.org/networking/operstates.html']
