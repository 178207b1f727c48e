format: 1
signals:
  - id: kernel.cpu_stuck
    patterns:
      - 'BUG: soft lockup - CPU#\d+ stuck for'
      - 'INFO: rcu_\w+ (?:self-detected stall on CPU|detected stalls on CPUs)'
      - 'Watchdog detected hard LOCKUP on cpu'
    source: [torvalds/linux kernel/watchdog.c, torvalds/linux kernel/rcu/tree_stall.h]
  - id: kernel.task_blocked
    patterns: ['task (?<task>.{1,32}?):\d+ blocked for more than \d+ seconds']
    source: [torvalds/linux kernel/hung_task.c]
rules:
  - id: host.kernel-hung
    kind: cause
    title: Tasks or CPUs are stuck in the kernel
    about: >-
      A blocked task usually waits for a disk or a network mount. A soft lockup is a fault in the kernel, or a
      hypervisor that does not run the machine. The runtime and the kubelet stall with them. One report in an
      old boot is history.
    frequency: rare
    explains_on_node: [node.not-ready, kubelet.not-running, kubelet.runtime-hung, runtime.name-reserved]
    proofs:
      - confidence: likely
        match:
          stuck: {fact: kernel.cpu_stuck, printed_by: [kernel]}
        optional:
          down: {fact: k8s.node.not_ready, where: down.name == stuck.node}
        where: stuck.pasted || has(down.name) || stuck.count > 2 && stuck.age < 600
        summary: A CPU of {stuck.node ?? the node} is stuck in the kernel.
      - confidence: likely
        match:
          blocked: {fact: kernel.task_blocked, printed_by: [kernel], where: "blocked.task.matches('containerd|docker|crio|runc|kubel|etcd|k3s|systemd|jbd2|xfsaild')"}
        optional:
          down: {fact: k8s.node.not_ready, where: down.name == blocked.node}
        where: blocked.pasted || has(down.name)
        summary: "{blocked.task} on {blocked.node ?? the node} has been blocked in the kernel for minutes."
      - confidence: possible
        weight: 6
        match:
          blocked: {fact: kernel.task_blocked, printed_by: [kernel], where: blocked.pasted}
        summary: "{blocked.task} on {blocked.node ?? the node} has been blocked in the kernel for minutes."
    next:
      - {command: "dmesg -T | grep -A 25 -E 'blocked for more than|soft lockup'", node: node, why: The trace names the filesystem or driver.}
    fix:
      - Mend the storage that the trace names, or the hypervisor's load. If it names neither, update the kernel.
      - Drain and reboot the node to free the tasks.
    links: ['https://docs.kernel.org/admin-guide/lockup-watchdogs.html']
