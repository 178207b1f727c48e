format: 1
rules:
  - id: local.virtualization-off
    kind: cause
    title: The machine offers no hardware virtualization
    about: >-
      VirtualBox, KVM and Hyper-V need VT-x or AMD-V. It is off in the firmware, held by another hypervisor, or not
      passed on to a machine that is itself virtual. Container drivers on Linux need none.
    frequency: occasional
    message:
      patterns:
        - '(?<reason>HOST_VIRT_UNAVAILABLE|VERR_VMX_NO_VMX|VERR_VMX_MSR_(?:ALL_)?VMX_DISABLED|VERR_SVM_DISABLED)'
        - "(?<reason>This computer doesn't have VT-X/AMD-v enabled)"
        - '(?<reason>could not find capabilities for domaintype=kvm)'
        - '(?<reason>PR_KVM_CAPABILITIES|VERR_SVM_NO_SVM|HCS_E_HYPERV_NOT_INSTALLED)'
        - '(?<reason>(?:VT-x|AMD-V) is (?:not available|disabled in the BIOS))'
        - '(?<reason>KVM acceleration can NOT be used)'
        - '(?<reason>Checking for hardware virtualization : FAIL)'
        - '(?<reason>VirtualBox won''t boot a 64bits VM when Hyper-V is activated)'
      source: [kubernetes/minikube pkg/minikube/reason/known_issues.go]
      unchecked: true
      printed_by: [minikube, vbox, vagrant, libvirt]
      where: it.pasted
      summary: "No virtual machine can be started: {it.reason}."
      nodes: []
      fires_on: ["X Exiting due to HOST_VIRT_UNAVAILABLE: Failed to start host: creating host: create: precreate: This computer doesn't have VT-X/AMD-v enabled. Enabling it in the BIOS is mandatory"]
      near_misses: ['* Using the virtualbox driver based on user configuration']
    next:
      - {command: grep -c -E 'vmx|svm' /proc/cpuinfo, why: "On Linux, 0 means that the processor offers none."}
    fix:
      - Turn on VT-x or AMD-V in the firmware, or nested virtualization for this machine. Or use `minikube start --driver=docker`; where Hyper-V is on, use its driver.
    links: ['https://github.com/kubernetes/minikube/blob/master/site/content/en/docs/drivers/kvm2.md']
