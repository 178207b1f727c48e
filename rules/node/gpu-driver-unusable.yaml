format: 1
signals:
  - id: nvidia.driver_failed
    patterns:
      - '(?<reason>[Dd]river/library version mismatch)'
      - '(?<reason>GPU has fallen off the bus)'
      - '(?<reason>ERROR_LIB_RM_VERSION_MISMATCH|ERROR_GPU_IS_LOST)'
      - 'nvidia-container-cli: (?:initialization|requirement) error: (?<reason>[^"\\]{1,100})'
      - '(?<reason>NVRM: API mismatch)'
      - 'NVRM: .{0,40}(?<reason>RmInitAdapter failed)'
      - '(?<reason>Unable to determine the device handle for GPU)'
    source: [NVIDIA/k8s-device-plugin vendor/github.com/NVIDIA/go-nvml/pkg/nvml/return.go]
    unchecked: true
  - id: nvidia.driver_absent
    patterns:
      - '[Ff]ailed to initialize NVML: (?<reason>[\w /]{1,60})'
      - '(?<reason>could not load NVML library)'
      - '(?<reason>Incompatible (?:strategy|platform) detected)'
      - 'NVIDIA-SMI has failed because (?<reason>it couldn.t communicate with the NVIDIA driver)'
      - '(?<reason>libnvidia-ml\.so\.1: cannot open shared object)'
      - '(?<reason>Driver Not Loaded|ERROR_DRIVER_NOT_LOADED)'
    source: [NVIDIA/k8s-device-plugin internal/plugin/factory.go]
    unchecked: true
rules:
  - id: node.gpu-driver-unusable
    kind: cause
    title: The GPU's driver or container toolkit does not work on the node
    about: >-
      An upgrade leaves the loaded module older than its libraries, the card drops off its bus, or the device
      plugin runs without NVIDIA's runtime and sees no driver. The node then offers no GPU, and the scheduler
      says only that there are too few. The plugin complains in the same way on nodes that have no GPU.
    frequency: rare
    afflicts: [nvidia, gpu, dcgm]
    explains: [scheduling.insufficient-resources]
    explains_in_subject: [pod.crash-loop, pod.not-starting, kubelet.device-or-topology-refused]
    proofs:
      - confidence: likely
        match:
          failure: nvidia.driver_failed
        summary: The NVIDIA driver on {failure.node ?? the node} does not work ({failure.reason}).
      - confidence: likely
        match:
          failure: nvidia.driver_absent
        optional:
          wanted: {fact: scheduler.no_node_fits, where: wanted.reasons.contains('nvidia.com/')}
        where: failure.pasted || has(wanted.reasons)
        unless_seen:
          working: {fact: k8s.node_gpus, where: "!failure.pasted && working.usable > 0"}
        summary: No usable NVIDIA driver is found on {failure.node ?? the node} ({failure.reason}).
      - confidence: likely
        match:
          gpus: {fact: k8s.node_gpus, where: gpus.present.orValue(1) > 0 && gpus.usable == 0}
          wanted: {fact: scheduler.no_node_fits, where: wanted.reasons.contains('nvidia.com/gpu')}
        summary: No GPU of {gpus.name} is healthy, and a pod waits for one.
        nodes: [gpus.name]
      - confidence: possible
        weight: 0
        match:
          wanted: {fact: scheduler.no_node_fits, where: wanted.reasons.contains('nvidia.com/gpu')}
        unless_seen:
          working: {fact: k8s.node_gpus, where: working.usable > 0}
        summary: A pod waits for a GPU, and no node is seen to offer one.
        nodes: []
    next:
      - {command: nvidia-smi; cat /proc/driver/nvidia/version, node: node, why: The driver must answer on the host first.}
    fix:
      - If nvidia-smi fails on the host, install one version of the driver for the running kernel, and reboot the drained node.
      - If it works there, install the NVIDIA Container Toolkit, and run the device plugin with the `nvidia` runtime.
    links: ['https://docs.nvidia.com/datacenter/cloud-native/container-toolkit/latest/install-guide.html']
