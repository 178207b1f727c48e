format: 1
signals:
  - id: ingress.class_ignored
    patterns:
      - 'Ignoring ingress because of error while validating ingress class(?:" ingress="(?<home>[a-z0-9-]+)/(?<ingress>%{NAME})")?'
      - 'ingress does not contain a valid IngressClass'
      - '"Ignoring ingress" ingress="(?<home>[a-z0-9-]+)/(?<ingress>%{NAME})"'
      - 'ignoring (?:add for )?ingress (?<ingress>%{NAME}) (?:in \S+ )?based on annotation'
    unchecked: true
    source: [kubernetes/ingress-nginx internal/ingress/controller/store/store.go]
  - id: ingress.class_refused
    patterns: ['invalid ingress class: (?<reason>.{1,120})']
    source: [kubernetes-sigs/aws-load-balancer-controller pkg/ingress/class_loader.go]
  - id: ingress.described_without_class
    patterns: ['^Ingress Class: <none>']
    source: [binary kubectl 1.34.3]
  - id: ingress.taken_up
    patterns: ['Normal Sync .{0,60}Scheduled for sync']
    source: [kubernetes/ingress-nginx internal/ingress/controller/store/store.go]
  - id: ingress.described_class
    patterns: ['^Ingress Class: (?<class>[a-z0-9][a-z0-9.-]*)$']
    source: [binary kubectl 1.34.3]
views:
  - {id: symptom.beside_ingress, about: A symptom that is not one of an ingress or its certificate., fact: symptom, where: "!it.id.matches('^(ingress|cert-manager)[.]')"}
rules:
  - id: ingress.class-unmatched
    kind: cause
    title: No controller claims the Ingress
    about: >-
      A controller serves only Ingresses of its own class. One with no class is given the default class
      when it is created, and never afterwards. The Ingress then has no address and no events, and
      requests get the default server's 404. Where several controllers run, each logs that it ignores
      the others' Ingresses, which is right.
    frequency: very-common
    explains: [ingress.no-address, ingress.not-found, ingress.default-certificate, cert-manager.http01-unreachable]
    proofs:
      - confidence: likely
        match:
          ignored: {fact: ingress.class_ignored, where: ignored.pasted}
        unless_seen:
          served: {fact: ingress.object, join: {name: ignored.ingress}, where: "served.name == ignored.ingress && served.address != ''"}
          other: symptom.beside_ingress
        summary: The controller ignores {ignored.ingress ?? an Ingress}, whose class is not its own.
        nodes: []
        subjects: ['ingress/{ignored.home}/{ignored.ingress}']
      - confidence: likely
        match:
          refused: {fact: ingress.class_refused, where: refused.pasted || refused.count > 2}
        summary: "The controller cannot load an Ingress's class: {refused.reason}"
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          bare: &named {fact: ingress.object.without_address, where: "bare.class != ''"}
          some: ingress.class
        absent: &no_such_class
          named: {fact: ingress.class, join: {name: bare.class}}
        where: "!bare.pasted"
        summary: &unknown_class The Ingress {bare.name} asks for the class {bare.class}, and the cluster has no such IngressClass.
        subjects: &ingress ['ingress/{bare.namespace}/{bare.name}']
      - confidence: likely
        match:
          bare: *named
          some: ingress.class
        where: bare.pasted
        absent: *no_such_class
        summary: *unknown_class
        subjects: *ingress
      - confidence: likely
        match:
          bare: {fact: ingress.object.without_address, where: "bare.pasted && bare.class == '' && bare.legacy_class == ''"}
          some: {fact: ingress.class, where: "!some.controller.matches('traefik|gce')"}
        summary: The Ingress {bare.name} names no class, so the controller of {some.name} leaves it alone.
        subjects: *ingress
      - confidence: likely
        match:
          bare: {fact: ingress.object, where: "bare.pasted && bare.address == '' && bare.class != ''"}
          some: {fact: ingress.class, where: some.pasted}
        unless_seen:
          named: {fact: ingress.class, join: {name: bare.class}}
          one: {fact: paste.command, where: "one.text.contains('ingressclass ' + some.name) || one.text.contains('ingressclass/' + some.name)"}
          applied: {fact: k8s.object, where: applied.kind == 'IngressClass' && applied.manifest}
          synced: ingress.taken_up
        summary: The Ingress {bare.name} asks for the class {bare.class}, and no IngressClass that is listed has that name.
        subjects: *ingress
      - confidence: likely
        match:
          bare: {fact: ingress.object.pasted_without_address, where: "bare.class == '' && !has(bare.legacy_class)"}
          some: {fact: ingress.class, where: "some.controller.contains('nginx')"}
        unless_seen:
          other: symptom.beside_ingress
          synced: ingress.taken_up
          annotated: {fact: paste.setting, where: annotated.key == 'kubernetes.io/ingress.class'}
          served: {fact: ingress.object, where: "served.name == bare.name && served.legacy_class != ''"}
        summary: The Ingress {bare.name} has no class and no address, so the controller of {some.name} leaves it alone.
        subjects: *ingress
      - confidence: likely
        match:
          described: {fact: ingress.described_class, where: described.pasted}
          some: ingress.class
        absent:
          named: {fact: ingress.class, join: {name: described.class}}
        unless_seen:
          synced: ingress.taken_up
        summary: An Ingress asks for the class {described.class}, and the cluster has no such IngressClass.
        nodes: []
      - confidence: likely
        match:
          described: {fact: ingress.described_without_class, where: described.pasted}
          some: {fact: ingress.class, where: "some.controller.contains('nginx')"}
        unless_seen:
          legacy: &legacy {fact: ingress.object, where: "legacy.legacy_class != '' || legacy.address != ''"}
          synced: ingress.taken_up
          other: symptom.beside_ingress
        summary: The Ingress names no class, so the controller of {some.name} leaves it alone.
        nodes: []
      - confidence: possible
        match:
          bare: {fact: ingress.object.without_address, where: "bare.pasted && bare.class == '' && bare.legacy_class.orValue('') == ''"}
        unless_seen:
          other: symptom.beside_ingress
        summary: The Ingress {bare.name} has neither a class nor an address.
        subjects: *ingress
      - confidence: possible
        match:
          described: {fact: ingress.described_without_class, where: described.pasted}
        unless_seen:
          legacy: *legacy
          synced: ingress.taken_up
          other: symptom.beside_ingress
        summary: The Ingress names no class, and no controller reports on it.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          old: {fact: ingress.object, where: "old.pasted && old.legacy_class != '' && old.address.orValue('') == ''"}
          some: ingress.class
        unless_seen:
          named: {fact: ingress.class, where: "named.name == old.legacy_class || named.controller.contains(old.legacy_class)"}
          synced: ingress.taken_up
        summary: The annotation of the Ingress {old.name} asks for the class {old.legacy_class}, which no controller that is listed has.
        nodes: []
    ruled_out:
      - match:
          synced: ingress.taken_up
        unless_seen:
          ignored: ingress.class_ignored
        summary: A controller has taken the Ingress up.
      - match:
          served: {fact: ingress.object, where: "served.address != ''"}
        unless_seen:
          bare: ingress.object.without_address
          ignored: ingress.class_ignored
        summary: Every Ingress that is shown has an address.
    next:
      - {command: 'kubectl get ingressclasses,ingresses -A', why: The CLASS of each Ingress must be the name of an IngressClass.}
    fix:
      - Set `spec.ingressClassName` to the name of the controller's IngressClass. For a certificate's solver, set it in the issuer.
    links: ['https://kubernetes.io/docs/concepts/services-networking/ingress/#ingress-class']
