format: 1
signals:
  - id: cloud.route_failed
    patterns: ['Could not create route \S+ (?<range>%{CIDR}) for node (?<name>%{NAME})(?: after \S+)?: (?<reason>.{1,160})']
    fields: {range: cidr}
    cleared_by: [cloud.route_created]
    source: &source ['kubernetes/cloud-provider controllers/route/route_controller.go']
  - id: cloud.route_created
    patterns: ['Created route for node (?<name>%{NAME}) ']
    source: *source
  - id: cloud.no_route_shown
    patterns: ['\b[Rr]eason"?: ?"?NoRouteCreated']
    source: [kubernetes/cloud-provider controllers/route/route_controller.go]
rules:
  - id: cloud.route-not-created
    kind: cause
    title: The cloud has no route to a node's pod range
    about: >-
      Without an overlay, the cloud controller adds a route for each node's pod range to the network's route table. It
      fails if the table is full, cannot be found or may not be changed, or if the range does not fit the network. The
      node is then marked NetworkUnavailable and takes no pods. An add-on that tunnels needs no such routes.
    frequency: rare
    explains: [network.pod-unreachable, pod.pending]
    proofs:
      - confidence: likely
        match:
          route: {fact: cloud.route_failed, where: route.pasted || route.count > 2}
        unless_seen:
          overlay: {fact: cluster.uses, where: "!route.pasted && overlay.name in ['vxlan', 'ipip', 'wireguard']"}
        summary: "The cloud makes no route to {route.range} on {route.name}: {route.reason}"
        nodes: [route.name]
      - confidence: likely
        match:
          state: {fact: k8s.node_condition, where: state.condition == 'NetworkUnavailable' && state.status == 'True' && state.reason == 'NoRouteCreated'}
        unless_seen:
          just_joined: {fact: capture, where: "!state.pasted && just_joined.time - state.since < 180"}
        summary: "{state.node ?? A node} waits for the cloud's route to its pods."
      - confidence: likely
        match:
          shown: {fact: cloud.no_route_shown, where: shown.pasted}
        unless_seen:
          read: {fact: k8s.node_condition, where: read.condition == 'NetworkUnavailable'}
          made: cloud.route_created
        summary: A node waits for the cloud's route to its pods.
      - confidence: likely
        match:
          event: {fact: k8s.event, where: event.pasted && event.reason == 'FailedToCreateRoute'}
        unless_seen:
          made: cloud.route_created
        summary: "The cloud makes no route for a node: {event.message}"
    clues:
      - weight: 8
        match:
          refusal: &refusal {fact: scheduler.no_node_fits, where: "refusal.reasons.matches('network-unavailable|NetworkUnavailable|unavailable network')"}
        summary: The scheduler finds nodes whose network is unavailable.
    ruled_out:
      - match:
          other: scheduler.no_node_fits
        unless_seen:
          refusal: *refusal
        summary: The scheduler gives other reasons.
      - match:
          addon: {fact: cluster.uses, where: addon.role == 'cni'}
        unless_seen:
          refusal: *refusal
        summary: "{addon.name} routes the pods' traffic itself."
      - match:
          open: symptom
        unless_seen:
          product: cluster.uses.cloud
        summary: Nothing shows that the cluster is on a cloud.
    next:
      - {command: kubectl get events -A --field-selector reason=FailedToCreateRoute, why: It gives the cloud's answer.}
    fix:
      - Mend what the cloud's answer names, such as the route table's limit, tag or permissions. If the network add-on tunnels, run the cloud controller with `--configure-cloud-routes=false`.
    links: ['https://kubernetes.io/docs/concepts/architecture/cloud-controller/']
