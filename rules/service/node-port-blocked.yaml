format: 1
signals:
  - id: kernel.node_port_blocked
    unchecked: true
    patterns: ['(?:UFW BLOCK|_REJECT|_DROP)\]?:? ?"?IN=.{0,160}SRC=(?<source>%{IP}) .{0,160}PROTO=TCP SPT=\d+ DPT=(?<port>3[0-2]\d{3}) .{0,60}RES=\S+ SYN ']
    fields: {source: address, port: int}
rules:
  - id: service.node-port-blocked
    kind: cause
    title: A firewall closes the node ports
    about: >-
      Security groups and firewalls in front of the nodes do not open 30000-32767 by themselves. The port
      then answers on the node and times out from elsewhere, on every node alike. Under the Local traffic
      policy only nodes without a pod fail, and a Service without endpoints refuses at once.
    frequency: rare
    explains: [network.node-unreachable, network.connection-timeout]
    proofs:
      - confidence: likely
        match:
          outside: probe.request.node_port_lost
          inside: {fact: probe.request, join: {port: outside.port}, where: "inside.outcome == 'answered' && (inside.host == outside.host || inside.host in ['localhost', '127.0.0.1'] || inside.ip.isPrivate() && !outside.ip.isPrivate())"}
        # From another node of the cluster, the same is seen when pods do not reach each other.
        where: "!outside.ip.isPrivate()"
        unless_seen: &not_local
          local: k8s.service.local_traffic
        summary: Port {outside.port} answers at {inside.host}, and not at the public address {outside.host}.
        nodes: []
      - confidence: likely
        match:
          logged: kernel.node_port_blocked
          request: {fact: probe.request.node_port_lost, join: {port: logged.port}}
        summary: The firewall on {logged.node ?? a node} logs that it blocks port {logged.port} from {logged.source}.
      - confidence: possible
        weight: 6
        match:
          outside: probe.request.node_port_lost
        unless_seen:
          local: k8s.service.local_traffic
          elsewhere: {fact: probe.request, join: {port: outside.port}, where: "elsewhere.outcome == 'answered' && elsewhere.ip != outside.ip && !elsewhere.ip.isLoopback() && outside.ip.isPrivate()"}
          pods: {fact: symptom, where: "pods.id in ['network.pod-unreachable', 'service.timeout']"}
        summary: A connection to the node port {outside.port} at {outside.host} gets no answer.
        nodes: []
      - confidence: likely
        match:
          outside: probe.request.to_node_port
          front: {fact: firewall.frontend, where: "front.pasted && front.active && front.incoming.orValue('deny') != 'allow' && !front.open_ports.exists(p, p.matches('^3[0-2][0-9]{3}[-:]|nodeport') || p.startsWith(string(outside.port)))"}
          inside: {fact: probe.request, join: {port: outside.port}, where: "inside.outcome == 'answered' && (inside.host == outside.host || inside.host in ['localhost', '127.0.0.1'])"}
        where: outside.outcome != 'refused'
        unless_seen: *not_local
        summary: Port {outside.port} answers on the node and not from outside, and {front.name} does not open it.
        nodes: [front.node]
      - confidence: likely
        match:
          rule: &dropping {fact: firewall.rule, where: "rule.action in ['drop', 'reject'] && rule.owner != 'kube-proxy' && rule.packets.orValue(1) > 0 && rule.text.matches(r'\\b30000[:-]32767\\b') && !rule.text.contains('!')"}
          outside: probe.request.to_node_port
        summary: &dropped A rule in chain {rule.chain} on {rule.node ?? a node} stops packets to the node ports.
      - confidence: likely
        match:
          outside: probe.request.to_node_port
          rule: {fact: firewall.rule, where: "rule.action in ['drop', 'reject'] && rule.owner != 'kube-proxy' && rule.packets.orValue(1) > 0 && outside.port in rule.ports"}
        summary: A rule in chain {rule.chain} on {rule.node ?? a node} stops packets to port {outside.port}.
        nodes: [rule.node]
      - confidence: likely
        match:
          logged: {fact: kernel.node_port_blocked, where: logged.pasted}
          port: {fact: k8s.service_port, join: {node_port: logged.port}, where: has(port.node_port)}
        summary: The firewall on {logged.node ?? a node} logs that it blocks port {logged.port}, the node port of {port.service}.
      - confidence: possible
        weight: 8
        match: {rule: *dropping, report: paste.report}
        where: rule.pasted
        summary: *dropped
      - confidence: possible
        weight: 8
        match:
          logged: {fact: kernel.node_port_blocked, where: logged.pasted}
          report: paste.report
        summary: The firewall on {logged.node ?? a node} logs that it blocks port {logged.port} from {logged.source}.
      - confidence: possible
        weight: 5
        match:
          dial: {fact: failure, where: "dial.pasted && dial.port >= 30000 && dial.port <= 32767 && dial.text.matches('(?i)time(d )?out|no route to host')"}
        unless_seen: *not_local
        summary: A connection to the node port {dial.port} gets no answer.
        nodes: []
    clues:
      - weight: -4
        match:
          other: symptom
        summary: No node port is seen to fail from outside alone.
    next:
      - {command: 'tcpdump -ni any -c 10 tcp port {outside.port}', node: node, why: 'If nothing shows while the client tries, the filter is in front of the node.'}
    fix:
      - Allow {outside.port ?? the node port}, or the range 30000-32767, from the clients to the nodes, in security groups and in the nodes' own firewalls.
    links: [https://kubernetes.io/docs/reference/networking/ports-and-protocols/]
