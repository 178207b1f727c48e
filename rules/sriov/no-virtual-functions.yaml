format: 1
signals:
  - id: sriov.pool_empty
    patterns: ['no devices in device pool, skipping creating resource server for (?<pool>[\w.-]+)']
    lasting: true
    source: ['k8snetworkplumbingwg/sriov-network-device-plugin cmd/sriovdp/manager.go']
  - id: sriov.none_allocatable
    patterns: ['^"?(?<resource>(?:intel\.com|openshift\.io|mellanox\.com|nvidia\.com)/[\w.-]*(?:sriov|netdevice|dpdk|vfio|_vf|mlnx)[\w.-]*)"?: "?0"?,?$']
    source: ['k8snetworkplumbingwg/sriov-network-device-plugin README.md']
rules:
  - id: sriov.no-virtual-functions
    kind: cause
    title: The node offers no SR-IOV devices to schedule on
    about: >-
      The device plugin offers the functions that exist when it starts and that fit its selectors. It finds none if they
      were never made, were lost at a reboot, or have another driver or device id than the selectors name. An empty pool
      is normal on a node without that card. Where all functions are merely in use, the node's allocatable figure is
      above zero.
    uses: [sriov]
    explains: [pod.pending, scheduling.insufficient-resources]
    proofs:
      - confidence: likely
        match:
          empty: sriov.pool_empty
          refusal: {fact: scheduler.no_node_fits, where: "refusal.reasons.contains('Insufficient ') && refusal.reasons.contains('/' + empty.pool)"}
        summary: A pod waits for {empty.pool}, for which the device plugin on {empty.node ?? a node} finds no device.
      - confidence: possible
        weight: 8
        match:
          empty: {fact: sriov.pool_empty, where: empty.pasted}
        summary: The device plugin on {empty.node ?? a node} finds no device for {empty.pool}.
      - confidence: possible
        weight: 6
        match:
          refusal: &wanted {fact: scheduler.no_node_fits, where: "refusal.reasons.matches('(?i)Insufficient [^ ,]+/[^ ,]*(sriov|netdevice|dpdk|vfio|_vf|mlnx)')"}
        summary: No node has a free {refusal.reasons.find('Insufficient ([^ ,]+/[^ ,]+)')}.
        nodes: []
      - confidence: likely
        match:
          empty: {fact: sriov.pool_empty, where: empty.pasted}
          report: paste.report
        unless_seen:
          elsewhere: {fact: symptom.not_of_traffic, where: "elsewhere.id != 'pod.pending'"}
          other: {fact: scheduler.no_node_fits, where: "!other.reasons.contains(empty.pool)"}
        summary: The device plugin on {empty.node ?? a node} finds no device for {empty.pool}.
      - confidence: likely
        match:
          made: {fact: sriov.functions, where: made.number == 0 && made.pasted}
          refusal: {fact: scheduler.no_node_fits, where: "refusal.reasons.matches('Insufficient [^ ,]+/') && !refusal.reasons.contains('/gpu')"}
        unless_seen:
          other: {fact: sriov.functions, where: other.number > 0}
        summary: No node has a free {refusal.reasons.find('Insufficient ([^ ,]+/[^ ,]+)')}, and {made.device} has no virtual functions.
      - confidence: likely
        match:
          offer: {fact: sriov.offer, where: offer.number == 0}
          refusal: {fact: scheduler.no_node_fits, where: "refusal.reasons.contains('Insufficient ' + offer.resource)"}
        unless_seen:
          other: {fact: sriov.offer, where: other.resource == offer.resource && other.number > 0}
        summary: A pod waits for {offer.resource}, of which {offer.name} offers none.
      - confidence: likely
        match:
          shown: {fact: sriov.none_allocatable, where: shown.pasted}
          refusal: {fact: scheduler.no_node_fits, where: "refusal.reasons.contains('Insufficient ' + shown.resource)"}
        summary: A pod waits for {shown.resource}, of which a node offers none.
        nodes: []
      - confidence: possible
        weight: 7
        match:
          made: {fact: sriov.functions, where: made.number == 0 && made.pasted}
          report: paste.report
        summary: "{made.device} has no virtual functions."
    clues:
      - weight: 8
        match:
          made: {fact: sriov.functions, where: made.number == 0 && made.pasted}
        summary: "{made.device} has no virtual functions."
    ruled_out:
      - match:
          other: {fact: scheduler.no_node_fits, where: "!other.reasons.matches('Insufficient [^ ,]+/')"}
        summary: The scheduler gives other reasons.
    next:
      - {command: grep . /sys/class/net/*/device/sriov_numvfs; lspci -nnk | grep -A 2 'Virtual Function', node: node, why: It shows the functions with the ids and drivers that selectors must name.}
    fix:
      - Turn on SR-IOV and the IOMMU, and have the functions made at every boot. Make the plugin's selectors fit them, and restart the plugin.
    links: [https://github.com/k8snetworkplumbingwg/sriov-network-device-plugin/blob/master/README.md]
