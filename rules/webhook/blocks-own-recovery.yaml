format: 1
rules:
  - id: webhook.blocks-own-recovery
    kind: cause
    title: A webhook that fails closed covers the pods that it needs to run
    about: >-
      While the webhook is down, the API server refuses every pod that it covers. If that includes its own
      pods or those of the network add-on, nothing can bring it back, and waiting does not help. It shows
      after all nodes have been restarted or replaced.
    frequency: rare
    explains: [workload.pods-not-created, workload.webhook-unreachable, service.no-endpoints, webhook.call-failing]
    proofs:
      - confidence: likely
        match:
          call: &down {fact: api.webhook_call_failed, where: "call.reason in ['no endpoints available', 'connection refused']"}
          event: {fact: k8s.event.failed_create, join: {path: call.path, line: call.line}}
        optional:
          hook: {fact: webhook.hook, join: {hook: call.webhook}}
        where: &needed >-
          event.object.matches('^(calico-node|cilium|kube-flannel|canal|aws-node|kube-proxy)$|^kube-flannel-ds')
          || event.namespace.orValue(call.home) == call.home && event.object.startsWith(call.service.replace('-service', '').replace('-svc', '').replace('-webhook', '') + '-')
        unless_seen: &unserved
          backed: {fact: k8s.endpoints, join: {service: call.service, namespace: call.home}, where: backed.ready.size() > 0}
          # Its pod exists, and has a trouble of its own.
          present: {fact: k8s.service_selection, join: {service: call.service, namespace: call.home}, where: present.selected > 0 && event.namespace == call.home}
        summary: &refuses The webhook {call.webhook} is down, and so refuses the pods of {event.object}, which it needs in order to run.
        nodes: []
        subjects: ['{event.workload}', 'service/{call.home}/{call.service}']
      - confidence: likely
        match:
          call: *down
          event: {fact: k8s.condition.replica_failure, where: event.message.contains(call.webhook)}
        where: *needed
        unless_seen: *unserved
        summary: *refuses
        nodes: []
        subjects: ['service/{call.home}/{call.service}']
      - confidence: likely
        match:
          call: {fact: api.webhook_call_failed, where: "call.reason.matches('deadline|[Tt]imeout|no route')"}
          event: {fact: k8s.event.failed_create, join: {path: call.path, line: call.line}, where: "event.object.matches('^(calico-node|cilium|kube-flannel(-ds)?|canal|aws-node)$')"}
        unless_seen:
          agent: k8s.pod.network_agent_ready
        summary: The webhook {call.webhook} cannot be reached without the pod network, and so refuses the pods of {event.object}, which provide it.
        nodes: []
        subjects: ['{event.workload}']
    ruled_out:
      - match:
          other: k8s.event.failed_create
        unless_seen:
          call: api.webhook_call_failed
        summary: The refusal names no webhook.
    next:
      - {command: 'kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations -o yaml | grep -A 8 namespaceSelector', why: It shows which namespaces each webhook spares.}
    fix:
      - Exempt {call.home ?? the webhook's namespace} and kube-system in the `namespaceSelector` of {hook.name ?? its configuration}. Pods there are then created without its checks.
    links: ['https://kubernetes.io/docs/reference/access-authn-authz/extensible-admission-controllers/#failure-policy']
