format: 1
signals:
  - id: kubelet.shutting_down
    patterns:
      - 'imminent node shutdown'
      - 'node is shutting down'
      - 'Shutdown manager (?:detected|processing) shutdown event'
    cleared_by: [kubelet.node_ready]
    source: [binary kubelet 1.34.3]
  - id: cloud.shutdown_taint_shown
    patterns:
      - '^(?:Taints: )?node\.cloudprovider\.kubernetes\.io/shutdown:NoSchedule$'
      - '^(?:- )?"?key"?: "?node\.cloudprovider\.kubernetes\.io/shutdown"?,?$'
      - 'node\(s\) had (?:untolerated )?taint \{node\.cloudprovider\.kubernetes\.io/shutdown'
    source: [kubernetes/cloud-provider api/well_known_taints.go]
  - id: cloud.machine_taken_back
    patterns:
      - 'Spot interruption warning was triggered'
      - 'Spot ITN received\. Instance will be interrupted'
      - 'Server\.SpotInstance(?:Termination|Shutdown)'
      - '(?:"?methodName"?: "?|operationType: | )compute\.instances\.preempted\b'
    source: [aws/aws-node-termination-handler pkg/monitor/spotitn/spot-itn-monitor.go]
    unchecked: true
rules:
  - id: node.reclaimed-or-shut-down
    kind: cause
    title: The node was shut down, or its platform has taken it back
    about: >-
      Spot machines are reclaimed at short notice, and others are stopped for maintenance or by hand. The kubelet
      ends its pods, which stay listed as failed long after their replacements run. Restarting the kubelet
      cannot help while the machine is off.
    frequency: rare
    explains_on_node: [node.not-ready, kubelet.not-running]
    proofs:
      - confidence: likely
        match:
          off: k8s.node.shut_down
        summary: The cloud reports that {off.name} is shut down.
        subjects: ['node/{off.name}']
      - confidence: likely
        match:
          taken: {fact: k8s.node.not_ready, where: "taken.taints.exists(taint, taint.matches('^aws-node-termination-handler/(spot-itn|asg-lifecycle|scheduled)|impending-node-termination'))"}
        summary: The platform gave notice that it would stop {taken.name}, which is no longer ready.
        subjects: ['node/{taken.name}']
      - confidence: likely
        match:
          notice: {fact: kubelet.shutting_down, printed_by: [kubelet], where: "notice.text.matches('imminent|Shutdown manager|rejected|NotReady|not ready')"}
        optional:
          down: {fact: k8s.node.not_ready, where: down.name == notice.node && notice.age < 900}
        where: notice.pasted || has(down.name) || notice.text.contains('KubeletNotReady')
        summary: The kubelet on {notice.node ?? a node} ended its pods because the machine was shutting down.
      - confidence: likely
        match:
          down: {fact: k8s.node_condition, where: "down.condition == 'Ready' && down.status != 'True' && down.message.contains('node is shutting down')"}
        summary: "{down.node ?? A node} is shutting down."
        subjects: ['node/{down.node}']
      - confidence: likely
        match:
          taint: {fact: cloud.shutdown_taint_shown, where: taint.pasted}
        unless_seen:
          whole: {fact: k8s.node, where: size(whole.taints) > 0}
        summary: A Node has the taint by which the cloud reports that its machine is shut down.
      - confidence: likely
        match:
          notice: {fact: cloud.machine_taken_back, where: notice.pasted}
        unless_seen:
          other: {fact: symptom, where: "!other.id.matches('^(node|event|program|object|workload)[.]|^pod.(pending|failing|evicted)|^network.node-unreachable')"}
          budget: api.eviction_refused
        summary: The platform gave notice that it takes a spot machine back.
      - confidence: possible
        weight: 6
        match:
          notice: {fact: cloud.machine_taken_back, where: notice.pasted}
        summary: The platform gave notice that it takes a spot machine back.
      - confidence: likely
        match:
          ended: {fact: k8s.pod, where: "ended.pasted && ended.status in ['NodeShutdown', 'Shutdown']"}
        summary: The kubelet ended {ended.name} because its machine was shutting down.
      - confidence: likely
        match:
          event: {fact: k8s.event, where: "event.pasted && event.reason in ['PreemptScheduled', 'SpotInterruption']"}
        summary: The platform gave notice that it takes a spot machine back.
    clues:
      - match:
          spot: {fact: k8s.node.not_ready, where: "spot.labels['karpenter.sh/capacity-type'] == 'spot' || spot.labels['eks.amazonaws.com/capacityType'] == 'SPOT' || spot.labels['cloud.google.com/gke-spot'] == 'true' || spot.labels['kubernetes.azure.com/scalesetpriority'] == 'spot'"}
        weight: 8
        summary: "{spot.name} is a spot machine."
    next:
      - {command: 'kubectl describe node {node}', why: Its taints and events show who stopped it.}
    fix:
      - Start the machine again, or let its group replace it.
      - Run several replicas on different nodes, and keep what must not stop off spot machines.
    links: ['https://kubernetes.io/docs/concepts/cluster-administration/node-shutdown/']
