format: 1
signals:
  - id: net.ipv6_unavailable
    patterns:
      - 'listen (?:tcp|udp)6? \[[0-9a-f:]+\]:\d+: socket: address family not supported by protocol'
      - 'socket\(\) \[::\]:\d+ failed \(97: Address family not supported by protocol'
      - '(?:open|stat) /proc/sys/net/ipv6/conf/(?:all|default)/\w+: no such file or directory'
      - '(?i:ipv6|inet6|ip6).{0,160}[Aa]ddress family not supported by protocol'
      - '(?:\[::1?\]|:::\d).{0,80}[Aa]ddress family not supported'
      - 'EAFNOSUPPORT: address family not supported (?:by protocol )?::'
    source: [binary kubelet 1.34.3, nginx/nginx src/core/ngx_connection.c]
  - id: net.family_unsupported
    patterns:
      - '[Aa]ddress family not supported by protocol'
      - 'Protocol family unavailable'
      - '\[::1?\]:\d+: bind: cannot assign requested address'
    source: [binary glibc 2.36]
    unchecked: true
  - id: host.ipv6_off_shown
    patterns:
      - '\bipv6\.disable=1\b'
      - 'net\.ipv6\.conf\.all\.disable_ipv6 ?= ?1$'
      - 'cannot (?:stat|access) .?/proc/sys/net/ipv6'
    unchecked: true
rules:
  - id: host.ipv6-disabled
    kind: cause
    title: A program needs IPv6, and the node's kernel has it turned off
    about: >-
      With ipv6.disable=1 on the kernel's command line, no IPv6 socket can be made, in pods either. A program
      that listens on [::] then exits. Many only warn and go on with IPv4, which does no harm.
    frequency: rare
    afflicts: [nginx, longhorn, calico, cilium, envoy]
    explains_in_subject: [pod.crash-loop, pod.not-ready, pod.sandbox-failing, cni.agent-down]
    proofs:
      - confidence: likely
        match:
          error: {fact: net.ipv6_unavailable, where: "!error.text.matches('(?i)warn|level=info|\\\\[info\\\\]|\\\\b[WI][0-9]{4} ')"}
        optional:
          stopped: {fact: k8s.pod.unsteady, where: stopped.name == error.pod}
          last: {fact: failure, join: {path: error.path, line: error.line}, where: last.fatal}
        where: has(stopped.name) || has(last.message) || error.pasted && error.text.matches('listen |emerg|sandbox')
        summary: "{error.pod ?? A program} fails because the kernel of {error.node ?? its node} offers no IPv6."
      - confidence: possible
        match:
          error: {fact: net.ipv6_unavailable, where: "error.pasted && !error.text.matches('(?i)level=info|\\\\[info\\\\]|\\\\bI[0-9]{4} ')"}
        summary: A program finds no IPv6 in the kernel, and may go on without it.
      - confidence: likely
        match:
          error: {fact: net.family_unsupported, where: "error.pasted && !error.text.matches('(?i)level=(info|warn)|.(info|warn|notice)]|(^| )[WI][0-9]{4} |ipv4')"}
          off: {fact: host.ipv6_off_shown, join: {node: error.node}}
        summary: "{error.pod ?? A program} cannot open a socket, and IPv6 is off on {off.node ?? the node}."
      - confidence: possible
        match:
          error: {fact: net.family_unsupported, where: "error.pasted && error.text.matches('Error|Exception|emerg|[Ff]atal')"}
        summary: A program cannot open a socket of the family that it wants, which is usually IPv6.
    clues:
      - match:
          boot: {fact: host.boot_parameters, where: "boot.parameters['ipv6.disable'] == '1'"}
        summary: "{boot.node ?? The node} was booted with ipv6.disable=1."
    next:
      - {command: cat /proc/cmdline; ls /proc/sys/net/ipv6, node: node, why: The folder is missing where IPv6 is off.}
    fix:
      - Have the program listen on 0.0.0.0 only, or turn off its use of IPv6.
      - Or take `ipv6.disable=1` off the kernel's command line, and reboot the drained node.
    links: ['https://docs.kernel.org/networking/ipv6.html']
