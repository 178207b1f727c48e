format: 1
rules:
  - id: ingress.rule-does-not-match
    kind: cause
    title: No rule has the host or path that the client asks for
    about: >-
      A controller picks a rule by the Host header and the path. A request to the bare address, or for
      another name, gets the default server's 404. If the access log shows an upstream address, the rule
      did match and the application lacks that path, often for want of a rewrite or because of one.
    frequency: common
    explains: [ingress.not-found]
    proofs:
      - confidence: likely
        match:
          request: {fact: probe.request.at_edge, where: "request.http_status == 404 && request.host.contains('.') && !request.host.isIP()"}
          front: {fact: ingress.object, where: "front.address != '' && front.hosts.size() > 0"}
        unless_seen:
          fitting: {fact: ingress.object, where: "!has(fitting.hosts) || fitting.hosts.size() == 0 || fitting.hosts.exists(host, host == request.host || host.matches('[*+ ]'))"}
          header: {fact: paste.command, where: "header.text.matches('(?i)host:')"}
        summary: The client asks for {request.host}, and the Ingress {front.name} serves {front.hosts}.
        nodes: []
        subjects: ['ingress/{front.namespace}/{front.name}']
      - confidence: likely
        match:
          lost: symptom.ingress.not-found
          typed: &typed {fact: paste.command, where: "typed.program == 'curl' && !typed.quoted && !has(typed.pod)"}
          request: &answered {fact: probe.request, where: "request.line > typed.line && request.outcome == 'answered' && request.http_status.orValue(404) == 404 && (request.port in [80, 443] || request.port >= 30000)"}
          front: {fact: ingress.object, where: front.hosts.size() > 0}
        unless_seen:
          fitting:
            fact: ingress.object
            where: >-
              !has(fitting.hosts) || fitting.hosts.size() == 0
              || fitting.hosts.exists(host, host.matches('[*+ <{$]') || host == typed.text.find('(?i)host: ?([^ :"\']+)').orValue(request.host))
          again: &again {fact: paste.command, where: again.program == 'curl' && again.line != typed.line}
          bare: ingress.object.without_address
          ignored: ingress.class_ignored
          other: symptom.beside_ingress
        summary: The client asks for a host that the Ingress {front.name} does not have. It serves {front.hosts}.
        nodes: []
        subjects: &front ['ingress/{front.namespace}/{front.name}']
      - confidence: likely
        match:
          lost: symptom.ingress.not-found
          typed: *typed
          request: *answered
          front: {fact: ingress.object, where: front.paths.size() > 0 && request.host in front.hosts}
        unless_seen:
          fitting: {fact: ingress.object, where: "request.host in fitting.hosts && fitting.paths.exists(route, route.matches('[(*$]') || typed.text.contains(request.host + route) || route == '/')"}
          port: {fact: paste.command, where: "port.line == typed.line && port.text.contains(request.host + ':')"}
          again: *again
          bare: ingress.object.without_address
        summary: The client asks for a path that the Ingress {front.name} does not have. It serves {front.paths}.
        nodes: []
        subjects: *front
      - confidence: likely
        match:
          lost: symptom.ingress.not-found
          front: {fact: ingress.object, where: "front.rewrite.matches('[$][1-9]') && front.paths.size() > 0 && !front.paths.exists(route, route.contains('('))"}
        summary: The Ingress {front.name} rewrites to {front.rewrite}, and none of its paths captures a group.
        nodes: []
        subjects: *front
      - confidence: likely
        match:
          front: {fact: ingress.object, where: "front.address != '' && front.hosts.size() > 0"}
          served: {fact: probe.request.at_edge, where: served.http_status == 200}
          refused: {fact: probe.request.at_edge, join: {host: served.host}, where: refused.http_status == 404 && refused.line != served.line}
          named: {fact: paste.command, where: "named.line < served.line && served.line - named.line < 3 && named.text.find('(?i)host: ?([a-z0-9.-]+)') in front.hosts"}
          other: {fact: paste.command, where: "other.line < refused.line && refused.line - other.line < 3 && !(other.text.find('(?i)host: ?([a-z0-9.-]+)').orValue(refused.host) in front.hosts)"}
        summary: The Ingress {front.name} answers for {front.hosts}, and the request that fails asks for another host.
        nodes: []
        subjects: *front
    clues:
      - weight: 6
        match:
          request: {fact: probe.request.at_edge, where: "request.http_status == 404 && (request.host.isIP() || request.host == 'localhost')"}
        unless_seen:
          header: {fact: paste.command, where: "header.text.matches('(?i)host:')"}
        summary: The client asks for the bare address {request.host}, which no rule with a host matches.
      - match:
          front: {fact: ingress.object, where: "has(front.rewrite) && !front.rewrite.contains('$')"}
        summary: The Ingress {front.name} rewrites every path to {front.rewrite}.
    next:
      - {command: 'kubectl get ingresses -A', why: The name that the client uses must be under HOSTS.}
      - {command: 'curl -i -H ''Host: <host>'' http://<ingress address>/<path>', why: It tests the rule without DNS.}
    fix:
      - Ask for a host and path that a rule has, or correct the rule's `host`, `path` or `pathType`.
      - To strip a prefix in ingress-nginx, capture the rest of the path and use that group in `rewrite-target`.
    links: ['https://kubernetes.io/docs/concepts/services-networking/ingress/#path-types']
