format: 1
signals:
  - id: ovs.local_socket_dead
    patterns:
      - 'db\.sock: database connection failed \((?<reason>No such file or directory|Connection refused)'
      - 'openvswitch/db\.sock: connection attempt failed \((?<reason>No such file or directory|Connection refused)'
      - 'br-int\.mgmt: (?:connection failed|failed to connect to socket) \((?<reason>Connection refused)'
      - 'dial unix \S*openvswitch/db\.sock: connect: (?<reason>no such file or directory|connection refused)'
    cleared_by: [ovs.local_socket_connected]
    source: [openvswitch/ovs utilities/ovs-vsctl.c, openvswitch/ovs lib/reconnect.c, openvswitch/ovs lib/rconn.c, openvswitch/ovs utilities/ovs-ofctl.c, binary kubelet 1.34.3]
  - id: ovs.local_socket_connected
    patterns: ['db\.sock: connected', 'br-int\.mgmt: connected']
    source: [openvswitch/ovs lib/reconnect.c, openvswitch/ovs lib/rconn.c]
rules:
  - id: ovn.switch-daemon-down
    kind: cause
    title: Open vSwitch is not running on a node
    about: >-
      OVN and Antrea program the node through ovsdb-server and ovs-vswitchd. If those are down, no pod can be attached, and
      a node whose address is on a bridge is cut off. "Permission denied" on the same socket only means that the command
      needs root. A missing `openvswitch` module keeps the daemons from starting.
    frequency: rare
    uses: [ovn|antrea]
    afflicts: [ovn, ovs, antrea]
    explains_on_node: [cni.agent-down, cni.not-ready, pod.sandbox-failing, ovn.gateway-bridge-failed, ovn.controller-disconnected]
    explains_in_subject: [pod.crash-loop, host.unit-failing]
    proofs:
      - confidence: likely
        match:
          call: {fact: ovs.local_socket_dead, printed_by: [ovn, ovs, antrea, openvswitch, kubelet, containerd, crio, docker, multus], where: call.pasted || call.count >= 5}
        summary: "Nothing answers at Open vSwitch's socket on {call.node ?? a node}: {call.reason}."
      - confidence: likely
        risk_without_harm: true
        match:
          unit: &unit {fact: host.service.failing, where: "unit.name.matches('^(ovsdb-server|ovs-vswitchd|openvswitch)')"}
        summary: &summary The unit {unit.name} on {unit.node ?? a node} has failed.
      - confidence: likely
        match: {unit: *unit, report: paste.report}
        where: "unit.pasted"
        summary: *summary
    ruled_out:
      - match: {failure: symptom}
        unless_seen:
          user: {fact: cluster.uses, where: "user.name in ['ovn', 'antrea']"}
        summary: Nothing shows Open vSwitch.
    next:
      - {command: systemctl status ovsdb-server ovs-vswitchd, node: node, why: "Where they run in a pod, read that pod's log."}
    fix:
      - Mend what their logs name, start both daemons, and restart the add-on's pod on the node.
    links: ['https://github.com/openvswitch/ovs/blob/main/utilities/ovs-vsctl.c']
