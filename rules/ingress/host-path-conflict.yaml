format: 1
signals:
  - id: ingress.host_taken
    patterns:
      - 'All hosts are taken by other resources'
      - '(?:[Hh]ost|path)(?: \S+)? is taken by another resource'
    source: [nginx/kubernetes-ingress internal/k8s/configuration.go]
rules:
  - id: ingress.host-path-conflict
    kind: cause
    title: Two Ingresses claim one host and path
    about: >-
      The controller's webhook refuses the second Ingress, in whichever namespace the first one is. It
      happens when an Ingress is renamed or moved, or a chart is installed twice with the same host. A
      canary may share them if it has the canary annotation.
    frequency: occasional
    message:
      patterns: ['host "(?<host>[^" ]*)" and path "(?<route>[^" ]*)" is already defined in ingress (?<home>[a-z0-9-]+)/(?<holder>%{NAME})']
      source: [kubernetes/ingress-nginx internal/ingress/controller/controller.go]
      printed_by: [ingress, nginx, controller, kubectl, helm, argo, fleet, apiserver, operator, terraform, cert-manager]
      where: it.pasted || it.count > 2
      summary: The Ingress {it.home}/{it.holder} already has the path {it.route} of {it.host}.
      nodes: []
      subjects: ['ingress/{it.home}/{it.holder}']
      fires_on: ['Error from server (BadRequest): error when creating "front.yaml": admission webhook "validate.nginx.ingress.kubernetes.io" denied the request: host "shop.example.org" and path "/" is already defined in ingress shop/old-front']
      near_misses: ['Error from server (AlreadyExists): ingresses.networking.k8s.io "front" already exists']
    proofs:
      - confidence: likely
        match:
          taken: {fact: ingress.host_taken, where: taken.pasted}
        summary: The controller rejects an Ingress, because another has its host or path.
        nodes: []
      - confidence: likely
        match:
          one: &one {fact: ingress.object, where: "one.pasted && one.canary.orValue('') != 'true'"}
          other: &other
            fact: ingress.object
            join: {class: one.class}
            where: >-
              other.line > one.line && other.canary.orValue('') != 'true' && other.legacy_class.orValue('') == one.legacy_class.orValue('')
              && (other.name != one.name || other.namespace != one.namespace) && other.hosts.exists(host, host != '*' && host in one.hosts)
        where: one.hosts.size() == 1 && other.hosts.size() == 1 && one.paths.exists(route, route in other.paths) && has(one.created) && has(other.created)
        summary: The Ingresses {one.name} and {other.name} have the same class, host and path.
        nodes: []
        subjects: &both ['ingress/{one.namespace}/{one.name}', 'ingress/{other.namespace}/{other.name}']
      - confidence: possible
        match: {one: *one, other: *other}
        where: "has(one.paths) && has(other.paths) ? one.paths.exists(route, route in other.paths) : other.namespace != one.namespace"
        summary: The Ingresses {one.name} and {other.name} have the same class and host.
        nodes: []
        subjects: *both
    next:
      - {command: 'kubectl -n {it.home} describe ingress {it.holder}', why: It shows where that path leads now.}
    fix:
      - Give one of the two another host or path, or make the change in {it.holder ?? the first Ingress}.
    links: ['https://kubernetes.github.io/ingress-nginx/how-it-works/']
