format: 1
facts:
  - id: sriov.functions
    about: How many virtual functions an interface has been told to make.
    from: {file: 'sys/class/net/{device}/device/sriov_numvfs', rows: '^(?<number>\d+)$'}
    fields: {number: int}
    lists: false
    samples:
      - {command: cat /sys/class/net/ens2f0/device/sriov_numvfs, text: '0', facts: [{device: ens2f0, number: 0}]}

  - id: sriov.offer
    about: How many devices of a resource that is named like an SR-IOV pool a Node offers.
    from: {kind: Node, group: '', namespaced: false, each: status.allocatable.*}
    fields:
      resource: {path: $key, pattern: '^.+/.*(?:sriov|netdevice|dpdk|vfio|_vf|mlnx).*', required: true}
      number: {path: ., type: int}
    lists: false
    samples:
      - text: '{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "fir-1"}, "status": {"allocatable": {"cpu": "8", "example.org/sriov_fast": "0"}}}'
        facts: [{resource: example.org/sriov_fast, number: 0}]
