format: 1
facts:
  - id: k8s.leader_lease
    about: A Lease in kube-system, by which a component shows that it leads.
    from: {group: coordination.k8s.io, kind: Lease, lives_in: kube-system}
    fields:
      holder: {path: spec.holderIdentity}
      renewed: {path: spec.renewTime, type: time, required: true}
    cite: renewed
    samples:
      - text: |
          apiVersion: coordination.k8s.io/v1
          kind: Lease
          metadata: {name: kube-scheduler, namespace: kube-system}
          spec: {holderIdentity: m1_4be1, renewTime: "2024-03-04T10:15:01.000000Z"}
        facts: [{name: kube-scheduler, holder: m1_4be1}]

  - id: host.load
    about: The load average over five minutes, rounded down.
    from:
      file: proc/loadavg
      command: [uptime, top ...]
      rows: ['load average: \d+[.,]\d+,? (?<average>\d+)[.,]', '^\d+\.\d\d (?<average>\d+)\.\d\d \d+\.\d\d \d+/\d+ ']
      pasted: {opens: '^(top -)? *\d\d:\d\d:\d\d up .*load average: '}
    fields: {average: int}
    samples:
      - {command: cat /proc/loadavg, text: '24.10 22.51 19.02 27/812 44110', facts: [{average: 22}]}
      - {command: uptime, text: ' 10:15:01 up 3 days,  2:01,  1 user,  load average: 31.02, 28.10, 25.00', facts: [{average: 28}]}

  - id: host.processors
    about: How many processors a node has.
    from: {command: [nproc, nproc --all, lscpu, getconf _NPROCESSORS_ONLN], rows: '^(?:CPU\(s\): +)?(?<number>\d+)$'}
    fields: {number: int}
    samples:
      - {text: '2', facts: [{number: 2}]}
