format: 1
rules:
  - id: aws.veth-mac-rewritten
    kind: cause
    title: udev changes a veth's MAC address after the plugin pinned it in the pod
    about: >-
      The AWS VPC CNI gives each pod a permanent neighbour entry for its gateway, 169.254.1.1, with the MAC address of
      the host's end. Under MACAddressPolicy=persistent, the default from Ubuntu 22.04 on, udev may change that address
      a moment later. Such a pod reaches nothing, while others on its node work.
    frequency: rare
    uses: [aws-vpc-cni]
    explains: [network.pod-unreachable, service.api-unreachable, service.timeout]
    proofs:
      - confidence: possible
        weight: 8
        match:
          pinned: &pinned {fact: host.neighbour, where: "pinned.ip == '169.254.1.1' && pinned.state == 'PERMANENT' && pinned.mac != 'ee:ee:ee:ee:ee:ee'"}
          veth: &veth {fact: host.link, join: {node: pinned.node}, where: "veth.name.matches('^eni[0-9a-f]{6,}$') && veth.mac != pinned.mac"}
        unless_seen: &unknown
          same: {fact: host.link, where: same.mac == pinned.mac}
        summary: A pod sends to {pinned.mac}, which no interface shown of its node has.
      - confidence: likely
        match:
          pinned: *pinned
          veth: *veth
          policy: &policy {fact: paste.setting, where: policy.key.endsWith('MACAddressPolicy') && policy.value == 'persistent'}
        unless_seen: *unknown
        summary: A pod sends to {pinned.mac}, {veth.name} has {veth.mac}, and udev is set to replace such addresses.
      - confidence: possible
        weight: 6
        match:
          pinned: *pinned
          policy: *policy
        unless_seen: *unknown
        summary: A pod's gateway is pinned to {pinned.mac}, and udev is set to replace such addresses.
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          pinned: {fact: host.neighbour, where: "pinned.ip == '169.254.1.1'"}
          os: {fact: cluster.uses, where: "os.name in ['ubuntu', 'debian', 'enterprise-linux']"}
        summary: Nothing shows an image whose udev sets MAC addresses.
      - match:
          open: symptom
        unless_seen:
          product: {fact: cluster.uses, where: "product.name in ['aws-vpc-cni']"}
          pinned: *pinned
        summary: Nothing shows that this add-on is in use.
    next:
      - {command: 'kubectl -n {namespace} exec {pod} -- ip neigh', why: It shows the address that was pinned.}
      - {command: ip -br link; grep -r MACAddressPolicy /etc/systemd/network /usr/lib/systemd/network, node: node, why: The pod's eni interface must have that address.}
    fix:
      - Copy 99-default.link to /etc/systemd/network, set `MACAddressPolicy=none` in it, and recreate the pods that fail.
    links: [https://github.com/aws/amazon-vpc-cni-k8s/blob/master/docs/troubleshooting.md]
