format: 1
signals:
  - id: ovn.no_gateway_bridge
    patterns:
      - 'error looking up gw interface: "(?<device>[^"]+)"'
      - '(?i:bridge for interface failed for) (?<device>[\w.-]+):'
      - 'unable to find default gateway and none provided via config'
      - 'ovnkube\.go:\d+\] .{0,200}failed to get default gateway interface'
      - 'ovs-configuration\.service: Failed with result'
      - 'Failed to start .{0,30}Configures OVS with proper host networking'
      - 'ERROR: (?:Unable to find default gateway interface|configure-ovs exited with error)'
      - 'ERROR: Cannot bring up connection (?:ovs-\S+|br-ex\d?) after'
      - 'no bridge named (?<device>br-ex)\b'
    source:
      - openshift/machine-config-operator templates/common/_base/files/configure-ovs-network.yaml
      - ovn-org/ovn-kubernetes go-controller/pkg/node/helper_linux.go
      - ovn-org/ovn-kubernetes go-controller/pkg/node/gateway.go
      - ovn-org/ovn-kubernetes go-controller/pkg/node/gateway_init.go
    unchecked: true
rules:
  - id: ovn.gateway-bridge-failed
    kind: cause
    title: OVN's gateway bridge was not built on the node's uplink
    about: >-
      ovnkube needs the node's address and default route on an Open vSwitch bridge, br-ex. In OpenShift a unit moves them
      there at boot, and fails if the uplink has no default route or its profile cannot be copied. The node then lacks a CNI
      config, although the add-on is installed.
    frequency: rare
    uses: [ovn]
    afflicts: [ovn]
    explains_on_node: [cni.not-ready, cni.agent-down, cni.not-installed, node.not-ready]
    explains_in_subject: [pod.crash-loop, host.unit-failing]
    proofs:
      - confidence: likely
        match:
          failure: {fact: ovn.no_gateway_bridge, printed_by: [ovn, systemd, ovs]}
        summary: The gateway bridge {failure.device ?? br-ex} on {failure.node ?? a node} could not be set up.
      - confidence: likely
        match:
          unit: {fact: host.service.failing, where: unit.name.startsWith('ovs-configuration')}
        summary: The unit that builds br-ex on {unit.node ?? a node} has failed.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {ovn: cluster.uses.ovn}
        summary: Nothing shows OVN.
    next:
      - {command: journalctl -b -u ovs-configuration, node: node, why: Its last lines tell which step failed.}
      - {command: ip route show default, node: node, why: It must lead over the bridge.}
    fix:
      - Give the uplink a working profile with a default route, then drain and reboot the node.
    links: ['https://github.com/ovn-org/ovn-kubernetes/blob/master/go-controller/pkg/node/helper_linux.go']
