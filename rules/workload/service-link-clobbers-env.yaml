format: 1
signals:
  - id: program.link_as_port
    # Each language and library has its own words. The value's form is the kubelet's.
    unchecked: true
    patterns:
      - '(?:invalid literal for int|For input string|strconv\.(?:Atoi|Parse\w+)|[Ii]nvalid (?:value|port|integer|number)|not a valid (?:integer|port)|valid integer|[Ff]ailed to (?:convert|parse)|[Cc]ould not (?:convert|parse)|[Cc]annot (?:parse|convert)|ERR_SOCKET_BAD_PORT|NumberFormatException|too many colons|host not found in).{0,160}?tcp://(?<ip>%{IP}):\d+'
      - 'tcp://(?<ip>%{IP}):\d+.{0,60}(?:is not a valid (?:port|integer|number)|invalid syntax|too many colons|not an integer|must be a number)'
      - 'listen EACCES:? (?:permission denied )?tcp://(?<ip>%{IP}):\d+'
      - 'VLLM_PORT .tcp://(?<ip>%{IP}):\d+. appears to be a URI'
      - '(?:_PORT\b|\b[Pp]ort\b).{0,80}(?:converting|must be|should be|expected|wrong type|Invalid|invalid).{0,100}?tcp://(?<ip>%{IP}):\d+'
      - '[Ii]nvalid \w+ port.{0,40}tcp://(?<ip>%{IP}):\d+'
      - '[a-z]+://[\w.-]+:tcp://(?<ip>%{IP}):\d+'
      - '(?:cast to integer value as|invalid int value:|bad port|Bad port).{0,20}tcp://(?<ip>%{IP}):\d+'
    fields: {ip: address}
  - id: program.link_shown
    patterns: ['^(?<variable>[A-Z][A-Z0-9_]*_PORT)=(?<link>tcp://%{IP}:\d+)$']
    source: [binary kubelet 1.34.3]
rules:
  - id: workload.service-link-clobbers-env
    kind: cause
    title: A variable that Kubernetes adds for a Service overrides a program's setting
    about: >-
      For each Service in the namespace, a pod gets variables such as NAME_PORT=tcp://ADDRESS:PORT. A
      program that reads a variable of that name expects a number, and fails on a value that no manifest
      holds. It starts well for as long as the Service does not exist.
    frequency: rare
    explains_in_subject: [pod.crash-loop, pod.not-ready]
    proofs:
      - confidence: likely
        match:
          error: {fact: program.link_as_port, where: "!error.ip.isLoopback() && !error.ip.isUnspecified()"}
        optional:
          owner: {fact: k8s.pod, join: {pod: error.pod, namespace: error.namespace}, where: owner.pod == error.pod}
          service: {fact: k8s.service, join: {cluster_ip: error.ip}}
        where: error.pasted || !owner.ready
        unless_seen:
          other: {fact: address.role, join: {ip: error.ip}, where: "other.role in ['node', 'pod'] && other.basis == 'seen'"}
        summary: "{error.pod ?? A program} takes the link to the Service {service.name ?? at that address}, tcp://{error.ip}, for a setting of its own."
        nodes: []
        subjects: ['{owner.workload}', 'pod/{error.namespace}/{error.pod}']
      - confidence: likely
        match:
          shown: {fact: program.link_shown, where: shown.pasted && shown.variable != 'KUBERNETES_PORT'}
          said: {fact: failure, where: "said.line != shown.line && said.message.contains(shown.link) && !(said.class in ['refused', 'timeout', 'unreachable', 'reset']) && !said.message.matches('(?i)connect')"}
        summary: A program fails on {shown.link}, which Kubernetes has put in {shown.variable}.
        nodes: []
    next:
      - {command: 'kubectl -n {namespace} get services', why: 'The Service with that address has the variable''s name, without _PORT.'}
    fix:
      - 'Set `enableServiceLinks: false` in the pod''s template, or set the variable yourself, or rename the Service.'
    links: ['https://kubernetes.io/docs/concepts/services-networking/service/']
