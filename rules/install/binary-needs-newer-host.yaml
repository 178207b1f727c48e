format: 1
signals:
  - id: loader.host_too_old
    patterns:
      - 'version \W{0,3}(?<need>GLIBC(?:XX)?_\d[\d.]+)\W{0,3} not found'
      - 'CPU does not support (?<need>x86-64-v[234])'
      - 'can only be run on AMD64 processors with (?<need>v[234]) microarchitecture support'
      - '(?<need>CPU ISA level) is lower than required'
    source: [binary glibc 2.36]
    unchecked: true
rules:
  - id: install.binary-needs-newer-host
    kind: cause
    title: A program needs a newer C library or CPU level than the node has
    about: >-
      A binary that was linked on a newer system does not load with an older glibc, and images built on Enterprise
      Linux 9 or 10 need x86-64-v2 or v3. A virtual machine's generic CPU model hides those instructions. The
      architecture is right, or the error would be "exec format error".
    frequency: rare
    explains_in_subject: [pod.crash-loop, pod.not-ready, cni.agent-down, pod.sandbox-failing]
    explains_on_node: [runtime.not-running]
    instead_of: [workload.bad-command, workload.wrong-architecture]
    proofs:
      - confidence: likely
        match:
          old: {fact: loader.host_too_old, where: "!old.need.startsWith('GLIBC')"}
        summary: "{old.component ?? A program} needs a CPU level that {old.node ?? the node} lacks: {old.need}."
        subjects: ['pod/{old.namespace}/{old.pod}']
        next:
          - {command: lscpu, node: node, why: "It shows the model. x86-64-v2 needs the flags sse4_2 and popcnt, and v3 needs avx2."}
        fix:
          - Give the virtual machine the host's CPU model, and power it off and on. On older hardware, use an image built for plain x86-64.
      - confidence: likely
        match:
          old: {fact: loader.host_too_old, where: "old.need.startsWith('GLIBC')"}
        summary: "{old.component ?? A program} needs {old.need}, which is newer than the C library where it runs."
        subjects: ['pod/{old.namespace}/{old.pod}']
    clues:
      - weight: -4
        match:
          failing: symptom
        unless_seen:
          own: loader.host_too_old
        summary: Its own message is not seen.
    next:
      - {command: ldd --version, node: node, why: "It gives the node's glibc. For a program in a container, the image's own counts."}
    fix:
      - Install a static build or the distribution's own package, or upgrade the operating system. For a container, build on the same base image that it runs on.
    links: ['https://access.redhat.com/solutions/6833751']
