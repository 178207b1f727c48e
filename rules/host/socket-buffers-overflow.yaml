format: 1
signals:
  - id: kernel.syn_queue_full
    patterns: ['Possible SYN flooding on port (?:\S+:)?(?<port>\d+)\b[.,]? ?(?:Sending|Dropping|$)']
    fields: {port: int}
    source: [torvalds/linux net/ipv4/tcp_input.c]
rules:
  - id: host.socket-buffers-overflow
    kind: cause
    title: Listen queues or UDP buffers overflow
    about: >-
      The packets arrive, and the program does not take them in time. New connections then wait for a
      retransmission and datagrams are lost, only under load. The counters run from boot, and each pod has its own.
    frequency: rare
    explains: [network.connection-timeout, dns.slow]
    proofs:
      - confidence: likely
        match:
          full: {fact: kernel.syn_queue_full, printed_by: [kernel], where: full.pasted}
        summary: The queue of new connections to port {full.port} on {full.node ?? the node} has overflowed.
      - confidence: possible
        weight: 6
        match:
          counter: {fact: host.socket_overflow, where: counter.pasted && counter.times > 1000}
        summary: A {counter.what} was full {counter.times} times.
      - confidence: possible
        risk_without_harm: true
        match:
          udp: {fact: host.udp_counters, where: udp.overflowed > 10000 && udp.overflowed * 50 > udp.received}
        summary: "{udp.overflowed} UDP datagrams found a full buffer on {udp.node ?? the node}, against {udp.received} that were delivered."
      - confidence: likely
        match:
          counter: {fact: host.socket_overflow, where: counter.pasted && counter.times > 10000}
          asked: {fact: paste.command, where: "asked.line < counter.line && counter.line - asked.line < 6 && asked.text.matches('(?i)listen|overflow|buf|-su|-us')"}
          report: paste.report
        unless_seen:
          other: {fact: symptom, where: "!other.id.matches('timeout$|^dns.slow|^program.error')"}
        summary: A {counter.what} was full {counter.times} times.
    clues:
      - match:
          full: kernel.syn_queue_full
        weight: 6
        summary: The queue of new connections to port {full.port} has overflowed.
    next:
      - {command: nstat -az TcpExtListenOverflows UdpRcvbufErrors; ss -ltn, node: node, why: 'Run it twice, where the program runs. The counters must not grow.'}
    fix:
      - Give the program more replicas or CPU.
      - Raise its backlog together with `net.core.somaxconn` in its pod, or `net.core.rmem_default` and `net.core.rmem_max` on the node for UDP.
    links: ['https://docs.kernel.org/networking/ip-sysctl.html']
