format: 1
views:
  - id: host.address.on_uplink
    about: A node's IPv4 address on an interface by which clients may come.
    fact: host.address
    where: "!has(it.pod) && it.ip.family() == 4 && it.device.matches('^(e[nt]|bond|br[0-9]|br-ex|vmbr|vlan|wl|wg|tailscale|zt|tun[0-9])')"
rules:
  - id: cilium.device-not-selected
    kind: cause
    title: Service traffic arrives on an interface where Cilium has no program
    about: >-
      When it replaces kube-proxy, Cilium serves node ports and load balancer addresses only on its `devices`.
      Requests that come in by another interface, such as a second card, a bridge or a VPN, are refused or lost,
      although they work from the node itself. Nothing is logged.
    frequency: occasional
    uses: [cilium]
    explains: [service.address-silent, network.node-unreachable, service.node-port-blocked]
    explains_in_subject: [network.connection-refused, network.connection-timeout]
    proofs:
      - confidence: likely
        match:
          status: cilium.status.replaces_proxy
          request: probe.request.to_node_port
          own: {fact: host.address, join: {node: status.node, ip: request.ip}, where: "own.device != 'lo' && !(own.device in status.devices.replace(',', ' ').split(' '))"}
        summary: The node port at {own.ip} is on {own.device}, which is not among Cilium's devices, {status.devices}.
      - confidence: possible
        match:
          failure: {fact: symptom, where: "failure.id in ['service.address-silent', 'network.node-unreachable']"}
          status: cilium.status.replaces_proxy
          own: {fact: host.address, join: {node: status.node}, where: "own.device.matches('^(e[nt]|bond|br[0-9]|vlan|wg|tailscale)') && own.ip.family() == 4 && !(own.device in status.devices.replace(',', ' ').split(' '))"}
        summary: "{own.device} holds {own.ip}, and is not among Cilium's devices, {status.devices}."
      - confidence: likely
        match:
          status: &listed {fact: cilium.status, where: "has(status.devices) && status.replacement.orValue('true') != 'false'"}
          request: probe.request.to_node_port
          own: {fact: host.address.on_uplink, join: {ip: request.ip}, where: "!(own.device in status.devices.replace(',', ' ').split(' '))"}
        where: status.pasted
        summary: The node port at {own.ip} is on {own.device}, which is not among Cilium's devices, {status.devices}.
      - confidence: likely
        match:
          set: &set {fact: config.setting, where: "set.product == 'cilium' && set.key == 'devices' && set.value.matches('^[a-z][a-z0-9.+, -]*$')"}
          request: probe.request.to_node_port
          own: {fact: host.address.on_uplink, join: {ip: request.ip}}
        unless_seen: &uncovered
          kept: config.setting.cilium_keeps_proxy
          covered: {fact: config.setting, where: "covered.key == 'devices' && covered.value.replace(',', ' ').split(' ').exists(d, d == own.device || d.endsWith('+') && own.device.startsWith(d.replace('+', '')))"}
        summary: &omitted "{own.device} holds {own.ip}, and Cilium's devices are limited to {set.value}."
      - confidence: likely
        match:
          set: &picked {fact: paste.setting, where: "set.key == 'devices' && set.value.matches('^[a-z][a-z0-9.+, -]*$')"}
          replaced: paste.setting.cilium_replaces_proxy
          request: probe.request.to_node_port
          own: {fact: host.address.on_uplink, join: {ip: request.ip}}
        where: &unnamed "!set.text.contains(own.device) && !set.text.contains('+')"
        summary: *omitted
      - confidence: possible
        weight: 7
        match:
          status: *listed
          own: {fact: host.address.on_uplink, join: {node: status.node}, where: "own.pasted && !(own.device in status.devices.replace(',', ' ').split(' '))"}
          report: paste.report
        unless_seen: {elsewhere: symptom.not_of_traffic}
        summary: "{own.device} holds {own.ip}, and is not among Cilium's devices, {status.devices}."
      - confidence: possible
        weight: 7
        match: {set: *set, own: host.address.on_uplink, report: paste.report}
        where: own.pasted
        unless_seen: *uncovered
        summary: *omitted
      - confidence: possible
        weight: 7
        match: {set: *picked, cilium: cluster.uses.cilium, own: host.address.on_uplink}
        where: *unnamed
        summary: *omitted
    clues:
      - match:
          set: {fact: config.setting, where: "set.product == 'cilium' && set.key == 'devices'"}
        summary: Cilium's devices are limited to {set.value}.
    ruled_out:
      - match: {kept: config.setting.cilium_keeps_proxy}
        summary: Cilium leaves Services to kube-proxy.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} exec ds/cilium -- cilium-dbg status | grep KubeProxyReplacement', why: It lists the devices in use.}
      - {command: ip -br addr, node: node, why: It shows the interface that clients reach.}
    fix:
      - Add that interface to the Helm value `devices`, and restart the agents.
    links: ['https://docs.cilium.io/en/stable/network/kubernetes/kubeproxy-free/']
