format: 1
signals:
  - id: keepalived.master
    patterns: ['\((?<instance>[\w.-]+)\):? Entering MASTER STATE']
    lasting: true
    cleared_by: [keepalived.stepped_down]
    source: &source ['acassen/keepalived keepalived/vrrp/vrrp.c']
  - id: keepalived.stepped_down
    patterns: ['\((?<instance>[\w.-]+)\):? Entering (?:BACKUP|FAULT) STATE']
    source: *source
  - id: keepalived.advert_rejected
    patterns: ['\([\w.-]+\):? received an invalid passwd', 'ip address associated with VRID \d+ not present in ']
    source: *source
  - id: keepalived.stopped
    patterns:
      - 'Stopped Keepalived '
      - '\([\w.-]+\):? sent 0 priority'
    source: [acassen/keepalived keepalived/vrrp/vrrp.c]
    unchecked: true
rules:
  - id: lb.vrrp-split-brain
    kind: cause
    title: Several keepalived nodes hold the virtual address
    about: >-
      A backup takes the address when it hears no adverts. If a firewall or the cloud drops IP protocol 112 or
      multicast, or the nodes differ in router id or password, each becomes master and stays so. Connections then go to
      one or the other, and break. In a plain failover the former master logs that it steps down, or has stopped.
    uses: [keepalived]
    explains: [api.unreachable, host.duplicate-address, kubeadm.endpoint-unreachable]
    proofs:
      - confidence: likely
        risk_without_harm: true
        match:
          one: keepalived.master
          other: {fact: keepalived.master, join: {instance: one.instance}, where: other.node > one.node}
          held: {fact: host.address, where: held.node == one.node && held.address_scope.orValue('global') == 'global' && held.position > 0}
          twin: {fact: host.address, join: {ip: held.ip}, where: "twin.node == other.node && !twin.device.matches('^(kube-|lo$|docker|nodelocal|virbr)')"}
        summary: "{one.node} and {other.node} are both master of {one.instance}, and both hold {held.ip}."
        nodes: [one.node, other.node]
      - confidence: likely
        match:
          one: {fact: keepalived.master, where: one.pasted}
          other: {fact: keepalived.master, join: {instance: one.instance}, where: "other.node > one.node && other.text.find('[0-9]{2}:[0-9]{2}') == one.text.find('[0-9]{2}:[0-9]{2}')"}
        unless_seen:
          stopped: {fact: keepalived.stopped, past: true}
          yielded: {fact: keepalived.stepped_down, past: true, where: yielded.node == one.node && yielded.line > one.line || yielded.node == other.node && yielded.line > other.line}
        summary: "{one.node} and {other.node} became master of {one.instance} within a minute, and neither steps down."
        nodes: [one.node, other.node]
      - confidence: likely
        match:
          vrrp: {fact: cluster.uses, where: vrrp.name == 'keepalived'}
          held: {fact: host.address, where: "held.pasted && held.position > 0 && held.ip.family() == 4 && !held.device.matches('^(kube-|lo$|docker|nodelocal|virbr)')"}
          twin: {fact: host.address, join: {ip: held.ip}, where: twin.node > held.node && twin.position > 0}
        summary: "{held.node} and {twin.node} both hold {held.ip} beside their own addresses."
        nodes: [held.node, twin.node]
      - confidence: possible
        weight: 8
        match:
          one: {fact: keepalived.master, where: one.pasted}
          other: {fact: keepalived.master, join: {instance: one.instance}, where: other.node > one.node}
        summary: "{one.node} and {other.node} both became master of {one.instance}, and neither is seen to step down."
        nodes: [one.node, other.node]
      - confidence: possible
        weight: 6
        match:
          advert: {fact: keepalived.advert_rejected, where: advert.pasted}
        summary: keepalived on {advert.node ?? a node} rejects another's adverts.
      - confidence: possible
        match:
          again: {fact: keepalived.master, where: again.pasted && again.count > 1}
        unless_seen:
          yielded: {fact: keepalived.stepped_down, past: true}
        summary: "{again.instance} gets a master {again.count} times, and none is seen to step down."
        nodes: []
    next:
      - {command: ip -br addr, node: node, why: Only one node may have the virtual address.}
      - {command: timeout 20 tcpdump -ni any ip proto 112, node: node, why: Each node should see the adverts of one master only.}
    fix:
      - Allow IP protocol 112 between the nodes, or list them under `unicast_peer`. Give all the same `virtual_router_id` and password, and an id that no other cluster on the network has.
    links: [https://github.com/kubernetes/kubeadm/blob/main/docs/ha-considerations.md]
