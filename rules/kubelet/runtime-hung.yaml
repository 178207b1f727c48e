format: 1
signals:
  - id: kubelet.pleg_stalled
    patterns: ['pleg was last seen active (?:\d{1,4}h)?\d{1,2}m']
    cleared_by: [kubelet.node_ready]
    source: [binary kubelet 1.34.3]
  - id: cri.call_timed_out
    patterns:
      - '(?:with filter|Status|Version|StopContainer|RemoveContainer)(?: "?[0-9a-f]{12,64}"?)? from runtime service failed.{0,80}code = DeadlineExceeded'
      - '(?:Unable to retrieve pods|Container runtime sanity check failed|Container garbage collection failed|listing containers|[Ff]ailed to list (?:pod sandboxes|containers)).{0,120}(?:code = DeadlineExceeded desc = context deadline|operation timeout: context deadline)'
    cleared_by: [kubelet.node_ready]
    source: [binary kubelet 1.34.3]
  - id: kubelet.pleg_unhealthy
    patterns: ['PLEG is not healthy(?:[\]".]|$|: pleg was(?: last(?: seen(?: active)?)?)?>?$)']
    cleared_by: [kubelet.node_ready]
    source: [binary kubelet 1.34.3]
rules:
  - id: kubelet.runtime-hung
    kind: cause
    title: The runtime answers too slowly for the kubelet
    about: >-
      The kubelet lists all containers every second, and turns the node NotReady when one pass takes three
      minutes. One stuck container, a dead network mount or a saturated disk is enough. "pleg has yet to be
      successful" is normal at start, and a socket that refuses means that the runtime is stopped.
    frequency: occasional
    explains_on_node: [node.not-ready, runtime.not-running]
    proofs:
      - confidence: likely
        match:
          stall: kubelet.pleg_stalled
        optional:
          late: {fact: cri.call_timed_out, join: {node: stall.node}}
          running: {fact: host.service, join: {node: stall.node}, where: "running.name.matches('^(containerd|crio|docker)$') && running.state == 'active'"}
        # A runtime that is stopped gives both messages too.
        where: "!stall.text.contains('runtime is down') || has(late.line) || has(running.name)"
        unless_seen:
          stopped: {fact: host.service, join: {node: stall.node}, where: "stopped.name.matches('^(containerd|crio)$') && stopped.state != 'active' && stopped.enabled && !has(running.name)"}
          dead: {fact: cri.socket_dead, join: {node: stall.node}, where: "!dead.text.matches('(?i)factory|cadvisor')"}
        summary: The kubelet on {stall.node ?? a node} has not got through the runtime's containers for minutes.
      - confidence: likely
        match:
          call: {fact: cri.call_timed_out, where: "call.text.matches('with filter|retrieve pods|sanity check|collection failed|list(ing)? (pod|cont)') && (call.pasted || call.count > 2)"}
        unless_seen:
          dead: {fact: cri.socket_dead, join: {node: call.node}, where: "dead.line > call.line && !dead.text.matches('(?i)factory|cadvisor')"}
        summary: The runtime on {call.node ?? a node} does not list its containers before the kubelet's deadline.
      - confidence: possible
        weight: 5
        match:
          call: {fact: cri.call_timed_out, where: call.pasted || call.count > 5}
        summary: The kubelet's calls to the runtime on {call.node ?? a node} time out.
      - confidence: possible
        weight: 8
        match:
          cut: {fact: kubelet.pleg_unhealthy, where: cut.pasted}
        summary: The kubelet on {cut.node ?? a node} says that its pass over the runtime's containers is late.
      - confidence: likely
        match:
          call: {fact: cri.call_timed_out, where: "call.pasted && call.count > 1 && call.text.matches('(Status|Version).{0,70} from runtime')"}
        summary: The runtime on {call.node ?? a node} does not tell the kubelet its state before the deadline.
      - confidence: likely
        match:
          sweep: {fact: k8s.event, where: "sweep.pasted && sweep.reason == 'ContainerGCFailed' && sweep.message.contains('context deadline exceeded')"}
        summary: The runtime on {sweep.node ?? a node} does not list its containers before the kubelet's deadline.
      - confidence: possible
        weight: 8
        match:
          stall: kubelet.pleg_stalled
        unless_seen:
          dead: {fact: cri.socket_dead, join: {node: stall.node}}
        summary: The kubelet on {stall.node ?? a node} has not got through the runtime's containers for minutes.
    next:
      - {command: 'timeout 20 %{CRICTL} ps -a', node: node, why: It must answer within a second or two.}
      - {command: "ps -eo stat,pid,wchan:24,comm | grep '^D'", node: node, why: Tasks that stay in state D wait for a disk or a mount.}
    fix:
      - Bring back the disk or mount that tasks wait for, or move pods off an overloaded node. Then restart the runtime.
      - If tasks stay stuck, drain the node and reboot it.
    links: ['https://kubernetes.io/docs/reference/node/node-status/#condition']
