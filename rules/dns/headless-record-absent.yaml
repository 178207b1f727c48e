format: 1
facts:
  - id: k8s.governing_service
    about: The Service under which a StatefulSet's pods get their names.
    from: {group: apps, kind: StatefulSet}
    fields:
      service: {path: spec.serviceName, required: true}
    cite: service
    lists: false
    samples:
      - text: |
          apiVersion: apps/v1
          kind: StatefulSet
          metadata: {name: db, namespace: shop}
          spec: {serviceName: db-peers}
        facts: [{name: db, service: db-peers}]
  - id: k8s.publishing_service
    about: Whether a Service publishes pods that are not ready.
    from: {group: '', kind: Service}
    beside: [cilium.address_request, cloud.service_protocol, k8s.source_ranges]
    fields:
      publishes: {path: spec.publishNotReadyAddresses, type: bool, default: false}
    lists: false
    samples:
      - text: |
          apiVersion: v1
          kind: Service
          metadata: {name: db-peers, namespace: shop}
          spec: {publishNotReadyAddresses: true}
        facts: [{name: db-peers, publishes: true}]
views:
  - id: dns.lookup_failed.of_peer
    about: A denied lookup of a StatefulSet's pod, as NAME-0.SERVICE.
    fact: dns.lookup_failed.answered
    where: it.name.matches(r'^[a-z][a-z0-9-]*[a-z0-9]-[0-9]{1,2}[.][a-z0-9-]+([.][a-z0-9-]+[.]svc([.].*)?)?$') && it.reason != 'server misbehaving'
  - id: probe.lookup.of_peer
    about: A denied lookup by a tool of a StatefulSet's pod, as NAME-0.SERVICE.
    fact: probe.lookup
    where: it.outcome in ['nxdomain', 'failed'] && it.name.matches(r'^[a-z][a-z0-9-]*-[0-9]{1,2}[.][a-z0-9-]+([.][a-z0-9-]+([.]svc.*)?)?$')
