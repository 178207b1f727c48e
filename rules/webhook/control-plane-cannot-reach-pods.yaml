format: 1
signals:
  - id: webhook.call_unanswered
    patterns:
      - '[Ff]ailed calling (?:admission )?webhook,? (?:failing closed )?"?(?<webhook>[^" :]+)"?:.{0,60}?https://(?<service>[a-z0-9-]+)\.(?<home>[a-z0-9-]+)\.svc.{0,300}?(?<reason>Address is not allowed|context deadline exceeded|i/o timeout|Client\.Timeout|request canceled while waiting for connection|No agent available)'
    source: [binary kube-apiserver 1.34.3, cert-manager/website content/docs/troubleshooting/webhook.md]
    unchecked: true
  - id: webhook.address_not_allowed
    patterns: ['https://\S{1,300} Address is not allowed']
    source: [cert-manager/website content/docs/troubleshooting/webhook.md]
views:
  - {id: cluster.uses.hosted_control_plane, about: A cloud runs the control plane outside the nodes' network., fact: cluster.uses, where: "it.name in ['eks', 'gke', 'aks']"}
rules:
  - id: webhook.control-plane-cannot-reach-pods
    kind: cause
    title: A hosted control plane has no path to the webhook's port
    about: >-
      A cloud's API server calls the webhook's pod from outside the cluster. Firewalls and security groups
      often admit it only on ports 443 and 10250, and on EKS it cannot reach the addresses of an overlay
      at all. The pod is ready and other pods reach it. Where the API server runs on a node, the same
      time-out means that the pod network between nodes is broken.
    frequency: occasional
    uses: [eks|gke|aks]
    explains: [workload.pods-not-created, apiserver.aggregated-api-down, webhook.call-failing]
    proofs:
      - confidence: likely
        match:
          call: {fact: webhook.call_unanswered, where: "call.reason in ['Address is not allowed', 'No agent available'] && (call.pasted || call.count > 2)"}
        summary: "The control plane has no way to the pod behind {call.webhook}: {call.reason}."
        nodes: []
      - confidence: likely
        match:
          call: &call {fact: webhook.call_unanswered, where: call.pasted || call.count >= 10}
          hosted: cluster.uses.hosted_control_plane
          serving: {fact: k8s.pod, join: {namespace: call.home}, where: "serving.ready && serving.name.contains(call.service.find('^[a-z0-9]+'))"}
        unless_seen:
          failing: &failing {fact: k8s.pod.unsteady, join: {namespace: call.home}, where: "failing.status != 'Completed' && failing.name.contains(call.service.find('^[a-z0-9]+'))"}
          traffic: symptom.pod_traffic_lost
          isolated: {fact: k8s.pod_isolation, join: {namespace: call.home}}
        summary: "{serving.name} is ready, and the control plane of {hosted.name} gets no answer from the webhook {call.webhook}."
        nodes: []
        subjects: ['service/{call.home}/{call.service}']
      - confidence: likely
        match:
          refusal: {fact: webhook.address_not_allowed, where: refusal.pasted || refusal.count > 2}
        summary: The control plane of EKS does not call a pod whose address is outside the VPC.
        nodes: []
      - confidence: likely
        match:
          call: *call
          hosted: cluster.uses.hosted_control_plane
          backed: {fact: k8s.endpoints, join: {service: call.service, namespace: call.home}, where: backed.pasted && backed.ready.size() > 0}
        unless_seen:
          failing: *failing
          traffic: symptom.pod_traffic_lost
          isolated: {fact: k8s.pod_isolation, join: {namespace: call.home}}
        summary: "{call.service} has a ready endpoint, and the control plane of {hosted.name} gets no answer from the webhook {call.webhook}."
        nodes: []
        subjects: ['service/{call.home}/{call.service}']
      - confidence: possible
        weight: 6
        match:
          call: *call
          hosted: cluster.uses.hosted_control_plane
        unless_seen:
          failing: *failing
        summary: The control plane of {hosted.name} gets no answer from the webhook {call.webhook}.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          call: *call
        unless_seen:
          failing: *failing
          own: {fact: cluster.uses, where: "own.role in ['distribution', 'cni']"}
          traffic: symptom.of_traffic
        summary: The API server gets no answer from the webhook {call.webhook}.
        nodes: []
    ruled_out:
      - match:
          own: k8s.pod.apiserver
        summary: The API server runs on the cluster's own nodes.
      - match:
          other: k8s.event.failed_create
        unless_seen:
          call: webhook.call_unanswered
        summary: The refusal gives another reason.
    next:
      - {command: 'kubectl -n {call.home} get endpoints {call.service}', why: It shows the pod's address and the port that the control plane must reach.}
    fix:
      - Let the control plane reach that port on the nodes, in the firewall or the nodes' security group.
      - If pods have addresses of an overlay, run the webhook with `hostNetwork` on a free port.
    links: [https://cert-manager.io/docs/troubleshooting/webhook/]
