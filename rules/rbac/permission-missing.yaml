format: 1
signals:
  - id: api.account_forbidden
    patterns:
      - 'User \\*"?system:serviceaccount:(?:(?<home>[a-z0-9-]+)|[^:" ]*):(?:(?<account>[a-z0-9.-]+)|[^:" ]*)\\*"? cannot (?<verb>[a-z]+) (?:resource \\*"?)?(?<resource>[a-z][a-z0-9./]*)(?:\\*"? in API group \\*"(?<group>[a-z0-9.-]*)(?:\\*" in the namespace \\*"(?<within>[a-z0-9-]+)\\*")?)?'
    source: [binary kube-apiserver 1.34.3]
  - id: api.user_forbidden
    patterns:
      - 'User \\*"(?<user>system:kube-proxy|kube-proxy|kubernetes|kube-apiserver(?:-kubelet-client)?|system:kube-controller-manager)\\*" cannot (?<verb>[a-z]+) (?:resource \\*")?(?<resource>[a-z][a-z0-9./]*)'
      - 'Forbidden \(user=(?<user>[^, ]+), verb=(?<verb>\w+), resource=(?<resource>\w+)'
    source: [binary kube-apiserver 1.34.3]
    unchecked: true
  - id: api.access_not_allowed
    patterns: ['the server does not allow access to the requested resource(?: \((?<verb>[a-z]+) (?<resource>[a-z.]+))?']
    unchecked: true
  - id: api.person_forbidden
    patterns: ['(?:Error from server \(Forbidden\)|^Error|^error): .{0,300}[Uu]ser \\*"(?<user>[^"\\]+)\\*" (?:cannot (?<verb>[a-z]+) resource \\*"(?<resource>[a-z][a-z0-9./]*)|\(groups=.{0,400}\) is attempting to grant RBAC permissions not currently held)']
    source: [binary kube-apiserver 1.34.3]
