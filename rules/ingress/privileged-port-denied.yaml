format: 1
signals:
  - id: ingress.bind_denied
    patterns:
      - 'bind\(\) to \S+:(?<port>80|443) failed \(13: Permission denied\)'
      - '(?:error opening listener|entry[Pp]oint.{0,60}): listen tcp \S*:(?<port>80|443): bind: permission denied'
      - 'cannot bind socket \(Permission denied\).{0,20}:(?<port>80|443)\]'
      - 'cannot bind .\S*:(?<port>80|443).: Permission denied'
    unchecked: true
    fields: {port: int}
    source:
      - nginx/nginx src/core/ngx_connection.c
      - traefik/traefik pkg/server/server_entrypoint_tcp.go
      - haproxy/haproxy src/sock_inet.c
  - id: ingress.port_check_failed
    patterns: ['port (?<port>80|443) is already in use\. Please check the flag --https?-port']
    fields: {port: int}
    source: [kubernetes/ingress-nginx pkg/flags/flags.go]
rules:
  - id: ingress.privileged-port-denied
    kind: cause
    title: The proxy may not bind ports below 1024
    about: >-
      A proxy that does not run as root needs NET_BIND_SERVICE, both in its pod and on its program's file.
      ingress-nginx reports any failure to bind as "already in use". Outside the host's network nothing else
      can hold the port, so there it means that the capability is lost.
    frequency: rare
    afflicts: [ingress, traefik]
    explains_in_subject: [pod.crash-loop, pod.not-ready]
    proofs:
      - confidence: likely
        match:
          denied: ingress.bind_denied
        summary: "{denied.pod ?? The proxy} may not listen on port {denied.port}."
        nodes: []
        subjects: ['pod/{denied.namespace}/{denied.pod}']
      - confidence: likely
        match:
          check: ingress.port_check_failed
          own: {fact: k8s.pod, join: {pod: check.pod}, where: "own.name.contains('ingress') && !own.ready && !own.host_network"}
        summary: "{own.name} cannot bind port {check.port}, which nothing else can hold in its own network."
        nodes: []
        subjects: ['pod/{own.namespace}/{own.name}']
      - confidence: likely
        match:
          check: ingress.port_check_failed
          sought: {fact: paste.command, where: "sought.silent && sought.program in ['ss', 'netstat', 'lsof'] && sought.text.contains(string(check.port))"}
        summary: &free The controller cannot bind port {check.port}, and nothing listens there.
        nodes: []
      - confidence: likely
        match:
          check: ingress.port_check_failed
          some: {fact: host.listener, join: {node: check.node}, where: some.pasted}
        unless_seen:
          holder: {fact: host.listener, join: {port: check.port}}
        summary: *free
        nodes: []
      - confidence: possible
        weight: 6
        match:
          check: ingress.port_check_failed
        unless_seen:
          holder: {fact: host.listener, join: {port: check.port}}
        summary: The controller cannot bind port {check.port}, and says "in use" whatever the reason.
        nodes: []
    next:
      - {command: 'kubectl -n {namespace} get pod {pod} -o jsonpath=''{{.spec.hostNetwork}} {{.spec.containers[*].securityContext}}''', why: It shows whether the pod shares the host's ports and has the capability.}
    fix:
      - Add NET_BIND_SERVICE to the container's capabilities, or listen on ports above 1023 and map them in the Service.
      - If only some nodes fail, pull the image again there. A damaged layer loses the file's capability.
    links: [https://kubernetes.github.io/ingress-nginx/troubleshooting/]
