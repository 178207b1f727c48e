format: 1
views:
  - id: k8s.pod_spec.past_cluster_dns
    about: A pod on the pod network that is not given the cluster's DNS, other than a DNS server.
    fact: k8s.pod_spec
    where: it.dns_policy in ['Default', 'None'] && !it.host_network.orValue(false) && !it.object.contains('dns')
rules:
  - id: dns.pod-policy-bypasses-cluster
    kind: cause
    title: A pod's dnsPolicy sends it past the cluster's DNS
    about: >-
      `Default` is not the default: it gives the pod the node's resolvers. `None` gives it only what
      `dnsConfig` lists. Outside names resolve and Services' names do not, in this pod alone.
    frequency: rare
    explains_in_subject: [dns.name-not-found, dns.server-failure]
    proofs:
      - confidence: likely
        match:
          failure: {fact: dns.lookup_failed.answered, where: "failure.name.matches('^[a-z0-9-]+([.](default|[a-z-]+-system))?$|[.]svc([.]|$)') && failure.name != 'localhost'"}
          spec:
            fact: k8s.pod_spec.past_cluster_dns
            join: {namespace: failure.namespace}
            where: "has(failure.pod) ? failure.pod == spec.object || spec.template && failure.pod.startsWith(spec.object + '-') : failure.pasted && spec.pasted"
        # Under None, dnsConfig may well name the cluster's DNS.
        where: spec.dns_policy == 'Default' || has(failure.server)
        unless_seen:
          asked: {fact: address.role.cluster_dns, where: asked.ip == failure.server}
        summary: "{spec.object} has dnsPolicy {spec.dns_policy}, so it does not ask the cluster's DNS for {failure.name}."
        nodes: []
        subjects: ['{spec.workload}', 'pod/{failure.namespace}/{failure.pod}']
      - confidence: likely
        match:
          lookup: probe.lookup.cluster_name_denied
          spec:
            fact: k8s.pod_spec.past_cluster_dns
            where: "has(lookup.pod) ? lookup.pod.startsWith(spec.object) : spec.pasted"
        unless_seen:
          asked: {fact: address.role.cluster_dns, where: asked.ip == lookup.server}
        summary: "{spec.object} has dnsPolicy {spec.dns_policy}, so it does not ask the cluster's DNS for {lookup.name}."
        nodes: []
        subjects: ['{spec.workload}', 'pod/{lookup.namespace}/{lookup.pod}']
      - confidence: possible
        weight: 6
        match:
          failure: symptom.dns.name-not-found
          spec: {fact: k8s.pod_spec.past_cluster_dns, where: "failure.pod.orValue(spec.object).startsWith(spec.object) && (has(failure.pod) || spec.pasted)"}
        summary: A name does not resolve, and {spec.object} has dnsPolicy {spec.dns_policy}.
        nodes: []
      - confidence: likely
        match:
          picked: {fact: paste.setting, where: "picked.key == 'dnsPolicy' && picked.value == 'Default' && picked.text.matches(r'^\\W*dnsPolicy')"}
          failure: {fact: dns.lookup_failed.answered, where: "failure.name.matches('[.]svc([.]|$)')"}
        unless_seen:
          asked: {fact: address.role.cluster_dns, where: asked.ip == failure.server}
          host: &host {fact: paste.setting, where: "host.key == 'hostNetwork' && host.value == 'true'"}
        summary: A pod has dnsPolicy Default, so it does not ask the cluster's DNS for {failure.name}.
        nodes: []
      - confidence: likely
        match:
          picked: {fact: paste.setting, where: "picked.key == 'dnsPolicy' && picked.value in ['Default', 'None'] && picked.text.matches(r'^\\W*dnsPolicy')"}
          lookup: {fact: probe.lookup.cluster_name_denied, where: has(lookup.server)}
        unless_seen:
          asked: {fact: address.role.cluster_dns, where: asked.ip == lookup.server}
          host: *host
        summary: A pod has dnsPolicy {picked.value}, so it does not ask the cluster's DNS for {lookup.name}.
        nodes: []
    clues:
      - match:
          file: host.resolv_conf.pod_without_cluster_domain
        summary: A pod has the resolvers {file.nameservers}, and no cluster suffixes.
    ruled_out:
      - match:
          file: host.resolv_conf.pod_with_cluster_domain
        unless_seen:
          other: host.resolv_conf.pod_without_cluster_domain
        summary: The pod has the cluster's suffixes.
    next:
      - {command: "kubectl -n {namespace} get pod {pod} -o jsonpath='{{.spec.dnsPolicy}} {{.spec.dnsConfig}}'", why: Only ClusterFirst gives it the cluster's DNS by itself.}
    fix:
      - 'Set `dnsPolicy: ClusterFirst` in the pod template of {spec.workload ?? the workload}. Further resolvers belong in the Corefile.'
    links: [https://kubernetes.io/docs/concepts/services-networking/dns-pod-service/#pod-s-dns-policy]