rules:
  - id: rbac.permission-missing
    kind: cause
    title: A service account or user lacks an API permission
    about: >-
      The API server was reached and knows who is calling, and no role allows the request. Usually the image
      is newer than its ClusterRole, or the binding names another namespace or account. A timeout behind the
      same words is a network fault, Unauthorized is a bad token, and a Forbidden that names no user
      comes from a proxy. Refusals in an API server's first seconds pass by themselves.
    explains_in_subject:
      [cni.agent-down, dns.server-down, pod.crash-loop, pod.not-ready, pod.probe-failing, pod.sandbox-failing,
       flannel.not-running, calico.node-not-running, kube-proxy.not-running]
    frequency: rare
    proofs:
      - confidence: likely
        match:
          refusal: {fact: api.account_forbidden, where: "refusal.pasted && refusal.resource != 'path'"}
        unless_seen:
          # Many programs try what they may not do and carry on, so beside another failure this is a bystander.
          other: &other_failure
            fact: symptom
            where: >-
              !refusal.account.matches('coredns|kube-dns|flannel|calico|canal|cilium|kube-proxy|weave')
              && !(other.pod == refusal.pod).orValue(false)
              && (!(other.id in ['pod.crash-loop', 'pod.not-ready', 'pod.probe-failing', 'juju.unit-stuck', 'juju.hook-failing'])
              || other.namespace != refusal.home)
          working: &working {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: working.pod == refusal.pod && working.ready && refusal.count < 3}
        summary: &summary The service account {refusal.home}/{refusal.account} may not {refusal.verb} {refusal.resource}.
        nodes: []
      - confidence: likely
        match:
          refusal: api.account_forbidden
          failing: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: "failing.name == refusal.pod && !failing.ready && failing.status != 'Completed' && failing.phase.orValue('') != 'Failed'"}
        summary: The service account {refusal.home}/{refusal.account} may not {refusal.verb} {refusal.resource}, and {failing.name} is not ready.
        nodes: []
        subjects: ['pod/{failing.namespace}/{failing.name}', 'serviceaccount/{refusal.home}/{refusal.account}']
      - confidence: likely
        match:
          refusal: {fact: api.account_forbidden, where: "refusal.count >= 10 && refusal.account.matches('coredns|kube-dns|flannel|calico|canal|cilium|kube-proxy|weave')"}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          refusal: {fact: api.account_forbidden, where: "(!has(refusal.pod) || !has(refusal.age)) && refusal.resource != 'path'"}
        unless_seen:
          bundle: input.bundle
          other: *other_failure
          working: *working
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          denial: {fact: api.access_not_allowed, where: "denial.pasted && (has(denial.verb) || denial.text.matches('SubnetManager|[Ff]ailed to list'))"}
        summary: The API server does not let {denial.component ?? a pod} {denial.verb ?? read} {denial.resource ?? what it needs}.
        nodes: []
      - confidence: possible
        weight: 5
        match:
          denial: {fact: api.user_forbidden, where: denial.pasted}
        summary: The user {denial.user} may not {denial.verb} {denial.resource}.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          refusal: {fact: api.account_forbidden, where: "refusal.pasted && refusal.resource != 'path'"}
        summary: *summary
        nodes: []
      - confidence: possible
        risk_without_harm: true
        match:
          refusal: {fact: api.account_forbidden, where: refusal.count >= 10}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          denial: {fact: api.user_forbidden, where: "denial.pasted && denial.user.startsWith('system:serviceaccount:')"}
        summary: The kubelet does not let {denial.user} {denial.verb} {denial.resource}.
        nodes: []
      - confidence: likely
        match:
          # These names stand for a missing or wrong identity, or have causes of their own.
          person: &person {fact: api.person_forbidden, where: "person.pasted && !person.user.matches('^system:|^kube')"}
        unless_seen:
          other: symptom
          unrelated: {fact: failure, where: "!unrelated.text.contains(person.user)"}
        summary: &person_may_not The user {person.user} may not {person.verb ?? grant} {person.resource ?? permissions that it lacks itself}.
        nodes: []
        next: [{command: kubectl auth can-i --list, why: It lists what this user may do.}]
        fix: ['Use the intended context, or have an administrator bind {person.user} to a role that allows the request.']
      - confidence: possible
        weight: 0
        match:
          person: *person
        summary: *person_may_not
        nodes: []
    clues:
      - weight: -3
        match:
          dial: net.dial_timeout
        unless_seen:
          refusal: api.account_forbidden
        summary: Connections time out, and a refusal would be prompt.
      - weight: 5
        match:
          probe: kubelet.probe_failed.of_felix
        summary: Felix does not become ready.
    next:
      - command: kubectl auth can-i --list --as=system:serviceaccount:{refusal.home}:{refusal.account}
        why: It lists what the account may do now.
      - command: kubectl get clusterrolebindings,rolebindings -A -o wide | grep {refusal.account}
        why: It shows which roles are bound to it, and in which namespace the binding expects it.
    fix:
      - Apply the RBAC objects that ship with the version that is running, with the binding's namespace set to {refusal.home ?? that of the pod}.
      - Or add {refusal.verb ?? the verb} on {refusal.resource ?? the resource} to the role that is bound to {refusal.account ?? the account}.
      - do: >-
          If the account should have just that right, grant it with
          `kubectl create role {refusal.account}-{refusal.verb}-{refusal.resource} -n {refusal.within} --verb={refusal.verb} --resource={refusal.resource + (refusal.group.orValue('') == '' ? '' : '.' + refusal.group)}` and
          `kubectl create rolebinding {refusal.account}-{refusal.verb}-{refusal.resource} -n {refusal.within} --role={refusal.account}-{refusal.verb}-{refusal.resource} --serviceaccount={refusal.home}:{refusal.account}`.
        where: has(refusal.within) && has(refusal.account) && refusal.verb in ['get', 'list', 'watch'] && !refusal.resource.matches('/|^secrets$')
    links: [https://kubernetes.io/docs/reference/access-authn-authz/rbac/]
