format: 1
signals:
  - id: aws.metadata_unanswered
    patterns:
      - '(?:operation error ec2imds|EC2RoleRequestError|from EC2Metadata|through ec2 metadata|EC2Metadata is unavailable).{0,400}(?:context deadline exceeded|Client\.Timeout|i/o timeout|(?i:status ?code:? 401))'
      - 'EC2MetadataError: failed to make EC2Metadata request.{0,400}status code: 401'
      - '169\.254\.169\.254/latest/api/token.{0,60}(?:context deadline exceeded|Client\.Timeout|[Rr]ead time)'
    source: ['kubernetes-sigs/aws-load-balancer-controller pkg/aws/cloud.go', 'kubernetes-sigs/aws-load-balancer-controller pkg/aws/services/ec2_metadata.go']
    unchecked: true
  - id: aws.metadata_failed
    patterns:
      - 'no EC2 IMDS role found'
      - 'EC2MetadataError: failed to make EC2Metadata request'
      - 'NoCredentialProviders: no valid providers in chain'
      - 'failed to introspect (?:region|vpcID) from EC2Metadata'
    source: ['kubernetes-sigs/aws-load-balancer-controller pkg/aws/cloud.go']
    unchecked: true
  - id: aws.one_hop_shown
    patterns: ['(?:[Hh]ttpPutResponseHopLimit|http_put_response_hop_limit)"? ?[:=|] ?1\b']
    source: [awsdocs/amazon-eks-user-guide latest/ug/nodes/al2023.adoc]
    unchecked: true
  - id: aws.status_401_shown
    patterns: ['^status code: 401, request id: ?$']
    unchecked: true
rules:
  - id: aws.imds-hop-limit
    kind: cause
    title: Pods cannot reach the EC2 metadata service through the extra hop
    about: >-
      The answer to a request for an IMDSv2 token may take only as many hops as the instance allows. With a limit of 1
      it reaches the node and pods on the host's network, and no other pod. A program that needs the node's role, region
      or VPC then times out, or gets 401 without a token. A 404 means that the instance has no role. The limit is often
      set on purpose, and then the pod lacks an identity of its own.
    frequency: rare
    uses: [aws]
    explains_in_subject: [pod.crash-loop, pod.not-ready, network.connection-timeout]
    explains: [storage.claim-unbound]
    proofs:
      - confidence: likely
        match:
          call:
            fact: aws.metadata_unanswered
            # The EBS driver falls back on the Node object.
            where: "call.pasted && !call.text.matches('(?i)falling back|fall back') && !(call.component.orValue('') in ['kubelet', 'aws-node', 'cloud-init', 'nodeadm'])"
        unless_seen:
          host: {fact: k8s.pod, where: host.pod == call.pod && host.host_network}
          elsewhere: &elsewhere {fact: cluster.uses, where: "elsewhere.role == 'platform' && elsewhere.name != 'aws' || elsewhere.name in ['kind', 'minikube']"}
        summary: "{call.pod ?? A pod} gets no token from the EC2 metadata service."
      - confidence: likely
        match:
          call: {fact: aws.metadata_unanswered, where: "!call.text.matches('(?i)falling back|fall back')"}
          caller: {fact: k8s.pod, join: {pod: call.pod, namespace: call.namespace}, where: caller.pod == call.pod && !caller.ready && !caller.host_network.orValue(false)}
        unless_seen:
          elsewhere: *elsewhere
        summary: "{call.pod} is not ready, and gets no token from the EC2 metadata service."
      - confidence: likely
        match:
          request: {fact: probe.request, where: "request.ip == '169.254.169.254' && request.outcome in ['timeout', 'stalled'] && has(request.pod)"}
          asked: {fact: paste.command, where: "asked.pod == request.pod && asked.text.contains('/latest/api/token')"}
        unless_seen:
          elsewhere: *elsewhere
          policy: k8s.network_policy
        summary: "{request.pod} gets no token from the EC2 metadata service."
      - confidence: possible
        weight: 6
        match:
          call: &failed {fact: aws.metadata_failed, where: "call.pasted && !call.text.matches('(?i)code:? 404|access disabled')"}
        summary: "{call.pod ?? A program} gets nothing from the EC2 metadata service."
      - confidence: likely
        match:
          call: *failed
          limit: aws.one_hop_shown
        summary: "{call.pod ?? A program} gets nothing from the EC2 metadata service, whose hop limit is 1."
      - confidence: likely
        match:
          call: *failed
          direct: {fact: probe.request, where: "direct.ip == '169.254.169.254' && direct.outcome == 'answered' && !has(direct.pod) && direct.http_status.orValue(200) == 200"}
        summary: The EC2 metadata service answers the node, and not {call.pod ?? a program}.
      - confidence: possible
        weight: 6
        match:
          limit: aws.one_hop_shown
          harm: {fact: failure, where: "harm.message.matches('(?i)credentials|metadata|IMDS|169[.]254[.]169[.]254') || harm.class == 'timeout'"}
        summary: The metadata service's hop limit is 1, so it answers no pod with a network of its own.
        nodes: []
      - confidence: likely
        match:
          call: *failed
          status: {fact: aws.status_401_shown, join: {path: call.path}, where: status.line > call.line && status.line - call.line < 8}
        unless_seen:
          elsewhere: *elsewhere
        summary: "{call.pod ?? A program} gets no token from the EC2 metadata service, which then answers 401."
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          call: aws.metadata_failed
          silent: aws.metadata_unanswered
          limit: aws.one_hop_shown
          dial: {fact: net.dial_timeout, where: "dial.target == '169.254.169.254'"}
        summary: No call to the metadata service is seen to fail.
    next:
      - command: aws ec2 describe-instances --instance-ids <instance> --query 'Reservations[].Instances[].MetadataOptions'
        why: Pods need an HttpPutResponseHopLimit of 2.
    fix:
      - Give the pod a role of its own through IRSA or EKS Pod Identity, and tell it its region and VPC by flags.
      - Or raise the hop limit to 2 in the launch template. Every pod on such a node can then use the node's role.
    links: [https://docs.aws.amazon.com/eks/latest/userguide/launch-templates.html]
