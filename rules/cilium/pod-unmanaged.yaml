format: 1
signals:
  - id: cilium.pods_managed
    patterns: ['Cluster Pods: (?<managed>\d+)/(?<total>\d+) managed by Cilium']
    fields: {managed: int, total: int}
    lasting: true
    source: ['cilium/cilium-cli vendor/github.com/cilium/cilium/cilium-cli/status/status.go']
  - id: cilium.endpoint_not_found
    patterns: ['Error from server \(NotFound\): ciliumendpoints\.cilium\.io "(?<name>[^"]+)" not found']
    source: [kubernetes/apimachinery pkg/api/errors/errors.go]
  - id: cilium.restarts_unmanaged
    patterns: ['Restarting unmanaged pod']
    unchecked: true
rules:
  - id: cilium.pod-unmanaged
    kind: cause
    title: Pods that started before Cilium are outside its datapath
    about: >-
      A pod keeps the network that it was started with. One that another plugin set up has no Cilium endpoint,
      so no policy applies to it and other pods may not reach it. Pods on the host's network never have an endpoint.
    frequency: common
    uses: [cilium]
    explains: [network.pod-unreachable]
    proofs:
      - confidence: likely
        risk_without_harm: true
        match:
          pod: &pod {fact: k8s.pod, where: "pod.status == 'Running' && !pod.host_network"}
          own: &own {fact: cilium.node, where: "own.node == pod.node && own.pod_cidrs.exists(c, c.ip().family() == pod.ip.family()) && !own.pod_cidrs.exists(c, c.containsIP(pod.ip))"}
        absent:
          endpoint: &endpoint {fact: cilium.endpoint, join: {namespace: pod.namespace, name: pod.name}}
        summary: &summary "{pod.name} has no Cilium endpoint, and its address {pod.ip} is outside its node's range."
        subjects: ['pod/{pod.namespace}/{pod.name}']
      - confidence: likely
        match: {pod: *pod, own: *own, report: paste.report}
        where: "pod.pasted"
        absent: {endpoint: *endpoint}
        summary: *summary
        subjects: ['pod/{pod.namespace}/{pod.name}']
      - confidence: possible
        weight: 5
        risk_without_harm: true
        match:
          tally: {fact: cilium.pods_managed, where: tally.managed < tally.total}
        # Pods that wait for the agent are counted too.
        unless_seen: {down: symptom.cni_or_pod_start}
        summary: Cilium manages {tally.managed} of {tally.total} pods.
        nodes: []
      - confidence: possible
        weight: 5
        match:
          tally: {fact: cilium.pods_managed, where: tally.pasted && tally.managed * 5 < tally.total * 4}
          report: paste.report
        unless_seen: {down: symptom.cni_or_pod_start}
        summary: Cilium manages only {tally.managed} of {tally.total} pods.
        nodes: []
      - confidence: likely
        match:
          missing: cilium.endpoint_not_found
          pod: {fact: k8s.pod, join: {name: missing.name}, where: "pod.status == 'Running' && !pod.host_network.orValue(false) && !pod.name.matches('^(cilium|kube-|etcd-)')"}
        unless_seen:
          host: {fact: node.address, where: host.ip == pod.ip}
        summary: "{pod.name} runs, and has no Cilium endpoint."
        subjects: ['pod/{pod.namespace}/{pod.name}']
      # A table does not tell which pods are on the host's network.
      - confidence: possible
        weight: 9
        match:
          listed: {fact: cilium.endpoint, where: listed.pasted}
          pod: {fact: k8s.pod, join: {namespace: listed.namespace}, where: "pod.pasted && pod.status == 'Running' && !pod.host_network.orValue(false) && !pod.name.matches('^(cilium|kube-|etcd-)')"}
          report: paste.report
        unless_seen:
          endpoint: {fact: cilium.endpoint, join: {name: pod.name}}
          host: {fact: node.address, where: host.ip == pod.ip}
        summary: "{pod.name} runs, and is not among the Cilium endpoints that are shown."
        subjects: ['pod/{pod.namespace}/{pod.name}']
      - confidence: likely
        match:
          tally: {fact: cilium.pods_managed, where: tally.pasted && tally.managed < tally.total}
        optional: {restart: cilium.restarts_unmanaged, harm: symptom.network.pod-unreachable}
        where: has(restart.text) || has(harm.id) && tally.managed * 2 < tally.total
        unless_seen: {down: symptom.cni_or_pod_start}
        summary: Cilium manages only {tally.managed} of {tally.total} pods.
        nodes: []
      - confidence: likely
        match:
          own: {fact: cilium.node, where: own.pasted && size(own.addresses) > 0 && size(own.pod_cidrs) > 0}
          pod: {fact: k8s.pod, where: "pod.node == own.node && pod.status == 'Running' && !(pod.ip in own.addresses) && own.pod_cidrs.exists(c, c.ip().family() == pod.ip.family()) && !own.pod_cidrs.exists(c, c.containsIP(pod.ip))"}
        unless_seen:
          endpoint: {fact: cilium.endpoint, join: {name: pod.name}}
          cloud: cluster.uses.cloud
        summary: "{pod.name} has the address {pod.ip}, which is outside the range that Cilium gave its node."
        subjects: ['pod/{pod.namespace}/{pod.name}']
      # These are the usual ranges of other add-ons, so the pod is not on the host's network.
      - confidence: likely
        match:
          listed: {fact: cilium.endpoint, where: listed.pasted}
          pod: {fact: k8s.pod, join: {namespace: listed.namespace}, where: "pod.status == 'Running' && string(pod.ip).matches('^10[.](244|42|32)[.]')"}
        absent:
          endpoint: {fact: cilium.endpoint, join: {namespace: pod.namespace, name: pod.name}}
        summary: "{pod.name} runs at {pod.ip}, and has no Cilium endpoint."
        subjects: ['pod/{pod.namespace}/{pod.name}']
    ruled_out:
      - match:
          tally: {fact: cilium.pods_managed, where: tally.managed == tally.total}
        summary: Cilium manages all {tally.total} pods.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: kubectl get ciliumendpoints -A, why: Every pod that is not on the host's network must be listed.}
    fix:
      - Recreate the pods that have no endpoint.
      - Start new nodes with the taint `node.cilium.io/agent-not-ready`, which Cilium lifts when it is ready.
    links: ['https://docs.cilium.io/en/stable/operations/troubleshooting/']
