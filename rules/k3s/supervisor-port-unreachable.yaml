format: 1
signals:
  - id: k3s.authority_not_fetched
    patterns:
      - 'failed to get CA certs(?:(?:: (?:Get )?| at )"?https://(?<target>[^/ ]+)/cacerts|: .{0,40}>$|: (?:Get|dial|read|EOF|context))'
      - 'Get "https://(?<target>[^/ ]+:(?:9345|6443|6444))/cacerts": '
    source: [k3s-io/k3s pkg/clientaccess/token.go]
    cleared_by: [kubelet.started, k3s.agent_running]
  - id: k3s.agent_running
    patterns: ['(?:k3s|rke2) agent is up and running', 'Running kubelet --']
    unchecked: true
rules:
  - id: k3s.supervisor-port-unreachable
    kind: cause
    title: A k3s or RKE2 node cannot reach the server's registration port
    about: >-
      A joining node first fetches the cluster's authority from the server, on port 6443 for k3s and 9345 for RKE2.
      An agent does so through its own balancer, so the error names 127.0.0.1:6444 and hides the real address. The
      URL is wrong, a filter is in the way, or the server is down. A wrong token is refused only after this step.
    frequency: very-common
    uses: [k3s|rke2]
    explains_on_node: [node.not-ready, kubelet.not-running, api.unreachable, network.connection-timeout, network.connection-refused, network.node-unreachable]
    proofs:
      - confidence: likely
        match:
          fetch: {fact: k3s.authority_not_fetched, printed_by: [k3s, rke2], where: "(fetch.pasted || fetch.count > 5) && !fetch.text.matches('x509|proxyconnect')"}
        unless_seen:
          token: k3s.token_refused
          password: k3s.node_password_refused
          etcd: symptom.etcd.unhealthy
        summary: "{fetch.node ?? The node} gets no answer from its server's registration port when it asks {fetch.target ?? it} for the cluster's authority."
      - confidence: likely
        risk_without_harm: true
        match:
          url: {fact: config.setting, where: "url.product == 'rke2' && url.key == 'server' && url.value.endsWith(':6443')"}
        summary: RKE2 is told to register at {url.value}, and registers on port 9345.
      - confidence: likely
        match:
          probe: {fact: probe.request.not_connected, where: probe.pasted && probe.port == 9345}
        unless_seen:
          etcd: symptom.etcd.unhealthy
          down: {fact: host.service.failing, where: down.name == 'rke2-server'}
          answered: {fact: probe.request, where: "answered.port == 9345 && answered.line > probe.line && answered.host == probe.host && answered.outcome == 'answered'"}
        summary: "{probe.host} cannot be reached on port 9345, where RKE2's nodes register."
      - confidence: possible
        weight: 8
        match:
          dial: &dial {fact: failure, where: "dial.pasted && dial.port == 9345 && dial.message.contains('dial tcp') && !dial.ip.isLoopback()"}
        summary: "{dial.node ?? A node} gets no connection to {dial.target}, where RKE2's nodes register."
      - confidence: possible
        weight: 4
        match:
          url: &portless {fact: config.setting, where: "url.pasted && url.product == 'rke2' && url.key == 'server' && !url.value.matches(':9345|[<$]')"}
        summary: RKE2 is told to register at {url.value}, and registers on port 9345 unless a balancer maps it.
      - confidence: likely
        match:
          url: {fact: config.setting, where: "url.pasted && url.product == 'rke2' && url.key == 'server' && url.value.matches(':6443/?$')"}
          report: paste.report
        summary: RKE2 is told to register at {url.value}, and registers on port 9345.
    clues:
      - weight: -7
        match:
          failing: symptom
        unless_seen:
          own: k3s.authority_not_fetched
          dial: *dial
          url: *portless
        summary: Its own message is not seen.
    next:
      - {command: 'curl -ks -m 5 https://<server>:6443/ping', not_for: [rke2], node: node, why: The server of k3s answers pong.}
      - {command: 'curl -ks -m 5 https://<server>:9345/ping', not_for: [k3s], node: node, why: The server of RKE2 answers pong.}
    fix:
      - Set `server` to the https URL of a running server, with port 6443 for k3s or 9345 for RKE2. Open that port in firewalls, security groups and any balancer, and keep the address out of a proxy.
    links: [https://docs.rke2.io/install/requirements]
