format: 1
signals:
  - id: kernel.nic_hung
    patterns:
      - '(?:(?<device>[\w.-]+)(?: \(\w+\))?: )?(?:NETDEV WATCHDOG: CPU: \d+: )?transmit queue \d+ timed out'
      - '(?<device>[\w.-]+): Detected (?:Hardware|Tx) Unit Hang'
      - 'vmxnet3 \S+ (?<device>\w+): tx hang'
      - '\b(?<device>(?:en|eth|em)\w+): (?:TX timeout (?:detected|on queue)|tx_timeout:? (?:VSI|recovery))'
    source: [torvalds/linux net/sched/sch_generic.c, torvalds/linux drivers/net/ethernet/intel/e1000e/netdev.c, torvalds/linux drivers/net/ethernet/intel/ixgbe/ixgbe_main.c]
    unchecked: true
rules:
  - id: host.nic-dropping
    kind: cause
    title: A network card or its driver loses packets
    about: >-
      A card that hangs sends nothing until its driver resets it. Full rings and damaged frames lose a share of
      all traffic. Counters run from boot, so small ones prove nothing, and "dropped" also counts frames of
      protocols that the host ignores.
    frequency: rare
    explains: [network.node-unreachable, network.transfer-stalls]
    explains_on_node: [node.not-ready, kubelet.not-running]
    proofs:
      - confidence: likely
        match:
          hang: {fact: kernel.nic_hung, printed_by: [kernel], where: hang.pasted || hang.count > 2 && hang.age < 900}
        summary: The card {hang.device ?? of the node} has stopped sending.
      - confidence: possible
        risk_without_harm: true
        match:
          link: {fact: host.link, where: "link.name.matches('^(en|eth|em)') && link.rx_errors > 1000 && link.rx_errors * 100 > link.rx_packets"}
        summary: "{link.name} on {link.node ?? the node} counts {link.rx_errors} errors in {link.rx_packets} received packets."
      - confidence: possible
        match:
          loss: {fact: host.nic_loss, where: loss.pasted && loss.frames > 10000}
        summary: "{loss.device} counts {loss.frames} under {loss.counter}."
      - confidence: likely
        match:
          loss: {fact: host.nic_loss, where: loss.pasted && loss.frames > 10000}
          total: {fact: host.nic_traffic, join: {node: loss.node, device: loss.device}, where: loss.frames * 100 > total.packets}
        summary: "{loss.device} counts {loss.frames} under {loss.counter}, against {total.packets} received packets."
      - confidence: likely
        match:
          link: {fact: host.link, where: "link.pasted && link.name.matches('^(en|eth|em)') && link.rx_errors > 10000 && link.rx_errors * 100 > link.rx_packets"}
          report: paste.report
        summary: "{link.name} on {link.node ?? the node} counts {link.rx_errors} errors in {link.rx_packets} received packets."
    next:
      - {command: 'ip -s link; ethtool -S <device>', node: node, why: Run it twice. Only counters that grow matter.}
    fix:
      - For a hang, update the driver and the firmware, and try `ethtool -K <device> tso off gso off` meanwhile.
      - For CRC errors, replace the cable or transceiver.
      - do: For missed frames, enlarge the receive ring. ethtool shows its limit with `--show-ring`, and sets `rx` with `--set-ring`.
        loses: the traffic on that link while it is reset, and perhaps open connections
    links: ['https://docs.kernel.org/networking/statistics.html']
