format: 1
signals:
  - id: cloud.call_denied
    patterns:
      - '(?<code>AADSTS(?:7000222|7000215|700016|700213|70021))\b'
      - '\b(?<code>(?:Linked)?AuthorizationFailed)\b.{0,500}does not have (?:authorization|permission) to perform'
      - '(?<code>Cannot complete login due to an incorrect user name or password)'
      - '(?<code>The request you have made requires authentication)'
      - '(?<code>UnauthorizedOperation)(?::|\) when)'
      - 'is not authorized to perform: (?<code>(?:ec2|elasticloadbalancing|autoscaling|elasticfilesystem):\w+)'
      - '(?<code>AWS was not able to validate the provided access credentials)'
      - '(?<code>InvalidClientTokenId): The security token'
      - 'googleapi: Error 403: (?<code>Required .compute\.[\w.]+. permission|Request had insufficient authentication scopes)'
      - '(?i:code)\W{1,4}(?<code>(?:Linked)?AuthorizationFailed)\b'
      - '(?:could not init cloud provider|openstack client|from cloud provider|ensure load balancer).{0,200}(?<code>Authentication failed)'
      - '/v3/auth/tokens\].{0,20}but got (?<code>401)'
      - 'oauth2: cannot fetch token: 400.{0,120}(?<code>Invalid JWT Signature|account not found)'
      - 'ServerFaultCode: (?<code>Permission to perform this operation was denied)'
    unchecked: true
  - id: cloud.over_quota
    patterns:
      - '\b(?<limit>PublicIPCountLimitReached|RulesPerSecurityGroupLimitExceeded|AddressLimitExceeded|VcpuLimitExceeded|InstanceLimitExceeded|VolumeSizeExceedsAvailableQuota|VolumeLimitExceeded)\b'
      - '\b(?<limit>TooManyLoadBalancers|TooManyTargetGroups)\b'
      - 'Quota .(?<limit>[A-Z][A-Z0-9_]+). exceeded\. +Limit'
      - '(?:Error 403: |OutOfResource\.|error code .?)(?<limit>QUOTA_EXCEEDED)'
      - 'results in exceeding approved (?<limit>[\w -]{3,60}?) quota'
      - 'Quota exceeded for resources: \[?u?.?(?<limit>\w+)'
      - 'Quota has been met for resources: (?<limit>[\w ]{3,30})'
      - 'ScaleUpFailed.{0,200}(?<limit>GCE quota) exceeded|Node scale up in zones .{0,200} failed: (?:GCE quota) exceeded'
      - '(?:load balancer|provision volume|googleapi|[Ss]cale-up).{0,400}\b(?<limit>QUOTA_EXCEEDED|quotaExceeded)\b'
      - '(?i:code)\W{1,4}(?<limit>QuotaExceeded|ErrCode_InsufficientVCPUQuota)\b'
      - 'You have requested more (?<limit>vCPU) capacity than your current'
    source: ['MicrosoftDocs/SupportArticles-docs support/azure/azure-kubernetes/error-codes/publicipcountlimitreached-error.md', 'kubernetes/autoscaler cluster-autoscaler/cloudprovider/gce/autoscaling_gce_client.go']
    unchecked: true
  - id: cloud.no_address_left
    patterns:
      - '\b(?<code>SubnetIsFull|InsufficientSubnetSize)\b'
      - '\b(?<code>IP_SPACE_EXHAUSTED)'
      - 'IP space of \S+ is exhausted'
      - 'Subnet \S+ with address prefix \S+ does not have enough capacity for \d+ IP addresses'
      - 'Pre-allocated IPs \d+ exceeds IPs available'
      - 'No more IP addresses available on network [0-9a-f]'
      - 'with this pod failed: IP space exhausted'
    source: ['kubernetes/autoscaler cluster-autoscaler/cloudprovider/gce/autoscaling_gce_client.go']
    unchecked: true
