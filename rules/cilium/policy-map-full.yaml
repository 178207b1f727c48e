format: 1
rules:
  - id: cilium.policy-map-full
    kind: cause
    title: An endpoint's policy needs more entries than Cilium's map holds
    about: >-
      Each endpoint has a map with an entry for every identity and port that its policies allow. Broad selectors over
      many identities fill it, and what does not fit is dropped although it is allowed. The error may speak of
      space, but no disk is full.
    frequency: rare
    uses: [cilium]
    explains: [policy.denies-traffic, cilium.policy-denies]
    explains_in_subject: [network.pod-unreachable, pod.sandbox-failing]
    instead_of: [host.disk-full]
    message:
      id: cilium.policy_map_full
      patterns:
        - 'Failed to add PolicyMap key.{0,500}(?:argument list too long|no space left on device|the map is full)'
        - '[Cc]ilium_policy_\w+.{0,80}(?:argument list too long|no space left on device|the map is full)'
        - '(?i:policy map exceeds the (?:policy )?map max)'
        - 'PolicyMap synchronization failed.{0,300}(?:argument list too long|no space left on device|the map is full)'
      refines: [host.write_no_space]
      unchecked: true
      printed_by: [cilium, kubelet, containerd, crio, docker, multus]
      summary: The Cilium agent on {it.node ?? a node} cannot add an entry to an endpoint's policy map.
      fires_on:
        - 'time="2025-03-04T10:02:11Z" level=error msg="Failed to add PolicyMap key" endpointID=412 error="update map cilium_policy_00412: update: no space left on device" subsys=endpoint'
      near_misses:
        - 'time="2025-03-04T10:02:11Z" level=error msg="Failed to add PolicyMap key" error="bad file descriptor" subsys=endpoint'
    proofs:
      - confidence: likely
        match:
          pressure: {fact: cilium.map_at_limit, where: "pressure.pasted && pressure.map.startsWith('policy')"}
        summary: Cilium's map {pressure.map} is full.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: kubectl get ciliumidentities --no-headers | wc -l, why: Each identity that a policy selects takes an entry for each port.}
    fix:
      - Narrow the selectors, and keep labels that differ from pod to pod out of identities.
      - Or raise the Helm value `bpf.policyMapMax`, and restart the agents.
    links: ['https://docs.cilium.io/en/stable/network/ebpf/maps/']
