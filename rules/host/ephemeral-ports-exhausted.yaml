format: 1
signals:
  - id: net.no_source_port
    patterns:
      - 'dial (?:tcp|udp)4? (?<target>\d+\.[\dx.]+):\d+: connect: cannot assign requested address'
      - 'connect\(\) to (?<target>\d+\.[\dx.]+):\d+ failed \(99: (?:Cannot assign requested address|Address not available)'
      - 'dial (?:tcp|udp)4? [a-z<][^ \[]*:\d+: connect: cannot assign requested address'
      - 'connect EADDRNOTAVAIL (?<target>\d+\.[\dx.]+):\d+'
      - '(?:Immediate connect fail for|Failed to connect to) (?<target>\d+\.[\dx.]+)(?: port \d+[^:]*)?: Cannot assign requested address'
    fields: {target: address}
    source: [binary kubelet 1.34.3, nginx/nginx src/event/ngx_event_connect.c]
    unchecked: true
  - id: net.client_address_unavailable
    patterns:
      - 'Failed to establish a new connection: \[Errno 99\]'
      - 'NoRouteToHostException: (?:Cannot assign requested address|Address not available)'
    unchecked: true
rules:
  - id: host.ephemeral-ports-exhausted
    kind: cause
    title: No source port is free for new connections
    about: >-
      Each connection to one address and port needs a source port of its own, and holds it for a minute after it
      closes. A client that opens one for every request, or a narrow ip_local_port_range, uses them up. The same
      words on a bind, or towards an IPv6 address, mean that an address is missing.
    frequency: rare
    afflicts: [nginx, proxy]
    explains_in_subject: [pod.probe-failing]
    proofs:
      - confidence: likely
        match:
          dial: {fact: net.no_source_port, where: "(dial.pasted || dial.count > 5) && !dial.text.contains('localhost')"}
        summary: "{dial.pod ?? A client} finds no free source port for a connection to {dial.target ?? a server}."
      - confidence: possible
        weight: 6
        match:
          range: {fact: host.sysctl, where: "range.name == 'net.ipv4.ip_local_port_range' && int(range.value.find('([0-9]+)$')) - int(range.value.find('^([0-9]+)')) < 500"}
        risk_without_harm: true
        summary: The range of source ports is only {range.value}.
      - confidence: possible
        weight: 6
        match:
          unnamed: {fact: net.client_address_unavailable, where: "unnamed.pasted && !unnamed.text.matches('localhost|::1')"}
        summary: "{unnamed.pod ?? A client} gets no source address or port for a connection."
    next:
      - {command: ss -s; sysctl net.ipv4.ip_local_port_range, node: node, why: 'Run it where the client runs, and compare the sockets with the size of the range.'}
    fix:
      - Have the client keep connections open and reuse them, and widen `net.ipv4.ip_local_port_range` in its pod or on its node.
    links: ['https://docs.kernel.org/networking/ip-sysctl.html']