rules:
  - id: dns.headless-record-absent
    kind: cause
    title: A StatefulSet's pod has no name in DNS
    about: >-
      NAME-0.SERVICE exists only if SERVICE is the StatefulSet's `serviceName`, selects its pods and is
      headless, and only while that pod is ready. Peers that must find each other before they are ready
      wait forever unless the Service publishes unready addresses. Other names resolve.
    frequency: rare
    explains: [dns.name-not-found]
    proofs:
      - confidence: likely
        match:
          failure: dns.lookup_failed.of_peer
          set: &set {fact: k8s.governing_service, join: {namespace: failure.namespace}, where: "set.name == failure.name.find(r'^(.*?)-[0-9]+[.]')"}
        where: set.service != failure.name.split('.')[1]
        summary: "{failure.name} is looked up, and the pods of {set.name} are named under {set.service}."
        nodes: []
        subjects: &subjects ['statefulset/{set.namespace}/{set.name}']
      - confidence: likely
        match:
          failure: dns.lookup_failed.of_peer
          set: *set
        absent:
          service: {fact: k8s.service, join: {name: set.service, namespace: set.namespace}}
        summary: The pods of {set.name} are named under {set.service}, and there is no such Service.
        nodes: []
        subjects: *subjects
      - confidence: possible
        weight: 9
        match:
          failure: dns.lookup_failed.of_peer
          service: {fact: k8s.service, join: {name: "failure.name.split('.')[1]", namespace: failure.namespace}, where: "!service.headless"}
        summary: "{failure.name} does not resolve, and the Service {service.name} is not headless."
        nodes: []
      - confidence: likely
        match:
          failure: dns.lookup_failed.of_peer
          service: {fact: k8s.service, join: {name: "failure.name.split('.')[1]", namespace: failure.namespace}, where: service.headless}
          # A description does not show the setting.
          publishing: {fact: k8s.publishing_service, join: {name: service.name, namespace: service.namespace}, where: "!publishing.publishes && !publishing.text.startsWith('Name:')"}
          peer: {fact: k8s.pod, join: {name: "failure.name.split('.')[0]", namespace: service.namespace}, where: "!peer.ready && peer.status in ['Running', 'CrashLoopBackOff']"}
        where: "failure.pod.startsWith(peer.name.find('^(.*-)[0-9]+$'))"
        summary: "{failure.pod} needs the name of {peer.name}, which is not ready, and {service.name} publishes only ready pods."
        nodes: []
        subjects: ['{peer.workload}', 'pod/{failure.namespace}/{failure.pod}']
      - confidence: possible
        weight: 6
        match:
          failure: {fact: dns.lookup_failed.of_peer, where: "(failure.pasted || failure.count > 5) && failure.name.matches('[.]svc|headless|peers')"}
        summary: "{failure.name}, the name of a StatefulSet's pod, does not resolve."
        nodes: []
      - confidence: possible
        weight: 6
        match:
          lookup: {fact: probe.lookup, where: "lookup.outcome in ['nxdomain', 'failed'] && lookup.name.matches(r'^[a-z][a-z0-9-]*-[0-9]{1,2}[.][a-z0-9-]+([.][a-z0-9-]+[.]svc.*)?$')"}
        summary: "{lookup.name}, the name of a StatefulSet's pod, does not resolve."
        nodes: []
      - confidence: likely
        match:
          lookup: probe.lookup.of_peer
          set: {fact: k8s.governing_service, where: "set.name == lookup.name.find(r'^(.*?)-[0-9]+[.]') && set.service != lookup.name.split('.')[1]"}
        summary: "{lookup.name} is looked up, and the pods of {set.name} are named under {set.service}."
        nodes: []
        subjects: *subjects
      - confidence: likely
        match:
          lookup: probe.lookup.of_peer
          service: {fact: k8s.service, where: "service.pasted && !service.headless && service.name == lookup.name.split('.')[1]"}
        unless_seen: &others_fail
          broken: probe.lookup.api_name_failed
          silent: symptom.dns.timeout
        summary: "{lookup.name} does not resolve, and the Service {service.name} is not headless."
        nodes: []
      - confidence: likely
        match:
          failure: dns.lookup_failed.of_peer
          service: {fact: k8s.service, where: "service.pasted && !service.headless && service.name == failure.name.split('.')[1]"}
        unless_seen: *others_fail
        summary: "{failure.name} does not resolve, and the Service {service.name} is not headless."
        nodes: []
      - confidence: likely
        match:
          lookup: {fact: probe.lookup.of_peer, where: lookup.pasted}
          listed: k8s.service
        absent:
          service: {fact: k8s.service, join: {name: "lookup.name.split('.')[1]", namespace: listed.namespace}}
        where: lookup.name.split('.').exists(p, p == listed.namespace)
        summary: "{lookup.name} does not resolve, and there is no Service of that name."
        nodes: []
      - confidence: likely
        match:
          failure: {fact: dns.lookup_failed.of_peer, where: "failure.pasted && !has(failure.pod)"}
          service: {fact: k8s.service, where: "service.headless && service.name == failure.name.split('.')[1]"}
          publishing: {fact: k8s.publishing_service, join: {name: service.name, namespace: service.namespace}, where: "!publishing.publishes && !publishing.text.startsWith('Name:')"}
          peer: {fact: k8s.pod, join: {name: "failure.name.split('.')[0]"}, where: "!peer.ready && peer.status in ['Running', 'CrashLoopBackOff']"}
        unless_seen:
          well: {fact: k8s.pod, where: "well.ready && well.name.startsWith(peer.name.find('^(.*-)[0-9]+$'))"}
        summary: "{peer.name} is not ready, as none of its peers is, and {service.name} publishes only ready pods."
        nodes: []
    clues:
      - weight: -3
        match:
          other: symptom
        summary: No name of a StatefulSet's pod is seen to fail.
    next:
      - {command: "kubectl -n {namespace} get statefulsets,services -o yaml | grep -E '^    name:|serviceName:|clusterIP:|publishNotReadyAddresses:'", why: Each serviceName must be a Service whose clusterIP is None.}
    fix:
      - 'Create a Service with `clusterIP: None` under the StatefulSet''s `serviceName`, which selects its pods, and use that name in the peers'' addresses.'
      - 'If peers must find each other to become ready, give it `publishNotReadyAddresses: true`.'
    links: [https://kubernetes.io/docs/concepts/services-networking/dns-pod-service/]
