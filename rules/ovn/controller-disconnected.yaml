format: 1
signals:
  - id: ovn.southbound_unreachable
    patterns: ['(?<server>(?:ssl|tcp):\S+:[69]642|unix:\S*ovnsb_db\.sock): connection attempt (?:failed \((?<reason>[^)]+)\)|timed out)']
    cleared_by: [ovn.southbound_connected]
    source: [openvswitch/ovs lib/reconnect.c]
  - id: ovn.southbound_connected
    patterns: ['642: connected', 'ovnsb_db\.sock: connected']
    source: [openvswitch/ovs lib/reconnect.c]
  - id: ovn.port_not_bound
    patterns: ['(?:timed out|deadline exceeded) waiting for OVS port binding', 'ovs interface \S+ is not ready after']
    source: [ovn-org/ovn-kubernetes go-controller/pkg/cni/ovs.go, kubeovn/kube-ovn pkg/daemon/ovs_linux.go]
facts:
  - id: ovn.controller_status
    about: Whether ovn-controller says that it is connected to the southbound database.
    from: {command: [ovn-appctl ..., ovs-appctl ...], holds: '^(not )?connected$', rows: '^(?<state>(?:not )?connected)$'}
    beside: [ovsdb.cluster]
    lists: false
    samples:
      - {command: ovn-appctl -t ovn-controller connection-status, text: not connected, facts: [{state: not connected}]}
rules:
  - id: ovn.controller-disconnected
    kind: cause
    title: ovn-controller on a node cannot reach the southbound database
    about: >-
      Each node's ovn-controller reads from that database what to program. Cut off from it, the node keeps its old flows, and
      new pods there time out waiting for their port. If every node fails, look at the database. A controller that is only
      overloaded gives the same timeout, with no failed connections.
    frequency: occasional
    uses: [ovn]
    explains_on_node: [pod.sandbox-failing, ovn.kube-ovn-gateway-unreachable]
    proofs:
      - confidence: likely
        match:
          dial: {fact: ovn.southbound_unreachable, printed_by: [ovn, ovs], where: dial.pasted || dial.count >= 3}
        where: "!dial.component.orValue('').contains('northd')"
        summary: "ovn-controller on {dial.node ?? a node} cannot connect to {dial.server}: {dial.reason ?? it times out}."
      - confidence: possible
        weight: 6
        match: {wait: ovn.port_not_bound}
        summary: A new pod on {wait.node ?? a node} waits in vain for ovn-controller to bind its port.
      - confidence: likely
        match:
          own: {fact: ovn.controller_status, where: "own.state == 'not connected'"}
        summary: ovn-controller on {own.node ?? a node} says that it is not connected to the southbound database.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {ovn: cluster.uses.ovn, wait: ovn.port_not_bound}
        summary: Nothing shows OVN.
    next:
      - {command: ovn-appctl -t ovn-controller connection-status, why: "In the node's ovn-controller container, it must say connected."}
      - {command: 'ovs-vsctl get Open_vSwitch . external_ids:ovn-remote', node: node, why: It shows the addresses that it dials.}
    fix:
      - Open the database's port, 6642 or 9642, to every node, or correct `ovn-remote`. Then restart the node's OVN pod.
    links: ['https://github.com/openshift/runbooks/blob/master/alerts/cluster-network-operator/OVNKubernetesControllerDisconnectedSouthboundDatabase.md']
