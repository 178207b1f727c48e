format: 1
signals:
  - id: haproxy.backend_empty
    patterns: ['(?:backend|proxy) ''?(?<backend>[\w.-]*(?i:kube|k8s|k3s|rke2|talos|6443|api|master|control)[\w.-]*)''? has no server available']
    source: [haproxy/haproxy src/backend.c]
    cleared_by: [haproxy.server_up]
  - id: haproxy.server_up
    patterns: ['Server (?<backend>[\w.-]+)/\S+ is UP, reason']
    source: [haproxy/haproxy src/server.c, haproxy/haproxy src/check.c]
  - id: haproxy.check_refused
    patterns: ['Server (?<backend>[\w.-]+)/\S+ is DOWN, reason: (?<reason>Layer7 wrong status, code: 40[0-4]|Layer7 invalid response|Layer6 invalid response)']
    source: [haproxy/haproxy src/server.c, haproxy/haproxy src/check.c]
    cleared_by: [haproxy.server_up]
rules:
  - id: lb.api-backends-wrong
    kind: cause
    title: The API load balancer has no working backend
    about: >-
      HAProxy accepts the connection and closes it, so clients see EOF, while the API servers answer on their own
      addresses. Its config lists old addresses or ports, or its health check speaks plain HTTP or is refused for want
      of credentials. If the API servers are down, as they are before `kubeadm init`, the message only repeats that.
    uses: [haproxy]
    explains: [api.unreachable, kubeadm.endpoint-unreachable]
    proofs:
      - confidence: likely
        match:
          empty: haproxy.backend_empty
          check: {fact: haproxy.check_refused, join: {backend: empty.backend}}
        where: empty.backend.matches('(?i)kube|k8s|k3s|rke2|talos|6443|api[_-]?server|master|control')
        summary: "The API servers answer, and HAProxy's check takes all of {empty.backend} out: {check.reason}."
      - confidence: likely
        match:
          empty: haproxy.backend_empty
          healthy: kubeadm.local_api_healthy
          failed: symptom.kubeadm.failed
        summary: The local API server is healthy, and HAProxy has no server in {empty.backend}.
      - confidence: likely
        match:
          empty: {fact: haproxy.backend_empty, where: empty.pasted}
          direct: {fact: probe.request, where: "direct.port == 6443 && direct.outcome == 'answered' && direct.tool in ['curl', 'wget'] && direct.http_status.orValue(200) < 500"}
        summary: The API server at {direct.host} answers, and HAProxy has no server in {empty.backend}.
      - confidence: likely
        match:
          empty: {fact: haproxy.backend_empty, where: empty.pasted}
          asked: {fact: paste.command, where: "asked.program == 'kubectl' && asked.flags['server'].endsWith(':6443')"}
          answer: {fact: k8s.object, where: answer.line > asked.line && answer.line - asked.line < 4}
        summary: The API server at {asked.flags['server']} answers, and HAProxy has no server in {empty.backend}.
      - confidence: possible
        match:
          empty: {fact: haproxy.backend_empty, where: empty.pasted}
        summary: HAProxy has no server in {empty.backend}.
      - confidence: possible
        weight: 6
        match:
          balancer: {fact: cluster.uses, where: balancer.name == 'haproxy'}
          plain: {fact: failure, where: "plain.pasted && plain.message.matches('(Unable to connect to the server|:6443).*(server gave HTTP response to HTTPS client|first record does not look like a TLS)')"}
        summary: The API's address answers in plain HTTP, as HAProxy does in `mode http`.
        nodes: []
    next:
      - {command: 'curl -k https://<control plane node>:6443/livez', why: Run it on the load balancer. If it answers then the balancer's config is at fault.}
      - {command: grep -wE 'backend|mode|server|httpchk' /etc/haproxy/haproxy.cfg, why: It shows the addresses and the check.}
    fix:
      - List the control plane nodes' present addresses in a backend whose `mode` is `tcp`, and check them by TCP or over TLS. On a host with SELinux, also let HAProxy connect to that port.
    links: [https://github.com/kubernetes/kubeadm/blob/main/docs/ha-considerations.md]
