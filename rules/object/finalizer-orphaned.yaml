format: 1
signals:
  - id: namespace.finalizers_remain
    patterns: ['Some content in the namespace has finalizers remaining:(?: (?<finalizers>.{1,200}?)(?: in \d+ resource|(?: in(?: \d+)?)?$))?']
    source: [binary kube-controller-manager 1.34.3]
  - id: api.object_being_deleted
    patterns:
      - 'unable to create new content in namespace (?<name>[a-z0-9-]+) because it is being terminated'
      - 'object is being deleted: \S+ "(?<name>%{NAME})" already exists'
      - 'create not allowed while custom resource definition is terminating'
    source: [binary kube-apiserver 1.34.3]
  - id: object.deletion_shown
    patterns:
      - '^"?[Dd]eletion ?Timestamp"?: ?"?(?<since>\d{4}-\d\d-\d\dT[\d:]+Z)'
      - '"deletionTimestamp":"(?<since>\d{4}-\d\d-\d\dT[\d:]+Z)"'
    source: [binary kubectl 1.34.3]
  - id: object.finalizers_shown
    patterns:
      - '^"?[Ff]inalizers"?:(?:$| \[$| \["?[a-z]| [a-z])'
      - '"finalizers":\["'
    source: [binary kubectl 1.34.3]
  - id: object.own_finalizer_shown
    patterns:
      - 'kubernetes\.io/(?:pvc?-protection|job-tracking|load-balancer-cleanup)'
      - '^(?:(?:- |")?foregroundDeletion"?,?|- kubernetes)$'
      # A namespace in JSON. Its finalizer's bare name is in too many lines of logs to be sought.
      - '^"phase": "Terminating"'
      - '"finalizers":\["(?:foregroundDeletion|kubernetes)"'
    source: [binary kube-controller-manager 1.34.3]
rules:
  - id: object.stuck-terminating
    kind: symptom
    title: An object's deletion does not finish
    phrases:
      - namespace|crd + stuck|hang*|remain*|forever + terminating|delet*
      - not + delete + namespace|crd
      - pv|pvc|persistentvolume|persistent volume|volume|resource|object|ingress|service + stuck|hang*|remain*|forever + terminating|deleting|deletion
      - not + delete|deleted + pv|pvc|persistentvolume|persistent volume|namespace|crd
    proofs:
      - match:
          leaving: {fact: object.namespace, where: "leaving.phase == 'Terminating'"}
        optional:
          now: capture
        where: leaving.pasted || now.time - leaving.deleted > 900
        summary: The namespace {leaving.name} is still terminating.
        subjects: ['namespace/{leaving.name}']
      - match:
          refusal: {fact: api.object_being_deleted, where: "refusal.pasted && refusal.text.matches('^(Error|error)')"}
        summary: "{refusal.name ?? A CRD} is still being deleted, which blocks what is created."
    next:
      - {command: 'kubectl get namespace {leaving.name} -o jsonpath=''{{.status.conditions}}''', why: Its conditions say what remains.}

  - id: object.finalizer-orphaned
    kind: cause
    title: Deletion waits for a controller that is gone
    about: >-
      An object stays until each of its finalizers has been removed by the controller that owns it. If that
      controller was uninstalled first, or lived in the namespace that is being deleted, none will be.
      A failure of discovery in the namespace's conditions is an aggregated API that is down instead, and
      pvc-protection only waits for a pod.
    frequency: very-common
    explains: [object.stuck-terminating]
    proofs:
      - confidence: likely
        match:
          held: {fact: object.namespace, where: "held.finalizers.replace('kubernetes.io/pvc-protection in', '').matches('[a-z] in [0-9]+ resource')"}
        unless_seen:
          young: {fact: capture, where: "!held.pasted && young.time - held.deleted < 900"}
        summary: "The namespace {held.name} waits for finalizers: {held.finalizers}."
        subjects: ['namespace/{held.name}']
      - confidence: likely
        match:
          remain: {fact: namespace.finalizers_remain, where: "remain.pasted && remain.finalizers != 'kubernetes.io/pvc-protection'"}
        summary: The deletion of a namespace waits for the finalizer {remain.finalizers}.
        nodes: []
      - confidence: likely
        match:
          deletion: &deletion {fact: object.deletion_shown, where: deletion.pasted}
          kept: &kept {fact: object.finalizers_shown, join: {path: deletion.path}, where: kept.line - deletion.line < 6 && deletion.line - kept.line < 6}
          report: {fact: paste.report, join: {path: deletion.path}}
        unless_seen:
          own: &own {fact: object.own_finalizer_shown, join: {path: deletion.path}}
          other: {fact: symptom, where: other.id != 'object.stuck-terminating'}
          # A controller that reports an error is still there.
          told: {fact: failure, where: "told.source in ['log', 'event', 'condition']"}
        summary: &waits An object was deleted at {deletion.since}, and still has a finalizer.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          kept: &held {fact: object.held, where: "kept.pasted && kept.finalizers.exists(name, !name.matches('kubernetes.io/pvc?-protection|foregroundDeletion'))"}
        summary: &kept_by "The deletion of the {kept.kind} {kept.name} waits for finalizers: {kept.finalizers}."
        nodes: []
      - confidence: possible
        match: {deletion: *deletion, kept: *kept}
        unless_seen:
          own: *own
        summary: *waits
        nodes: []
      - confidence: likely
        match:
          kept: *held
          report: {fact: paste.report, join: {path: kept.path}}
        where: "!kept.finalizers.exists(name, name.matches('kubernetes.io/pvc-protection|load-balancer-cleanup|customresourcecleanup'))"
        unless_seen:
          other: {fact: symptom, where: other.id != 'object.stuck-terminating'}
          told: {fact: failure, where: "told.source in ['log', 'event', 'condition']"}
        summary: *kept_by
        nodes: []
    clues:
      - weight: 3
        match:
          remain: namespace.finalizers_remain
        summary: Objects in the namespace still have finalizers.
    ruled_out:
      - match:
          discovery: {fact: object.namespace, where: discovery.discovery_fails}
        unless_seen:
          remain: namespace.finalizers_remain
        summary: The deletion waits for an API that cannot be discovered.
    next:
      - {command: 'kubectl get namespace {held.name} -o jsonpath=''{{.status.conditions}}''', why: It names the kinds and the finalizers that remain.}
    fix:
      - Run the controller that owns the finalizer again, and let it finish.
      - do: If it is gone for good, remove the finalizer from each remaining object with `kubectl -n <namespace> edit <kind> <name>`. Leave the namespace's own finalizer alone.
        loses: the clean-up that the controller would have done, so volumes, load balancers or records may be left behind
        backup: kubectl -n <namespace> get <kind> -o yaml > objects.yaml
    links: ['https://kubernetes.io/docs/concepts/overview/working-with-objects/finalizers/']