rules:
  - id: cloud.credentials-rejected
    kind: cause
    title: The cloud refuses a controller's or a CSI driver's credentials
    about: >-
      Controllers that make load balancers, routes, disks and machines call the cloud with an identity of their own. Its
      secret has expired or was changed, or it lacks a role on the resource, often a network in another resource group
      or project. What exists keeps working, and nothing new is made. Kubernetes RBAC plays no part.
    frequency: common
    explains: [service.address-pending, storage.claim-unbound, cloud.node-uninitialized, cloud.route-not-created]
    explains_in_subject: [pod.crash-loop, pod.not-starting, storage.volume-not-mounting, storage.attach-refused]
    instead_of: [service.no-load-balancer]
    proofs:
      - confidence: likely
        match:
          refusal:
            fact: cloud.call_denied
            printed_by: &controllers [cloud, controller, csi, provisioner, autoscaler, karpenter, ingress, service, targetGroupBinding, kubelet, machine, operator, cinder, vsphere, azure, gce, ebs, efs]
            where: >-
              refusal.pasted && !refusal.text.matches('(?i)juju|pull(ing)? (and unpack )?image')
              && (!refusal.text.matches('(?i)attach ?volume') || refusal.code.matches('^AADSTS|login|validate|Token|JWT|uthentication'))
              && (has(refusal.component) || refusal.pod.matches('cloud|controller|csi|autoscaler|karpenter|operator|ccm|cpi|external-dns').orValue(true))
        unless_seen:
          juju: &juju {fact: cluster.uses.juju, where: "!has(refusal.component)"}
        summary: &refuses "The cloud refuses {refusal.component ?? a controller}: {refusal.code}."
        nodes: []
        subjects: &caller ['pod/{refusal.namespace}/{refusal.pod}']
      - confidence: likely
        risk_without_harm: true
        match:
          refusal:
            fact: cloud.call_denied
            printed_by: *controllers
            where: "!refusal.pasted && refusal.count > 2 && has(refusal.component) && !refusal.text.matches('(?i)attach ?volume')"
        unless_seen:
          juju: *juju
        summary: *refuses
        nodes: []
        subjects: *caller
      - confidence: likely
        match:
          failed: {fact: cloud.load_balancer_failed, where: "failed.pasted && failed.reason.matches(r'\\b401\\b|[Uu]nauthorized\\b')"}
        summary: "The cloud refuses its controller: {failed.reason}"
        nodes: []
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          pending: symptom.service.address-pending
          refusal: cloud.call_denied
        summary: Nothing is seen to wait for the cloud.
      - &no_cloud
        match:
          open: symptom
        unless_seen:
          product: cluster.uses.cloud_or_vmware
        summary: Nothing shows that the cluster is on a cloud.
    next:
      - &events {command: kubectl get events -A --field-selector type=Warning, why: The cloud's whole answer stands in the event.}
    fix:
      - If the secret has expired or was changed, renew it in the controller's cloud config and restart the controller. If an action is named, grant it to that identity on that resource.
    links: ['https://kubernetes.io/docs/concepts/architecture/cloud-controller/']

  - id: cloud.quota-exhausted
    kind: cause
    title: A cloud quota refuses a load balancer, address, disk or machine
    about: >-
      The account or project has as many of something as the cloud allows it in the region. The controller keeps trying,
      and the Service, claim or new node stays pending. No ResourceQuota of Kubernetes is involved, and a zone that is
      out of machines says so in other words.
    explains: [service.address-pending, storage.claim-unbound, scheduling.insufficient-resources, scheduling.autoscaler-cannot-add]
    instead_of: [service.no-load-balancer]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: cloud.over_quota, where: refusal.pasted || refusal.count > 2}
        summary: The cloud refuses to make more, over {refusal.limit ?? a quota}.
        nodes: []
    ruled_out: [*no_cloud]
    next: [*events]
    fix:
      - Have the cloud raise the quota for {refusal.limit ?? that resource} in this region, or release what is no longer used. The controller tries again by itself.
    links: ['https://github.com/kubernetes/autoscaler/blob/master/cluster-autoscaler/FAQ.md#what-happens-in-scale-up-when-i-have-no-more-quota-in-the-cloud-provider']

  - id: cloud.subnet-full
    kind: cause
    title: The cloud's subnet or secondary range has no room for nodes or pods
    about: >-
      Azure CNI reserves an address of the subnet for every pod that a node could hold, and GKE a block of the pod range
      for every node. The range is thus used up long before the pods fill it, and a scale-up, the spare node of an
      upgrade or an internal load balancer fails. On AWS the pods themselves fail, for want of a free address.
    explains: [service.address-pending, scheduling.insufficient-resources, kubelet.max-pods-reached, scheduling.autoscaler-cannot-add]
    instead_of: [service.no-load-balancer]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: cloud.no_address_left, where: refusal.pasted || refusal.count > 2}
        summary: The cloud has no address left in the cluster's subnet.
        nodes: []
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          product: {fact: cluster.uses, where: "product.name in ['azure', 'gcp', 'openstack']"}
        summary: Nothing shows a cloud that reserves addresses so.
    next: [*events]
    fix:
      - Add a node pool in a new subnet or pod range, or with fewer pods for each node, and move the workloads to it.
    links: ['https://github.com/kubernetes/autoscaler/blob/master/cluster-autoscaler/cloudprovider/gce/autoscaling_gce_client.go']
