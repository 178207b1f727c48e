format: 1
signals:
  - id: webhook.conversion_failed
    patterns:
      - 'conversion webhook for (?<group>[a-z0-9.-]+)/\w+, Kind=(?<kind>\w+) failed:(?:.{0,300}?(?<reason>service "[^" ]+" not found|no endpoints available|connection refused|could not find the requested resource|context deadline exceeded|i/o timeout|no route to host|Address is not allowed|x509))?'
    source: [binary kube-apiserver 1.34.3, cert-manager/website content/docs/troubleshooting/webhook.md]
rules:
  - id: webhook.conversion-unavailable
    kind: cause
    title: A CRD's conversion webhook is gone, so its objects cannot be listed
    about: >-
      The API server calls this webhook whenever an object is stored in one version and asked for in
      another. Reads fail too, unlike with admission, and so garbage collection and the deletion of
      namespaces stall. Often the product was removed, or installed in another namespace than its CRDs name.
    frequency: rare
    explains: [object.stuck-terminating]
    proofs:
      - confidence: likely
        match:
          call: {fact: webhook.conversion_failed, where: "(call.pasted || call.count >= 10) && call.reason.matches('not found|no endpoints|refused|could not find')"}
        summary: &summary "The API server cannot convert {call.kind} of {call.group}: {call.reason ?? its webhook fails}."
        nodes: []
      - confidence: likely
        match:
          call: {fact: webhook.conversion_failed, where: "call.pasted && call.reason.matches('deadline|timeout|no route')"}
        unless_seen:
          traffic: symptom.of_traffic
          hosted: cluster.uses.hosted_control_plane
          serving: {fact: k8s.pod, where: serving.ready}
        summary: *summary
        nodes: []
      - confidence: possible
        match:
          call: {fact: webhook.conversion_failed, where: "(call.pasted || call.count >= 10) && call.reason.orValue('') != 'x509'"}
        summary: *summary
        nodes: []
    next:
      - {command: 'kubectl get crds -o custom-columns=''NAME:.metadata.name,NAMESPACE:.spec.conversion.webhook.clientConfig.service.namespace,SERVICE:.spec.conversion.webhook.clientConfig.service.name'' | grep {call.group}', why: That Service must exist and have a ready pod.}
    fix:
      - Bring back the product's webhook, or apply CRDs that name the Service where it now runs.
      - do: If the product is gone for good, set `spec.conversion.strategy` of the CRD to None and remove the webhook from it.
        loses: the fields that differ between the versions, in each object that is written afterwards
        backup: kubectl get crds -o yaml > crds.yaml
    links: ['https://kubernetes.io/docs/tasks/extend-kubernetes/custom-resources/custom-resource-definition-versioning/']
