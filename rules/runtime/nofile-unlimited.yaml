format: 1
signals:
  - id: program.descriptor_table_too_large
    patterns:
      - 'unable to allocate file descriptor table - out of memory'
      - 'Not enough memory to allocate 10737\d{5} entries for fdtab'
    source: [binary openjdk 17]
    unchecked: true
  - id: host.billion_files_shown
    patterns: ['\b1073741816\b']
    unchecked: true
  - id: systemd.files_unlimited
    patterns: ['^LimitNOFILE=infinity']
    unchecked: true
rules:
  - id: runtime.nofile-unlimited
    kind: cause
    title: Containers inherit a limit of a billion open files, and old programs choke on it
    about: >-
      With LimitNOFILE=infinity in the runtime's unit, a recent systemd gives every container a limit of about
      2^30. Programs that size a table by it, or close each possible descriptor, use gigabytes or spin at
      start. More memory does not help, and the same image runs on other distributions.
    frequency: rare
    afflicts: [mysql, haproxy, rabbitmq, ceph, nfs, ldap]
    explains: [workload.oom-killed]
    explains_in_subject: [pod.crash-loop]
    proofs:
      - confidence: likely
        match:
          failure: program.descriptor_table_too_large
        summary: A program cannot allocate a table for as many files as it may open.
      - confidence: possible
        weight: 8
        match:
          limit: {fact: host.open_file_limit, where: limit.pasted && limit.files > 100000000}
        summary: A process may open {limit.files} files.
      - confidence: likely
        match:
          limit: &billion {fact: host.billion_files_shown, where: limit.pasted}
        optional:
          killed: {fact: k8s.container, where: "killed.exit_reason == 'OOMKilled' || killed.reason == 'OOMKilled'"}
          listed: {fact: k8s.pod, where: "listed.status.endsWith('OOMKilled')"}
          logged: kernel.cgroup_oom_kill
        where: has(killed.line) || has(listed.line) || has(logged.line)
        summary: A container may open a billion files, and is killed for its memory.
      - confidence: possible
        weight: 8
        match:
          limit: *billion
        summary: A process may open a billion files.
      - confidence: possible
        weight: 2
        match:
          unit: {fact: systemd.files_unlimited, where: unit.pasted}
        unless_seen:
          other: {fact: symptom, where: "!other.id.matches('^pod[.](crash-loop|failing|not-ready|probe-failing)')"}
          low: {fact: host.open_file_limit, where: low.files <= 100000000}
        summary: A unit has LimitNOFILE=infinity, which its containers inherit.
      - confidence: likely
        match:
          unit: {fact: systemd.files_unlimited, where: unit.pasted}
          prone: {fact: k8s.pod, where: "!prone.ready && prone.name.matches('mysql|haproxy|rabbitmq|ldap|nfs')"}
        optional:
          killed: kubelet.oom_reason_shown
        where: has(killed.line) || prone.status == 'OOMKilled'
        unless_seen:
          low: {fact: host.open_file_limit, where: low.files <= 100000000}
        summary: The runtime has LimitNOFILE=infinity, and {prone.name}, which sizes tables by that, is killed for its memory.
    next:
      - {command: "grep 'open files' /proc/$(pgrep -n containerd-shim)/limits", node: node, why: A limit above a billion is the fault.}
    fix:
      - Set `LimitNOFILE=1048576` in a drop-in for the runtime's unit, restart it, and recreate the pods.
    links: ['https://github.com/containerd/containerd/blob/main/docs/containerd-2.0.md#limitnofile-configuration-has-been-removed']
