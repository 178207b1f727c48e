format: 1
views:
  - id: k8s.container.waiting_init
    about: An init container that runs, and whose command polls for something.
    fact: k8s.container
    where: >-
      it.init && it.state == 'running' && !it.ready.orValue(false)
      && it.command.join(' ').matches(r'\b(until|while) .*(nslookup|nc |curl|wget|getent|dig |isready|ping|/dev/tcp)|wait-for|wait_for|kubectl wait')
rules:
  - id: workload.init-waits-forever
    kind: cause
    title: An init container waits for something that does not come
    about: >-
      Charts often hold a pod in Init with a loop that polls a Service. If that Service is misnamed,
      missing or has no ready pod, the loop never ends and nothing reports an error. A fault of the
      dependency, or of DNS, is the deeper cause where one is seen.
    frequency: rare
    explains_in_subject: [pod.not-starting, dns.name-not-found]
    proofs:
      - confidence: likely
        match:
          init: k8s.container.waiting_init
          stuck: {fact: symptom.pod.not-starting, join: {pod: init.pod, namespace: init.namespace}}
        where: init.command.join(' ').matches(r'(nslookup|getent hosts|nc( -\w+( \d+)?)*) [a-z][a-z0-9-]*[ ;]')
        absent:
          service: {fact: k8s.service, join: {namespace: init.namespace}, where: "init.command.join(' ').contains(' ' + service.name)"}
        summary: The init container {init.name} of {init.object} polls a name that is no Service in its namespace.
        nodes: []
        subjects: &subjects ['{init.workload}', 'pod/{init.namespace}/{init.pod}']
      - confidence: likely
        match:
          init: k8s.container.waiting_init
          stuck: {fact: symptom.pod.not-starting, join: {pod: init.pod, namespace: init.namespace}}
        # Where anything else fails, that may be what it waits for.
        unless_seen:
          other: {fact: symptom, where: "!(other.id in ['pod.not-starting', 'dns.name-not-found']) || other.pod != init.pod && other.id == 'pod.not-starting' && !other.pod.startsWith(init.workload.find('[^/]+$'))"}
          own: probe.lookup.api_name_failed
        summary: &polls The init container {init.name} of {init.object} is still in its waiting loop.
        nodes: []
        subjects: *subjects
      - confidence: likely
        match:
          held: {fact: k8s.pod, where: "held.pasted && held.status.matches('^Init:[0-9]') && !held.namespace.orValue('').matches('^kube-|-system$')"}
          log: {fact: log.stream, join: {pod: held.pod}, where: "log.pod == held.pod && (log.last_words.matches('(?i)waiting (for|on)') || log.container.matches('^wait'))"}
        unless_seen:
          other: {fact: symptom, where: "!(other.id in ['pod.not-starting', 'dns.name-not-found']) || other.id == 'pod.not-starting' && other.pod != held.pod"}
          own: probe.lookup.api_name_failed
          found: {fact: k8s.endpoints, where: found.ready.size() > 0}
          exists: {fact: k8s.service, where: "exists.name != 'kubernetes' && log.last_words.contains(exists.name)"}
        summary: The init container {log.container} of {held.name} is still in its waiting loop.
        nodes: []
        subjects: ['pod/{held.namespace}/{held.name}']
      - confidence: likely
        match:
          init: k8s.container.waiting_init
          asked: {fact: failure, where: "asked.message.matches('NotFound.: (services|endpoints) ') && init.command.join(' ').contains(asked.message.find('\"([^\"]+)\" not found'))"}
        summary: "The init container {init.name} polls a Service that is not there: {asked.reason}."
        nodes: []
        subjects: *subjects
      - confidence: likely
        match:
          held: {fact: k8s.pod, where: "held.pasted && held.status.matches('^Init:[0-9]')"}
          lookup: {fact: probe.lookup.cluster_name_denied, where: lookup.outcome == 'nxdomain'}
          asked: {fact: failure, where: "asked.message.contains('services \"' + lookup.name.split('.')[0] + '\" not found')"}
        summary: "{held.name} stays in {held.status} and looks up {lookup.name}, which is no Service."
        nodes: []
        subjects: ['pod/{held.namespace}/{held.name}']
      - confidence: possible
        weight: 6
        match:
          init: k8s.container.waiting_init
          stuck: {fact: symptom.pod.not-starting, join: {pod: init.pod, namespace: init.namespace}}
        summary: *polls
        nodes: []
        subjects: *subjects
      - confidence: possible
        match:
          init: {fact: k8s.container, where: "init.init && init.state == 'running' && !init.ready.orValue(false)"}
          stuck: {fact: symptom.pod.not-starting, join: {pod: init.pod, namespace: init.namespace}}
        summary: The init container {init.name} of {init.object} runs and does not end.
        nodes: []
        subjects: *subjects
      - confidence: possible
        match:
          init: {fact: k8s.container.waiting_init, where: "init.pasted && init.object == ''"}
        summary: The init container {init.name} is still in its waiting loop.
        nodes: []
    clues:
      - weight: 6
        match:
          held: {fact: k8s.pod, where: "held.status.matches('^Init:[0-9]') && (has(held.ip) && !held.host_network.orValue(false) || !held.namespace.orValue('').matches('^kube-|-system$') && !held.name.matches('^(calico|cilium|kube-|canal|weave)'))"}
        unless_seen:
          earlier: {fact: symptom, where: "earlier.id in ['pod.sandbox-failing', 'pod.image-pull-failing', 'storage.volume-not-mounting', 'cni.not-ready']"}
        summary: "{held.name} stays in {held.status}."
      - weight: -4
        match:
          other: symptom
        unless_seen:
          held: {fact: k8s.pod, where: "held.status.matches('^Init:[0-9]')"}
        summary: No pod is seen to wait in an init container.
    next:
      - {command: 'kubectl -n {namespace} logs {pod} -c {init.name} --tail=20', why: It shows what the container waits for.}
      - {command: 'kubectl -n {namespace} get services,endpointslices', why: That Service must exist and have a ready address.}
    fix:
      - Create or mend what it waits for, or correct the name and port in the init container's command.
    links: ['https://kubernetes.io/docs/concepts/workloads/pods/init-containers/']
