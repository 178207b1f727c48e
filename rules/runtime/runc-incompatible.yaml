format: 1
rules:
  - id: runtime.runc-incompatible
    kind: cause
    title: runc or libseccomp does not fit the runtime or the kernel
    about: >-
      A runc that was built for a newer libseccomp does not load, and an old one does not know what a newer
      runtime asks of it. Every container on the node fails, whatever its image. Error 524 from the same step
      means that the kernel's room for BPF programs is used up.
    frequency: rare
    explains_on_node: [pod.sandbox-failing, pod.not-starting]
    message:
      patterns:
        - '(?<reason>undefined symbol: seccomp_\w+)'
        - '(?<reason>(?:error )?loading seccomp filter(?: into kernel)?: (?:invalid argument|operation canceled|function not implemented|operation not supported))'
        - '(?:OCI runtime|starting container process).{0,160}(?<reason>unknown capability \W{0,4}CAP_(?:PERFMON|BPF|CHECKPOINT_RESTORE))'
        - 'OCI runtime create failed: .{0,400}(?<reason>runc did not terminate success?fully: exit status 127)'
        - 'OCI runtime create failed: .{0,40}(?<reason>unknown version specified)'
        - '(?<reason>error adding seccomp (?:filter )?rule for syscall \w+)'
        - '(?:runc|crun|containerd|crio)\S*: (?<reason>error while loading shared libraries: libseccomp\S*\d)'
      source: [opencontainers/runc libcontainer/seccomp/patchbpf/enosys_linux.go, opencontainers/runc libcontainer/seccomp/seccomp_linux.go]
      unchecked: true
      printed_by: [kube, containerd, crio, docker, ctr, crictl, podman, runc]
      summary: The OCI runtime on {it.node ?? the node} cannot start containers ({it.reason}).
      fires_on:
        - 'runc: symbol lookup error: runc: undefined symbol: seccomp_notify_respond'
        - 'Warning  FailedCreatePodSandBox  8s (x7 over 80s)  kubelet  Failed to create pod sandbox: rpc error: code = Unknown desc = failed to create shim task: OCI runtime create failed: unable to retrieve OCI runtime error (open /run/containerd/log.json: no such file or directory): runc did not terminate successfully: exit status 127: unknown'
      near_misses:
        - 'OCI runtime create failed: unable to init seccomp: error loading seccomp filter into kernel: error loading seccomp filter: errno 524: unknown'
    next:
      - {command: runc --version, node: node, why: 'It must run, and shows the libseccomp that it uses.'}
    fix:
      - Install the runc that the runtime's release names. Its static build brings its own libseccomp; otherwise upgrade that too.
    links: ['https://github.com/containerd/containerd/blob/main/docs/RUNC.md']
