format: 1
signals:
  - id: registry.no_such_image
    patterns:
      - '(?:image|reference) "?(?<image>[^" ]*[^": ])"?:.*(?:manifest unknown|MANIFEST_UNKNOWN|name unknown|NAME_UNKNOWN|manifest for \S+ not found|(?:[Tt]ag|image|repository|artifact) \S+ not found)'
      - '(?:resolve (?:reference|image)|unpack image) "(?<image>[^" ]+)": (?:\S+:? |no available registry endpoint: \S+ )?not found'
      - 'pull image "(?<image>[^" ]+)": rpc error: code = NotFound desc = failed to (?:pull and unpack image \S+ failed to )?resolve'
      - 'resolve reference "(?<image>[^" ]+)": .{0,200}/manifests/\S+ 404 Not Found'
      - 'manifest for (?<image>\S+) not found'
      - 'reading manifest \S+ in (?<image>[^ :]+\S*): (?:manifest|name) unknown'
      - '(?:daemon|desc =|Error):? manifest unknown'
    source: [binary dockerd 20.10.24, containerd/containerd internal/cri/server/images/image_pull.go]
rules:
  - id: image.not-found
    kind: cause
    title: The registry has no image of that name and tag
    about: >-
      The registry answers, and says that it lacks the repository or the tag: a typing mistake, a build
      that was never pushed, or a mirror that keeps the image under another path, as many do with
      coredns. A registry that hides private repositories answers "denied" for a missing one too.
    frequency: very-common
    explains: [pod.image-pull-failing]
    proofs:
      - confidence: confirmed
        match:
          answer: {fact: registry.no_such_image, where: "!answer.image.orValue('').matches('(^|/library/)auto(:latest)?$')"}
          waiting: {fact: k8s.pod.not_started, join: {pod: answer.pod, namespace: answer.namespace}, where: waiting.pod == answer.pod && !waiting.ready}
        summary: Pod {waiting.name} asks for {answer.image ?? an image}, which the registry does not have.
        nodes: []
        subjects: ['pod/{waiting.namespace}/{waiting.name}', '{waiting.workload}']
      - confidence: likely
        match:
          answer:
            fact: registry.no_such_image
            where: >-
              !answer.image.orValue('').matches('(^|/library/)auto(:latest)?$')
              && (answer.pasted || !has(answer.pod) || answer.component.orValue('') != answer.container.orValue('-'))
        optional:
          starved: {fact: k8s.pod, join: {node: answer.node}, where: "!has(answer.pod) && !answer.pasted && starved.status.matches('ImagePull|ErrImage')"}
        unless_seen:
          # A runtime's log also tells of pulls that no pod waits for any longer, and so does a lost node's.
          listed: {fact: k8s.pod, join: {node: answer.node}, where: "listed.node == answer.node && !answer.pasted && (!has(answer.pod) || answer.standing == 'unknown') && !has(starved.name) && !answer.text.matches('sandbox|/pause')"}
        summary: The registry does not have {answer.image ?? the image}.
        nodes: []
        subjects: ['pod/{answer.namespace}/{answer.pod}']
      - confidence: likely
        match:
          refusal: {fact: registry.access_refused, where: "refusal.image.contains('/coredns') && refusal.text.contains('repository does not exist')"}
        summary: The mirror has no repository for {refusal.image}; CoreDNS's path gained a level in Kubernetes 1.21, which many mirrors lack.
        nodes: []
        subjects: ['pod/{refusal.namespace}/{refusal.pod}']
      - confidence: possible
        weight: 5
        match:
          plain: registry.spoke_http
          mirror: {fact: runtime.mirror, join: {registry: plain.host}, where: "mirror.registry == plain.host && ('http://' + plain.host) in mirror.endpoints"}
        summary: "{plain.host} already has an HTTP endpoint, and containerd tries HTTPS only after that has failed to supply the image."
        nodes: []
      - confidence: possible
        weight: 4
        match:
          refusal: registry.access_refused.or_absent
        summary: The registry denies access to {refusal.image ?? the image}, as it also does for a name that does not exist.
        nodes: []
    next:
      - command: kubectl describe pod -n {namespace} {pod}
        why: The event "Failed to pull image" has the full reference and the registry's answer.
      - command: skopeo inspect docker://{answer.image}
        why: It asks the registry for the same reference.
      - {command: kubeadm config images list, for: [kubeadm], where: has(here.distribution), why: It names the control plane's images.}
    fix:
      - Correct the name or tag of {answer.image ?? the image} in the workload, or push the image under that reference.
    links: [https://kubernetes.io/docs/concepts/containers/images/#image-names]
