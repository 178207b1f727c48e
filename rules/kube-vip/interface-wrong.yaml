format: 1
signals:
  - id: kube_vip.interface_missing
    patterns:
      - '(?<device>[\w.-]+) is not valid interface, reason: .{0,80}(?:Link not found|no such network interface)'
      - 'could not get link for interface .(?<device>[\w.-]*).: Link not found'
      - 'interface (?<device>\S+) for vrrp_instance \S+ doesn.t exist'
      - 'Non-existent interface specified in configuration'
    source: ['kube-vip/kube-vip pkg/kubevip/config_manager.go', 'kube-vip/kube-vip pkg/vip/address.go', 'acassen/keepalived keepalived/vrrp/vrrp_parser.c', 'acassen/keepalived keepalived/vrrp/vrrp_daemon.c']
rules:
  - id: kube-vip.interface-wrong
    kind: cause
    title: kube-vip or keepalived is told an interface that the node lacks
    about: >-
      The virtual address is put on the interface that the manifest or keepalived.conf names. One copied from a guide or
      from another machine may name an interface that has another name here. That node never holds the address. If the
      address is on an interface and does not answer, look at ARP instead.
    uses: [kube-vip|keepalived]
    afflicts: [kube-vip, keepalived]
    explains: [kubeadm.endpoint-unreachable, api.unreachable, service.address-silent]
    explains_in_subject: [pod.crash-loop]
    proofs:
      - confidence: likely
        match:
          missing: kube_vip.interface_missing
        summary: "{missing.node ?? A node} has no {missing.device ?? such interface} to put the virtual address on."
      - confidence: likely
        risk_without_harm: true
        match:
          vip: {fact: k8s.container, where: "vip.env['vip_interface'] != '' && !vip.template && has(vip.node)"}
        absent:
          link: {fact: host.link, join: {node: vip.node}, where: "link.name == vip.env['vip_interface']"}
        summary: "kube-vip is set to {vip.env['vip_interface']}, which {vip.node} does not have."
      - confidence: likely
        match:
          error: {fact: failure, where: "error.message.matches('Link not found|no such network interface') && error.who.contains('kube-vip') && (error.fatal || error.pasted)"}
        summary: kube-vip on {error.node ?? a node} does not find its interface.
      - confidence: likely
        match:
          error: {fact: failure, where: "error.pasted && error.fatal && !has(error.pod) && error.message.matches('Link not found|no such network interface')"}
          vip: {fact: cluster.uses, where: vip.name == 'kube-vip'}
        unless_seen:
          addon: {fact: cluster.uses, where: "addon.role == 'cni' && !addon.mentioned_only"}
        summary: kube-vip does not find its interface.
      - confidence: likely
        match:
          vip: {fact: k8s.container, where: "vip.pasted && vip.env['vip_interface'].matches('^[a-z]')"}
          uplink: &uplink {fact: host.link, where: "uplink.pasted && !has(uplink.pod) && uplink.name.matches('^(e[nt]|bond|wl)')"}
          report: paste.report
        unless_seen:
          link: {fact: host.link, where: "link.name == vip.env['vip_interface']"}
        summary: "kube-vip is set to {vip.env['vip_interface']}, and the node shows {uplink.name} and no such interface."
      - confidence: likely
        match:
          name: {fact: paste.setting, where: "name.value == 'vip_interface' || name.key == 'vip_interface'"}
          set: {fact: paste.setting, where: "set.line == (name.key == 'vip_interface' ? name.line : name.line + 1) && set.key in ['value', 'vip_interface'] && set.value.matches('^[a-z]')"}
          uplink: *uplink
        unless_seen:
          link: {fact: host.link, where: link.name == set.value}
        summary: kube-vip is set to {set.value}, and the node shows {uplink.name} and no such interface.
        nodes: [uplink.node]
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          product: {fact: cluster.uses, where: "product.name in ['kube-vip', 'keepalived']"}
        summary: Nothing shows that kube-vip or keepalived is in use.
    next:
      - {command: ip -br addr, node: node, why: It shows which interface is on the virtual address's network.}
    fix:
      - Name that node's own interface in `vip_interface` or in keepalived.conf. Without `vip_interface`, kube-vip takes the one with the default route.
    links: ['https://kube-vip.io/docs/installation/flags/']
