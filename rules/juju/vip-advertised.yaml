format: 1
rules:
  - id: juju.vip-advertised
    kind: cause
    title: A virtual address is taken for a unit's own
    about: >-
      Pacemaker and keepalived add a virtual address to the interface of whichever unit holds it. Some Juju
      versions sort it ahead of the real address, so the charm listens on it or gives it to its peers, and
      breaks when it moves. Both addresses are in one subnet, so no binding can separate them.
    uses: [juju]
    frequency: rare
    explains: [juju.unit-stuck, juju.hook-failing]
    proofs:
      - confidence: likely
        match:
          virtual: {fact: juju.bind_address, where: virtual.position == 0 && virtual.cidr.prefixLength() == 32 && virtual.ip.family() == 4}
          real:
            fact: juju.bind_address
            join: {path: virtual.path, unit: virtual.unit}
            where: real.position > 0 && real.cidr.prefixLength() < 32 && real.cidr.containsIP(virtual.ip) && real.ip != virtual.ip
        summary: network-get puts the virtual address {virtual.cidr} ahead of {real.ip}, the real address of {virtual.unit ?? the unit}.
      - confidence: possible
        weight: 6
        match:
          answer: juju.network
          virtual: {fact: host.address, join: {ip: answer.ingress}, where: virtual.position > 0 && !virtual.dynamic}
        summary: The unit's ingress address, {answer.ingress}, is a secondary address of {virtual.device}.
      - confidence: possible
        match:
          first: {fact: juju.bind_address, where: first.position == 0 && first.pasted}
          real:
            fact: juju.bind_address
            join: {path: first.path, unit: first.unit, device: first.device}
            where: real.position > 0 && real.ip != first.ip && real.ip.family() == 4 && real.cidr.containsIP(first.ip)
        summary: network-get lists {first.ip} and {real.ip} on one interface, and the first may be a virtual address.
    next:
      - command: ip addr show
        why: On the unit, a virtual address is a /32 or is marked `secondary`.
    fix:
      - Upgrade Juju or refresh the charm to a version that skips secondary addresses. Until then, choose a virtual address that sorts after {real.ip ?? the units' own}.
    links: [https://documentation.ubuntu.com/juju/latest/reference/space]
