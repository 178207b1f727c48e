format: 1
signals:
  - id: kubelet.node_rebooted
    patterns: ['Node (?<node>%{NAME}) has been rebooted, boot id']
    source: [binary kubelet 1.34.3]
  - id: kernel.panicked
    patterns: ['Kernel panic - not syncing: (?<reason>[^\]]{1,80}?)(?: \]|$)']
    source: [torvalds/linux kernel/panic.c]
  - id: journald.unclean_shutdown
    patterns:
      - 'corrupted or uncleanly shut down, renaming and replacing'
      - 'systemd-fsck\S* .{0,60}(?:recovering journal|Dirty bit is set)'
    source: [binary systemd-journald 252]
    unchecked: true
  - id: host.boot_never_ended
    patterns: ['^reboot system boot .* still running$']
    unchecked: true
  - id: systemd.shutting_down
    patterns:
      - 'Reached target (?:\S+ - )?(?:System )?(?:Shutdown|Reboot|Power[ -]Off)'
      - 'systemd-shutdown\[1\]'
      - 'System is (?:rebooting|powering down)'
      - 'Journal stopped'
      - '^shutdown system down '
      - 'systemd\[1\]: (?:Stopped target|Shutting down)'
    unchecked: true
  - id: journald.boot_marked
    patterns: ['^-- Boot [0-9a-f]{32} --$', '^-- Reboot --$']
    source: [binary journalctl 252]
rules:
  - id: host.rebooted-uncleanly
    kind: cause
    title: A node has crashed or lost power
    about: >-
      Every container on the node restarts at once, and the kubelet reports a new boot. A planned reboot logs its
      shutdown; after a crash the journal of the last boot just ends.
    frequency: rare
    explains_on_node: [node.not-ready, kubelet.not-running]
    proofs:
      - confidence: likely
        match:
          panic: {fact: kernel.panicked, printed_by: [kernel]}
        summary: "The kernel on {panic.node ?? the node} has panicked: {panic.reason}."
      - confidence: likely
        match:
          boot: {fact: kubelet.node_rebooted, where: boot.pasted}
          journal: {fact: journald.unclean_shutdown, past: true, join: {node: boot.node}}
        summary: "{boot.node} has rebooted, and its journal was not closed."
      - confidence: likely
        match:
          boot: {fact: kubelet.node_rebooted, where: boot.pasted}
          session: {fact: host.crashed_session, join: {node: boot.node}, where: session.pasted}
        summary: "{boot.node} has rebooted, and the session of {session.began} ended in a crash."
      - confidence: possible
        weight: 0
        match:
          boot: {fact: kubelet.node_rebooted, where: boot.pasted}
        summary: "{boot.node} has rebooted, and nothing shows whether that was planned."
      - confidence: possible
        match:
          session: {fact: host.crashed_session, where: session.pasted}
        summary: The session of {session.began} ended in a crash.
      - confidence: likely
        match:
          session: {fact: host.crashed_session, where: session.pasted}
          journal: {fact: journald.unclean_shutdown, past: true, join: {node: session.node}}
        summary: The session of {session.began} ended in a crash, and the journal was not closed.
      - confidence: likely
        match:
          boot: {fact: kubelet.node_rebooted, where: boot.pasted}
          boots: &boots {fact: host.boot_never_ended, where: boots.pasted && boots.count > 1}
        summary: "{boot.node} has rebooted, and no end is recorded for the boot before."
      - confidence: likely
        match:
          boot: {fact: kubelet.node_rebooted, where: boot.pasted}
          typed: {fact: paste.command, where: "typed.program == 'journalctl' && !typed.silent && typed.text.matches('(-b|--boot)[ =]?-1') && typed.text.matches(' -n|tail| -e') && !typed.text.matches('grep| -[ukpt]')"}
        unless_seen:
          orderly: {fact: systemd.shutting_down, past: true}
          notice: {fact: kubelet.shutting_down, past: true}
        summary: "{boot.node} has rebooted, and the journal of the boot before ends with no shutdown."
      - confidence: possible
        match:
          boots: *boots
        summary: No end is recorded for an earlier boot.
      - confidence: possible
        weight: 0
        match:
          journal: {fact: journald.unclean_shutdown, where: journal.pasted}
        unless_seen:
          other: {fact: symptom, where: "!other.id.matches('^(node|event|program)[.]')"}
        summary: The last boot did not close its journal.
      - confidence: likely
        match:
          boot: {fact: kubelet.node_rebooted, where: boot.pasted}
          mark: {fact: journald.boot_marked, past: true}
          kernel: {fact: kernel.booted, past: true, join: {path: mark.path}, where: kernel.line > mark.line && kernel.line - mark.line < 4}
          before: {fact: log.stream, join: {path: mark.path}, where: "before.first_line < mark.line && before.component != 'kernel'"}
        unless_seen:
          orderly: {fact: systemd.shutting_down, past: true}
          notice: {fact: kubelet.shutting_down, past: true}
        summary: "{boot.node} has rebooted, and its journal runs into the next boot with no shutdown."
    next:
      - {command: journalctl -b -1 -n 50 --no-pager; ls /var/crash /sys/fs/pstore, node: node, why: 'They show how the last boot ended, and any dump.'}
    fix:
      - Find the reason in the crash dump, the machine's own log or the platform's. If there is none, check the power supply, and turn on kdump for the next time.
    links: ['https://docs.kernel.org/admin-guide/bug-hunting.html']
