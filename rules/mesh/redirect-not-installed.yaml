format: 1
signals:
  - id: mesh.redirect_missing
    patterns:
      - '(?<reason>iptables validation failed); workload is not ready for Istio'
      - 'Error connecting to 127\.0\.0\.6:15002: .{0,80}(?<reason>connection refused)'
      - '(?<reason>no ztunnel connection)'
      - '(?<reason>Failed to validate networking configuration|Unable to connect to validator)'
      - '(?<reason>restarting failed container[ =](?:istio-validation|linkerd-network-validator)) '
    refines: [net.dial_refused]
    source:
      - istio/istio tools/istio-iptables/pkg/cmd/root.go
      - istio/istio tools/istio-iptables/pkg/validation/validator.go
      - istio/istio cni/pkg/nodeagent/ztunnelserver_linux.go
      - linkerd/linkerd2-proxy-init validator/src/main.rs
rules:
  - id: mesh.redirect-not-installed
    kind: cause
    title: The mesh's CNI step did not run for the pod
    about: >-
      The mesh's node agent chains a plugin to the pod network, which sends each new pod's traffic to the proxy.
      A pod that started before the agent, as on a new node, has no redirect, and its validation fails
      until the pod is recreated. If all pods fail, the agent writes to the wrong folder, or the network
      add-on takes its plugin out again.
    frequency: rare
    uses: [istio|linkerd]
    afflicts: [istio, linkerd, gateway]
    explains_in_subject: [pod.crash-loop, pod.sandbox-failing, pod.not-starting]
    proofs:
      - confidence: likely
        match:
          check: mesh.redirect_missing
        optional:
          stuck: {fact: k8s.pod, join: {pod: check.pod, namespace: check.namespace}, where: stuck.pod == check.pod && !stuck.ready}
        where: check.pasted || has(stuck.name) || check.count >= 10
        summary: "The traffic of {check.pod ?? a pod} is not sent to the mesh's proxy: {check.reason}."
        subjects: ['pod/{check.namespace}/{check.pod}']
      - confidence: likely
        match:
          validator: {fact: k8s.container, where: "validator.name in ['istio-validation', 'linkerd-network-validator'] && validator.exit_code in [95, 126] && !validator.ready.orValue(false)"}
        summary: "{validator.name} of {validator.pod} finds no redirect, and exits with {validator.exit_code}."
        subjects: ['pod/{validator.namespace}/{validator.pod}', '{validator.workload}']
    next:
      - {command: 'kubectl get pods -A -o wide | grep -E ''istio-cni|ztunnel|linkerd-cni''', why: The agents on the pod's node must be ready.}
    fix:
      - Mend the mesh's agent on that node, and then recreate the pod. With Cilium, set `cni.exclusive` to false.
    links: [https://linkerd.io/2-edge/features/cni/]
