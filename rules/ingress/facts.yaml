format: 1
facts:
  - id: ingress.object
    about: An Ingress, with its class and the address that a controller has given it.
    from: {group: networking.k8s.io, kind: Ingress, names: [ing, ingresses]}
    fields:
      class: {path: spec.ingressClassName, column: CLASS, map: {<none>: ''}, default: ''}
      legacy_class: {path: metadata.annotations.kubernetes.io/ingress.class, default: ''}
      address: {path: ['status.loadBalancer.ingress[0].ip', 'status.loadBalancer.ingress[0].hostname'], column: ADDRESS, default: ''}
      hosts: {path: 'spec.rules[*].host', column: HOSTS, type: list of string}
      rewrite: {path: metadata.annotations.nginx.ingress.kubernetes.io/rewrite-target}
      backend_protocol: {path: metadata.annotations.nginx.ingress.kubernetes.io/backend-protocol, default: HTTP}
      passthrough: {path: metadata.annotations.nginx.ingress.kubernetes.io/ssl-passthrough, default: 'false'}
      forced_redirect: {path: metadata.annotations.nginx.ingress.kubernetes.io/force-ssl-redirect}
      paths: {path: 'spec.rules[*].http.paths[*].path', type: list of string}
      canary: {path: metadata.annotations.nginx.ingress.kubernetes.io/canary, default: 'false'}
      target_type: {path: metadata.annotations.alb.ingress.kubernetes.io/target-type, default: instance}
      created: {path: metadata.creationTimestamp, type: time}
    collect: kubectl get ingresses -A -o yaml
    samples:
      - text: |
          apiVersion: networking.k8s.io/v1
          kind: Ingress
          metadata: {name: front, namespace: shop}
          spec:
            ingressClassName: edge
            rules: [{host: shop.example.org}]
        facts: [{name: front, class: edge, legacy_class: '', address: '', hosts: [shop.example.org]}]
      - text: |
          NAMESPACE   NAME    CLASS    HOSTS              ADDRESS     PORTS   AGE
          shop        front   <none>   shop.example.org               80      4d
          shop        back    edge     till.example.org   192.0.2.7   80      4d
        facts: [{name: front, class: ''}, {name: back, class: edge, address: 192.0.2.7}]
      - text: |
          Name:             front
          Namespace:        shop
          Address:
          Ingress Class:    edge
          Rules:
            Host              Path  Backends
            shop.example.org  /     till:80 (10.244.1.7:8080)
        facts: [{name: front, class: edge, address: ''}]

  - id: ingress.tls
    about: A Secret from which an Ingress wants its certificate.
    from: {group: networking.k8s.io, kind: Ingress, names: [ing, ingresses], each: spec.tls}
    fields:
      wanted: {path: secretName, required: true}
    beside: [ingress.object]
    samples:
      - text: |
          apiVersion: networking.k8s.io/v1
          kind: Ingress
          metadata: {name: front, namespace: shop}
          spec:
            tls: [{secretName: front-tls}]
        facts: [{name: front, wanted: front-tls}]

  - id: ingress.class
    about: An IngressClass.
    from: {group: networking.k8s.io, kind: IngressClass, names: [ingressclasses], namespaced: false, pasted: {opens: '^NAME +CONTROLLER +PARAMETERS +AGE$'}}
    fields:
      controller: {path: [spec.controller, controller], column: CONTROLLER}
      is_default: {path: metadata.annotations.ingressclass.kubernetes.io/is-default-class, type: bool, default: false}
    collect: kubectl get ingressclasses -o yaml
    samples:
      - command: kubectl get ingressclass
        text: |
          NAME   CONTROLLER             PARAMETERS   AGE
          edge   k8s.io/ingress-nginx   <none>       4d
        facts: [{name: edge, controller: k8s.io/ingress-nginx}]
        lists: true
views:
  - {id: ingress.object.without_address, about: An Ingress in the cluster to which no controller has given an address., fact: ingress.object, where: "it.address == '' && (has(it.created) || !has(it.legacy_class))"}
  - {id: cluster.uses.ingress, about: The cluster has Ingresses or a controller for them., fact: cluster.uses, where: "it.name == 'ingress-controller'"}
  - {id: k8s.pod.ingress_controller, about: A pod of a known ingress controller., fact: k8s.pod, where: "it.name.matches('ingress|traefik|contour|haproxy|kong|envoy|apisix|emissary|ambassador|gloo|skipper|caddy|load-balancer-controller|^router-|^cilium-|^istiod|^l7-default') && !it.name.contains('admission')"}
